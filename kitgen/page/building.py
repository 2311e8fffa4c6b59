"""Putting the page together: its HTML, style, scripts and data in one file."""

import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from kitgen.base.html import template
from kitgen.errors import LimitError
from kitgen.kits.kit import Kit
from kitgen.kits.load import KitChoice
from kitgen.languages.catalogue import Language, speaking, tr
from kitgen.languages.load import LanguageChoice, languages_with, load_language
from kitgen.learning.state import MachineState
from kitgen.logbook.machine import Class, Machine
from kitgen.logbook.origin import Origin, origin_of
from kitgen.page.board_table import table_boards
from kitgen.page.data import page_data
from kitgen.page.joining import joined_scripts, sentences_in
from kitgen.page.tablet_data import tablet_data
from kitgen.page.wording import translatable

MOST_BOARDS = 60_000
_HERE = Path(__file__).parent
#: In the order in which they override each other.
_STYLES = ("base", "table", "panels", "screens", "live", "small", "motion")
#: Indents, and comments on lines of their own.
_PADDING = re.compile(r"^ */\*.*\*/\n|^ +", re.MULTILINE)


def fits_in_a_page(kit: Kit) -> bool:
    return len(table_boards(kit)) <= MOST_BOARDS


def web_page(kit: KitChoice | Machine | Class, language: LanguageChoice = None) -> str:
    """The referee, as HTML that loads nothing and sends nothing. It opens in `language`, and has a menu of others.

    Given a machine, or a class for its pooled machine, the page starts from its contents and rule.
    """
    origin = Origin(MachineState.new(kit)) if isinstance(kit, KitChoice) else origin_of(kit)
    return page_from(origin, load_language(language))


def check_fits(kit: Kit) -> None:
    if not fits_in_a_page(kit):
        raise LimitError(f"{kit.name} has more than {MOST_BOARDS:,} boards, too many for a page. Use `kitgen referee`.")


def page_from(origin: Origin, language: Language, head: str = "", allowed: str = "") -> str:
    """`head` is more HTML for its head, and `allowed` more directives for its content security policy."""
    script = joined_scripts("offline")
    return _filled(_data(origin, language, sentences_in(script)), language, script, head, allowed)


def live_pages(
    kit: Kit, language: Language, room_id: str, roles: Mapping[str, Mapping[str, object]], refusals: Iterable[str]
) -> dict[str, str]:
    """The page that `serve` gives each role, with what that role may know. It talks to its own server alone.

    The server refuses in English, and the page translates those of its sentences that are in `refusals`.
    """
    scripts = {role: joined_scripts(f"live/{role}") for role in roles}
    data = _data(Origin(MachineState.new(kit)), language, sentences_in("".join(scripts.values())).union(refusals))
    data["key"] = f"{data['key']}-live-{room_id}"
    roles = {**roles, "join": {**roles["join"], **(tablet_data(kit) if roles["join"]["isClass"] else {})}}
    return {
        role: _filled(data | {"live": known}, language, scripts[role], allowed="connect-src 'self'")
        for role, known in roles.items()
    }


def _data(origin: Origin, language: Language, sentences: Iterable[str]) -> dict[str, Any]:
    check_fits(origin.state.kit)
    languages = languages_with(language)
    return page_data(origin, languages, translatable(sentences, languages))


def _filled(data: dict[str, Any], language: Language, script: str, head: str = "", allowed: str = "") -> str:
    with speaking(language):
        cannot_run = tr(
            "This page can't run here. Open it in a web browser with JavaScript on, not in a file preview. "
            "It needs Safari 14.1 (iOS 14.5) or later, or another browser from 2021 or later."
        )
    styles = "".join((_HERE / "styles" / f"{name}.css").read_text(encoding="utf-8") for name in _STYLES)
    return template(_HERE / "page.html").render(
        language=language.tag,
        title=data["languages"][0]["title"],
        head=head,
        allowed=allowed,
        cannot_run=cannot_run,
        style=_PADDING.sub("", styles),
        # Jinja's own `tojson` would make MENACE's page much longer.
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
        script=script,
    )
