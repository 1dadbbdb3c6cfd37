"""The one exception type, and the translations into it."""

import json
import reprlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pydantic
import yaml


class PartLocatorError(Exception):
    """Bad input. The message is one line, and names the path or the value at fault."""

    def __init__(self, message: str) -> None:
        super().__init__(" ".join(line.strip() for line in message.splitlines()))


@contextmanager
def blaming(subject: object) -> Iterator[None]:
    """Report a failure to read, write or validate as a PartLocatorError that begins with `subject`."""
    try:
        yield
    except pydantic.ValidationError as error:
        raise PartLocatorError(f"{subject}: {'; '.join(map(_describe, error.errors()))}") from error
    except OSError as error:
        raise PartLocatorError(f"{subject}: {error.strerror or error}") from error
    except UnicodeDecodeError as error:
        raise PartLocatorError(f"{subject}: not UTF-8 text; save it as UTF-8") from error
    except RecursionError as error:
        raise PartLocatorError(f"{subject}: is nested too deeply") from error
    except (json.JSONDecodeError, SyntaxError) as error:  # XML's errors are syntax errors.
        raise PartLocatorError(f"{subject}: malformed: {error.msg}") from error
    except (PartLocatorError, yaml.YAMLError) as error:
        raise PartLocatorError(f"{subject}: {error}") from error


@contextmanager
def needing_extra(extra: str, purpose: str) -> Iterator[None]:
    """Turn a failed import into advice on what to install."""
    try:
        yield
    except ImportError as error:
        raise PartLocatorError(f"{purpose} needs the '{extra}' extra ({error}): pip install '.[{extra}]'") from error


def read_yaml(path: Path) -> Any:
    return yaml.safe_load(path.read_bytes())


def _describe(problem: Any) -> str:
    where = ".".join(map(str, problem["loc"]))
    message = problem["msg"].removeprefix("Value error, ")
    if isinstance(problem["input"], dict | list):
        return f"{where}: {message}" if where else message
    return f"{where} = {reprlib.repr(problem['input'])}: {message}" if where else message
