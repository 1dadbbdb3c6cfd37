"""The `part-locator` command. Each subcommand only translates and calls."""

import io
import logging
import os
import sys
from typing import cast

import typer

from part_locator.cli import (
    calibrate,
    check,
    convert,
    count,
    demo,
    evaluate,
    exchange,
    label,
    locate,
    render,
    replay,
    train,
)
from part_locator.cli.terminal import StderrHandler, complain
from part_locator.errors import PartLocatorError

app = typer.Typer(
    help="Find parts in camera images: class, hull and four corners.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(demo.demo)
app.command()(locate.locate)
app.command()(count.count)
app.command()(calibrate.calibrate)
app.command()(replay.replay)
app.command()(check.check)
app.command()(train.train)
app.command("eval")(evaluate.evaluate)
app.command()(train.recipe)
app.command()(train.compare)
app.command()(label.label)
app.command()(convert.convert)
app.command()(render.render)
app.command()(exchange.import_darknet)
app.command()(exchange.export)


def main() -> None:
    # The decoders' own complaints would only repeat ours, without the file's name.
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    cast(io.TextIOWrapper, sys.stdout).reconfigure(errors="backslashreplace")
    log = logging.getLogger("part_locator")
    log.addHandler(StderrHandler())
    log.setLevel(logging.INFO if os.environ.get("RANK", "0") == "0" else logging.ERROR)  # torchrun sets the rank.
    try:
        sys.exit(app(sys.argv[1:] or ["--help"], prog_name="part-locator", standalone_mode=False))
    except PartLocatorError as error:
        complain(str(error))
        sys.exit(1)
    except typer.TyperException as error:
        complain(error.format_message())
        sys.exit(2)
