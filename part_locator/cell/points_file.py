"""Points that a robot touched, as CSV with the columns u, v, x, y and perhaps z."""

import csv
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Annotated

import numpy as np
from pydantic import Field

from part_locator.arrays import Array
from part_locator.errors import PartLocatorError, blaming
from part_locator.files import read_text
from part_locator.settings import Strict

MAX_FILE_BYTES = 1 << 20
Number = Annotated[float, Field(gt=-1e9, lt=1e9)]
_AS_TYPED = str.maketrans(",\N{MINUS SIGN}", ".-")  # Spreadsheets that separate by semicolons write decimal commas.


class _Point(Strict):
    u: Number
    v: Number
    x: Number
    y: Number
    z: Number = 0.0


def read_points(path: Path) -> tuple[Array, list[str]]:
    """Rows of u, v, x, y, z, and a name for each that says where it stands in the file."""
    lines = enumerate(read_text(path, MAX_FILE_BYTES).splitlines(), 1)
    header, delimiter = _find_header(line for _, line in lines)
    rows, names = [], []
    for number, line in lines:
        if line.strip(' \t,;"') and not line.startswith("# "):
            with blaming(f"line {number}"):
                rows.append(_read_row(_cells(line, delimiter), header))
            names.append("line {} (u {:g}, v {:g})".format(number, *rows[-1]))
    return np.array(rows).reshape(-1, 5), names


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]
    except csv.Error as error:
        raise PartLocatorError(f"malformed: {error}") from error


def _find_header(lines: Iterator[str]) -> tuple[list[str], str]:
    """A title may stand above it, and numpy puts a # before it."""
    for line in lines:
        delimiter = max(",;\t", key=line.count)
        header = _cells(line.lower().removeprefix("#"), delimiter)
        if all(header.count(name) == 1 for name in "uvxy") and header.count("z") <= 1:
            return header, delimiter
    raise PartLocatorError("a line at its top must name the columns u, v, x, y and perhaps z, each once")


def _read_row(cells: list[str], header: list[str]) -> list[float]:
    if any(cells[len(header) :]):
        raise PartLocatorError(f"has {len(cells)} values for {len(header)} columns; is a comma in a number?")
    given = dict(zip_longest(header, cells, fillvalue=""))
    point = _Point.model_validate({key: given[key].translate(_AS_TYPED) for key in _Point.model_fields if key in given})
    return list(point.model_dump().values())
