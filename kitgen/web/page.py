"""Putting the page together: its HTML, style, scripts and data in one file."""

import html
import json
import re

from kitgen.errors import LimitError
from kitgen.files import TEMPLATES
from kitgen.kits.kit import Kit
from kitgen.web.data import page_data, table_boards

MOST_BOARDS = 60_000
# Each comes after those whose values it needs as it loads.
_SCRIPTS = (
    "data",
    "game",
    "machine",
    "odds",
    "results",
    "storage",
    "dom",
    "charts",
    "boxes",
    "session",
    "table",
    "classroom",
    "main",
)


def fits_in_a_page(kit: Kit) -> bool:
    return len(table_boards(kit)) <= MOST_BOARDS


def _template(name: str) -> str:
    return (TEMPLATES / "web" / name).read_text(encoding="utf-8")


def web_page(kit: Kit) -> str:
    """The referee for a kit, as HTML that loads nothing and sends nothing."""
    if not fits_in_a_page(kit):
        raise LimitError(f"{kit.name} has more than {MOST_BOARDS:,} boards, too many for a page. Use `kitgen referee`.")
    # The scripts are modules so that they can be checked one by one; joined up, they share one scope.
    modules = "\n".join(_template(f"{name}.js") for name in _SCRIPTS)
    parts = {
        "title": html.escape(kit.title),
        "style": _template("style.css"),
        "data": json.dumps(page_data(kit), separators=(",", ":")).replace("<", "\\u003c"),
        "script": re.sub(r"^import [^;]*;\n|^export ", "", modules, flags=re.MULTILINE),
    }
    return re.sub(r"\{\{(\w+)\}\}", lambda gap: parts[gap[1]], _template("page.html"))
