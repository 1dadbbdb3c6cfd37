"""Find parts in camera images: class, hull and four corners."""

from part_locator.errors import PartLocatorError
from part_locator.locator import Locator
from part_locator.parts import Parts
from part_locator.settings import Settings

__all__ = ["Locator", "PartLocatorError", "Parts", "Settings"]
