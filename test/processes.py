"""Run the command as a user does."""

import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
COMMAND = Path(sys.executable).with_name("part-locator")


def run(*command, **options):
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=600, check=False, **options)


def run_cli(*arguments, **options):
    return run(COMMAND, *arguments, **options)


def json_lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def only_error(result):
    """The one line of complaint of a run that failed."""
    lines = [line for line in result.stderr.splitlines() if "running on" not in line]
    assert result.returncode != 0
    assert len(lines) == 1, result.stderr
    assert lines[0].startswith("error: ")
    return lines[0]
