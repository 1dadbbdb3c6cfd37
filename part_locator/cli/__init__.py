"""The `part-locator` command. Each subcommand only translates and calls."""

import io
import logging
import os
import sys
from typing import cast

import typer

from part_locator.cli import demo, evaluate, locate, train
from part_locator.cli.terminal import complain
from part_locator.errors import PartLocatorError

app = typer.Typer(
    help="Find parts in camera images: class, hull and four corners.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(demo.demo)
app.command()(locate.locate)
app.command()(train.train)
app.command("eval")(evaluate.evaluate)


def main() -> None:
    # The decoders' own complaints would only repeat ours, without the file's name.
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    cast(io.TextIOWrapper, sys.stdout).reconfigure(errors="backslashreplace")
    log = logging.getLogger("part_locator")
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    try:
        sys.exit(app(sys.argv[1:] or ["--help"], prog_name="part-locator", standalone_mode=False))
    except PartLocatorError as error:
        complain(str(error))
        sys.exit(1)
    except typer.TyperException as error:
        complain(error.format_message())
        sys.exit(2)
