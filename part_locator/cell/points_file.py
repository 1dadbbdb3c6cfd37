"""Points that a robot touched, as CSV with the columns u, v, x, y and perhaps z."""

import csv
from pathlib import Path

import numpy as np

from part_locator.arrays import Array
from part_locator.errors import PartLocatorError, blaming
from part_locator.files import read_text
from part_locator.settings import Strict

MAX_FILE_BYTES = 1 << 20
MAX_NUMBER = 1e9


class _Point(Strict):
    u: float
    v: float
    x: float
    y: float
    z: float = 0.0


def read_points(path: Path) -> tuple[Array, list[str]]:
    """Rows of u, v, x, y, z, and a name for each that says where it stands in the file."""
    lines = enumerate(read_text(path, MAX_FILE_BYTES).splitlines(), 1)
    numbered = [(number, line) for number, line in lines if line.strip(' \t,;"') and not line.startswith(("#", "sep="))]
    if not numbered:
        raise PartLocatorError("is empty")
    delimiter = max(",;\t", key=numbered[0][1].count)

    def cells(line: str) -> list[str]:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]

    header = [name.lower() for name in cells(numbered[0][1])]
    if any(header.count(name) != 1 for name in "uvxy") or header.count("z") > 1:
        raise PartLocatorError(f"its first line must name the columns u, v, x, y and perhaps z, and has {header}")
    rows, names = [], [f"line {number}" for number, _ in numbered[1:]]
    for name, (_, line) in zip(names, numbered[1:], strict=True):
        with blaming(name):
            row = cells(line)
            if any(row[len(header) :]):
                raise PartLocatorError(f"has {len(row)} values for {len(header)} columns; is a comma in a number?")
            # Spreadsheets that separate by semicolons write decimal commas.
            values = dict.fromkeys(header, "") | {
                key: cell.replace(",", ".") for key, cell in zip(header, row, strict=False)
            }
            point = _Point.model_validate({key: values[key] for key in _Point.model_fields if key in values})
            rows.append(list(point.model_dump().values()))
            if max(map(abs, rows[-1])) > MAX_NUMBER:
                raise PartLocatorError(f"has a number above {MAX_NUMBER:g}")
    return np.array(rows).reshape(-1, 5), names
