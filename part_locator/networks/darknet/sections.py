"""A cfg file's text: sections of keys and values."""

import math
from typing import NamedTuple

from part_locator.errors import PartLocatorError

_SHORT_NAMES = {"network": "net", "conv": "convolutional", "max": "maxpool"}


class Section(NamedTuple):
    kind: str
    line: int
    values: dict[str, str]

    @property
    def title(self) -> str:
        return f"[{self.kind}] on line {self.line}"

    def numbers(self, key: str, *default: float) -> list[float]:
        """Without a default, the key must be there."""
        if key not in self.values and default:
            return list(default)
        try:
            numbers = [float(each) for each in self.values.get(key, "").rstrip(",").split(",")]
        except ValueError:
            numbers = [math.nan]
        if not all(map(math.isfinite, numbers)):
            raise PartLocatorError(f"{key}={self.values[key]} is no number" if key in self.values else f"needs {key}")
        return numbers

    def integers(self, key: str, *default: int) -> list[int]:
        return [int(each) for each in self.numbers(key, *default)]

    def integer(self, key: str, *default: int) -> int:
        return self.integers(key, *default)[0]


def parse_sections(text: str) -> list[Section]:
    """As in Darknet, blanks count for nothing, and of two values for one key the first holds."""
    sections: list[Section] = []
    for number, whole in enumerate(text.splitlines(), 1):
        line = "".join(whole.partition("#")[0].partition(";")[0].split())
        key, equals, value = line.partition("=")
        if line.startswith("[") and line.endswith("]"):
            sections.append(Section(_SHORT_NAMES.get(line[1:-1], line[1:-1]), number, {}))
        elif equals and sections:
            sections[-1].values.setdefault(key, value)
        elif line:
            raise PartLocatorError(f"line {number} is neither a [section] nor a key=value within one")
    return sections
