"""Render the belt that the demo slides past its camera: ./dev python recipes/demo_belt.py"""

from part_locator.cli.demo import BELT, BELT_FRAMES, BELT_STEP_PX, BELT_VIEW_PX
from part_locator.rendering.catalogue import EVEN_ODDS, BuiltIn
from part_locator.rendering.scene import Setup, render
from part_locator.sources.pictures import write_picture

SEED = 20_020  # Its last frame shows all six classes. The embedded model was trained on other meshes.

if __name__ == "__main__":
    width = BELT_VIEW_PX + (BELT_FRAMES - 1) * BELT_STEP_PX
    # From so far away, parts look the same all along the belt.
    setup = Setup(width, 480, "belt", 18, unit_px=19, gap_px=26, distance=20, lamp_strength=0.3, samples=64)
    write_picture(BELT, render(setup, SEED, BuiltIn(SEED, EVEN_ODDS)).image)
