"""Tables, progress bars and errors."""

import math
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table
from rich.text import Text

_PART_COLUMNS = ("#", "class", "score", "corners (x,y)", "size", "angle", "notes")


def complain(message: str) -> None:
    print(f"error: {message}", file=sys.stderr)


def progress_bar(*, counted: bool = True) -> Progress:
    """On stderr, and only where that is a terminal. Printed results scroll above it, unless they go to a pipe."""
    console = Console(stderr=True, soft_wrap=True)
    columns = (*Progress.get_default_columns(), *([MofNCompleteColumn()] if counted else []))
    return Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal, redirect_stdout=sys.stdout.isatty()
    )


def print_table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    table = Table(*columns, box=None, show_header=any(columns))
    for row in rows:
        table.add_row(*map(Text, row))  # Text, so that brackets in a name are no markup.
    Console(width=None if sys.stdout.isatty() else 1000).print(table)


def print_parts(title: str, parts: Sequence[Mapping[str, Any]]) -> None:
    print(f"{title}: {len(parts)} part{'' if len(parts) == 1 else 's'}")
    if parts:
        print_table(_PART_COLUMNS, ((str(number), *_cells(part)) for number, part in enumerate(parts, 1)))


def _cells(part: Mapping[str, Any]) -> tuple[str, ...]:
    notes = {
        part["angle_kind"].replace("_", " "): True,
        "unconfirmed": not part["edge_confirmed"],
        "cut by border": part["cut_by_border"],
    }
    return (
        part["class"],
        f"{part['score']:.2f}",
        " ".join(f"{round(x)},{round(y)}" for x, y in part["corners"]),
        f"{part['length']:.0f}x{part['width']:.0f}",
        f"{math.degrees(part['angle']):.1f}°",
        ", ".join(note for note, holds in notes.items() if holds),
    )
