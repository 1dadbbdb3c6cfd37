"""What is wrong with a set. Reading goes on past a problem, so that one pass finds them all."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, NamedTuple

from part_locator.errors import PartLocatorError, blaming


class Problem(NamedTuple):
    file: Path
    line: int | None
    severity: Literal["error", "warning"]  # An error would teach a model something wrong, and stops the work.
    message: str

    def __str__(self) -> str:
        return f"{self.file}{f', line {self.line}' if self.line else ''}: {self.message}"


class LeftOut(PartLocatorError):
    """A label that is harmless to leave out, with a warning."""


class Problems(list[Problem]):
    def warn(self, file: Path, line: int | None, message: str) -> None:
        self.append(Problem(file, line, "warning", message))

    def error(self, file: Path, line: int | None, message: str) -> None:
        self.append(Problem(file, line, "error", message))

    @contextmanager
    def at(self, file: Path, line: int | None = None) -> Iterator[None]:
        """Note a failure, and go on after the block."""
        try:
            with blaming(file):
                yield
        except PartLocatorError as error:
            note = self.warn if isinstance(error.__cause__, LeftOut) else self.error
            note(file, getattr(error.__cause__, "lineno", line), str(error).replace(f"{file}: ", ""))
