"""Text, XML and JSON, each with its line numbers."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lxml import etree
from pydantic import BaseModel, ConfigDict

from part_locator.errors import PartLocatorError

MAX_FILE_BYTES = 1 << 30
_STRING_OR_BRACE = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|[{}]')


class Record(BaseModel):
    """A JSON object, of which only the declared keys matter."""

    model_config = ConfigDict(allow_inf_nan=False, coerce_numbers_to_str=True)
    line: int | None = None


def read_lines(path: Path) -> list[tuple[int, str]]:
    """The lines that are not blank, with their numbers."""
    lines = enumerate(_content(path).decode("utf-8-sig").splitlines(), 1)
    return [(number, line.strip()) for number, line in lines if line.strip()]


def read_xml(path: Path) -> Any:
    return etree.fromstring(_content(path), etree.XMLParser(remove_comments=True, resolve_entities=False))


def read_json(path: Path) -> Any:
    """Each object gains the key `line`."""
    text = _content(path).decode("utf-8-sig")
    lines = _object_lines(text)
    return json.loads(text, object_hook=lambda members: members | {"line": next(lines)})


def line_of(value: Any) -> int | None:
    return value.get("line") if isinstance(value, dict) else None


def element(tag: str, *children: Any, **attributes: object) -> Any:
    """An XML element. A child that is no element is its text."""
    result = etree.Element(tag, {name: str(value) for name, value in attributes.items()})
    for child in children:
        if etree.iselement(child):
            result.append(child)
        else:
            result.text = str(child)
    return result


def xml_text(root: Any) -> str:
    return etree.tostring(root, pretty_print=True, encoding="unicode")


def _content(path: Path) -> bytes:
    if path.stat().st_size > MAX_FILE_BYTES:
        raise PartLocatorError(f"is over the limit of {MAX_FILE_BYTES >> 30} GB for a label file")
    return path.read_bytes()


def _object_lines(text: str) -> Iterator[int]:
    """The line on which each object starts, in the order in which they end. The json module does not keep them."""
    unclosed, line, position = [], 1, 0
    for token in _STRING_OR_BRACE.finditer(text):
        if text[token.start()] == "{":
            line += text.count("\n", position, token.start())
            position = token.start()
            unclosed.append(line)
        elif text[token.start()] == "}":
            yield unclosed.pop()
