"""Templates for HTML, in which every value is escaped unless it is marked `safe`."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template, select_autoescape


@cache
def template(path: Path) -> Template:
    """A Jinja template, which can include the files beside it."""
    environment = Environment(
        loader=FileSystemLoader(path.parent),
        autoescape=select_autoescape(),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    return environment.get_template(path.name)
