"""Tables, progress bars and errors. Most of rich is imported late, since a command in a pipe may never need it."""

import json
import logging
import math
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from pydantic_core import to_json
from rich.cells import cell_len

if TYPE_CHECKING:
    from rich.progress import Progress

_SECONDS_A_LINE = 30


class StderrHandler(logging.Handler):
    """Looks standard error up each time, because a progress bar replaces it to keep messages above itself."""

    def emit(self, record: logging.LogRecord) -> None:
        print(self.format(record), file=sys.stderr)


def complain(message: str) -> None:
    print(f"error: {message}", file=sys.stderr)


def progress_bar(*, counted: bool = True) -> "Progress":
    """On stderr, and only where that is a terminal. Printed results scroll above it, unless they go to a pipe."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True, soft_wrap=True)
    columns = (*Progress.get_default_columns(), *([MofNCompleteColumn()] if counted else []))
    return Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal, redirect_stdout=sys.stdout.isatty()
    )


@contextmanager
def counter(description: str) -> Iterator[Callable[[int], None]]:
    """A bar for a total that grows. Call what it gives once for each item, with the total so far."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    with progress_bar() as bar:
        task = bar.add_task(description)
        yield lambda total: bar.update(task, advance=1, total=total)


@contextmanager
def stage_bars(prefix: str = "", shown: bool = True) -> Iterator[Callable[[str, float], None]]:
    """A bar with the time left for each stage of training. Without a terminal, a line now and then."""
    tasks: dict[str, Any] = {}
    next_line = time.monotonic() + _SECONDS_A_LINE

    def report(stage: str, done: float) -> None:
        nonlocal next_line
        if stage not in tasks:
            tasks[stage] = bar.add_task(prefix + stage, total=1)
        bar.update(tasks[stage], completed=done)
        if bar.disable and time.monotonic() > next_line and (left := bar.tasks[tasks[stage]].time_remaining):
            print(f"{prefix}{stage}: {done:.0%}, {left:.0f} s left", file=sys.stderr)
            next_line = time.monotonic() + _SECONDS_A_LINE

    if not shown:
        yield lambda *_: None
        return
    with progress_bar(counted=False) as bar:
        yield report


def print_result(values: Mapping[str, Any]) -> None:
    """As a line of JSON. Pydantic writes numbers several times as fast as json does, but escapes no foreign letter."""
    names = values["source"], values["plane_frame_id"], *(part["class"] for part in values["parts"])
    print(to_json(values).decode() if "".join(names).isascii() else json.dumps(values), flush=True)


def print_table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Rich takes longer over a frame's table than locating does, so it gets only those that must be folded."""
    rows = list(rows)
    lines = [columns, *rows] if any(columns) else rows
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    if sys.stdout.isatty() and sum(widths) + 2 * len(widths) > shutil.get_terminal_size().columns:
        from rich.console import Console
        from rich.table import Table
        from rich.text import Text

        table = Table(*columns, box=None, show_header=any(columns))
        for row in rows:
            table.add_row(*map(Text, row))  # Text, so that brackets in a name are no markup.
        Console().print(table)
    elif lines:
        padded = (map(_padded, line, widths) for line in lines)
        print("\n".join(f" {'  '.join(cells)}".rstrip() for cells in padded))


def _padded(cell: str, width: int) -> str:
    return cell + " " * (width - cell_len(cell))


def print_parts(title: str, parts: Sequence[Mapping[str, Any]], pick_order: Sequence[int]) -> None:
    print(f"{title}: {len(parts)} part{'' if len(parts) == 1 else 's'}")
    turns = {index: str(turn) for turn, index in enumerate(pick_order, 1)}
    rows = [
        {"#": str(index + 1), **_cells(part), "pick": turns.get(index) or f"no: {part['reason']}"}
        for index, part in enumerate(parts)
    ]
    if rows:
        print_table(list(rows[0]), (list(row.values()) for row in rows))


def _cells(part: Mapping[str, Any]) -> dict[str, str]:
    cells = {"class": part["class"], "score": f"{part['score']:.2f}"}
    if is_metric := "position_m" in part:
        cells["position (mm)"] = ", ".join(f"{1000 * value:.1f}" for value in part["position_m"])
        cells["size (mm)"] = f"{1000 * part['length_m']:.1f}x{1000 * part['width_m']:.1f}"
        cells["yaw"] = f"{math.degrees(part['yaw']):.1f}° {part['yaw_kind'].replace('_', ' ')}"
    else:
        cells["corners (x,y)"] = " ".join(f"{round(x)},{round(y)}" for x, y in part["corners"])
        cells["size"] = f"{part['length']:.0f}x{part['width']:.0f}"
        cells["angle"] = f"{math.degrees(part['angle']):.1f}° {part['angle_kind'].replace('_', ' ')}"
    if part["track_id"]:
        velocity, unit = (part["velocity_mps"], "{:.3f} m/s") if is_metric else (part["velocity"], "{:.0f} px/s")
        cells |= {"track": str(part["track_id"]), "speed": unit.format(math.hypot(*velocity)) if velocity else ""}
    return cells
