"""Render the demo's built-in pictures: ./dev python recipes/demo_pictures.py"""

from part_locator.cli.demo import BUILT_IN_PICTURES
from part_locator.rendering.scene import Setup, render
from part_locator.sources.pictures import write_picture

FIRST_SEED = 20_000  # Far from those of the embedded model's training renders.

if __name__ == "__main__":
    for number, table in enumerate(("plain", "speckled", "wood"), 1):
        image = render(Setup(table=table, lamp_strength=0.45, samples=64), FIRST_SEED + number).image
        write_picture(BUILT_IN_PICTURES / f"{number}-{table}.jpg", image)
