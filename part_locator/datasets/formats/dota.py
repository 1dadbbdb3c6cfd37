"""DOTA's text: four corners in pixels, a name, and how difficult it is."""

import re
from pathlib import Path

import numpy as np

from part_locator.datasets.formats.sheets import Reading, Shape, Sheet, decimals, number
from part_locator.datasets.problems import Problems
from part_locator.errors import PartLocatorError

_HEADERS = ("imagesource:", "gsd:", "acquisition dates:")
_LINE = re.compile(r"(?:[-+\d.e]+\s+){8}(?![-+\d.e]+(?:\s|$))\S")


def is_dota(file: Path, lines: list[tuple[int, str]]) -> bool:
    return "labeltxt" in (part.lower() for part in file.parts[-3:]) or any(_LINE.match(line) for _, line in lines)


def read(lines: list[tuple[int, str]], file: Path, problems: Problems) -> Reading:
    sheet = Sheet(file)
    for line_number, line in lines:
        if not line.startswith(_HEADERS):
            with problems.at(file, line_number):
                if len(words := line.split()) < 9:
                    raise PartLocatorError("expected four corners (8 numbers) and a class name")
                corners = np.reshape([number(word, "a coordinate") for word in words[:8]], (4, 2))
                name = words[8:-1] if len(words) > 9 and words[-1].isdigit() else words[8:]
                sheet.shapes.append(Shape(" ".join(name), corners, True, line_number))
    return Reading("dota", [sheet])


def write(sheet: Sheet) -> str:
    return "".join(f"{decimals(shape.rectangle())} {shape.name} 0\n" for shape in sheet.shapes)
