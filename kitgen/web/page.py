"""Putting the page together: its HTML, style, scripts and data in one file."""

import html
import json
import re

from kitgen.catalogue import language_tag, tr, translations_of
from kitgen.errors import LimitError
from kitgen.kits.kit import Kit
from kitgen.learning.state import MachineState
from kitgen.logbook.machine import Class, Machine
from kitgen.logbook.origin import Origin, origin_of
from kitgen.web.boards import table_boards
from kitgen.web.data import page_data
from kitgen.web.scripts import FOLDER, joined_scripts, script_files, sentences_in

MOST_BOARDS = 60_000
#: In the order in which they override each other.
_STYLES = ("base", "table", "panels", "screens", "motion")


def fits_in_a_page(kit: Kit) -> bool:
    return len(table_boards(kit)) <= MOST_BOARDS


def web_page(kit: Kit | Machine | Class) -> str:
    """The referee, as HTML that loads nothing and sends nothing.

    Given a machine, or a class for its pooled machine, the page starts from its contents and rule.
    """
    return page_from(Origin(MachineState.new(kit)) if isinstance(kit, Kit) else origin_of(kit))


def page_from(origin: Origin) -> str:
    kit = origin.state.kit
    if not fits_in_a_page(kit):
        raise LimitError(f"{kit.name} has more than {MOST_BOARDS:,} boards, too many for a page. Use `kitgen referee`.")
    sentences = (sentence for path in script_files() for sentence in sentences_in(path))
    data = page_data(origin) | {"locale": language_tag(), "translations": translations_of(sentences)}
    cannot_run = tr(
        "This page can't run here. Open it in a web browser with JavaScript on, not in a file preview. "
        "It needs Safari 14.1 (iOS 14.5) or later, or another browser from 2021 or later."
    )
    parts = {
        "language": language_tag(),
        "title": html.escape(kit.title),
        "cannot_run": html.escape(cannot_run),
        "style": "".join((FOLDER / "styles" / f"{name}.css").read_text(encoding="utf-8") for name in _STYLES),
        "data": json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        "script": joined_scripts(),
    }
    return re.sub(r"\{\{(\w+)\}\}", lambda gap: parts[gap[1]], (FOLDER / "page.html").read_text(encoding="utf-8"))
