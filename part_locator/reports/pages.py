"""Fill in a page and write it. Every value is escaped, so a user's text stays text."""

from pathlib import Path
from typing import Any

import jinja2

from part_locator.errors import PartLocatorError, blaming
from part_locator.files import replacing

_MARK = b'<meta name="generator" content="part_locator">'


def check_page_path(path: Path) -> None:
    with blaming(path):
        if path.exists():
            with path.open("rb") as file:
                if (start := file.read(500)) and _MARK not in start:
                    raise PartLocatorError("exists and is no page of part_locator's, so it is left alone")


def write_page(path: Path, template: str, **values: Any) -> None:
    check_page_path(path)
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__), autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True
    )
    with blaming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            file.write(templates.get_template(template).render(values).encode(errors="replace"))
