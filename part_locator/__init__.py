"""Find parts in camera images: class, hull and four corners."""

from part_locator.cell.camera import Camera, Shot
from part_locator.cell.camera_file import read_camera
from part_locator.cell.tally import Tally
from part_locator.cell.tracker import Tracker
from part_locator.errors import PartLocatorError
from part_locator.locator import Locator
from part_locator.parts import Parts
from part_locator.settings import Settings

__all__ = ["Camera", "Locator", "PartLocatorError", "Parts", "Settings", "Shot", "Tally", "Tracker", "read_camera"]
