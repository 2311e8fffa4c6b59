"""A count sheet as a spreadsheet: a row for each box, and a column for each colour."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from kitgen.base.text import counted, folded, listed, sentence
from kitgen.errors import KitgenError
from kitgen.kits.colours import colour_meant
from kitgen.kits.kit import Box, Kit
from kitgen.languages.foreign import typed_in
from kitgen.languages.load import LanguageChoice
from kitgen.learning.events import Count
from kitgen.logbook.machine import Machine
from kitgen.notation.reading import MAX_COUNT
from kitgen.results.rows import says_total
from kitgen.spreadsheets.tables import TableRow, read_table

_ID = "id"
_BLANK = ("", "-")


def count_sheet_rows(kit: Kit) -> list[list[str | int]]:
    """A dash stands where a box can't have that colour."""
    rows: list[list[str | int]] = [[_ID, "position", *kit.colours]]
    for box in kit.boxes:
        may_have = {*box.colours, *kit.twin_colours(box)}
        rows.append([box.id, box.position, *("" if name in may_have else "–" for name in kit.colours)])
    return rows


def import_counts(machine: Machine, path: str | Path, language: LanguageChoice = None) -> list[Count]:
    """Record a count sheet that has been typed up, all as one change, or none of it.

    A row with no number is passed over. In any other, a blank is 0.
    """
    kit, path = machine.kit, Path(path)
    box_words = (_ID, "box", "cup", "matchbox", kit.words.box)

    def role_of(heading: str) -> str:
        word = folded(heading).rstrip(":")
        try:
            return _ID if word in box_words else colour_meant(word, list(kit.colours.values()))
        except KitgenError:
            return ""

    with typed_in(language):
        rows = read_table(path, "count sheet", role_of, [_ID, *kit.colours])
    if not (counts := _counts_in(kit, path, rows)):
        raise KitgenError(f"{path} has no numbers in it. Type how many of each colour a {kit.words.box} holds.")
    machine.count_all(counts)
    return counts


def _counts_in(kit: Kit, path: Path, rows: Sequence[TableRow]) -> list[Count]:
    counts, places, problems = [], dict[str, str](), []
    for row in rows:
        numbers = {name: text for name, text in row.cells.items() if name != _ID and folded(text) not in _BLANK}
        if not numbers or says_total(row.cells.get(_ID, "")):
            continue
        try:
            if row.problem or _ID not in row.cells:
                raise KitgenError(row.problem or "It has numbers, and no ID.")
            box = kit.box(row.cells[_ID])
            if places.setdefault(box.id, row.place) != row.place:
                raise KitgenError(f"{sentence(kit.named(box))} is in {places[box.id].lower()} too.")
            counts.append(_count(kit, box, numbers))
        except KitgenError as error:
            problems.append(f"\n  {row.place}: {error}")
    if problems:
        raise KitgenError(f"{path} has {counted(len(problems), 'problem')}, so nothing was counted:{''.join(problems)}")
    return counts


def _count(kit: Kit, box: Box, numbers: dict[str, str]) -> Count:
    whole = {
        name: re.fullmatch(r"([0-9]{1,7})([.,]0+)?", folded(text).replace("none", "0"))
        for name, text in numbers.items()
    }
    beads = {name: int(found[1]) for name, found in whole.items() if found and int(found[1]) <= MAX_COUNT}
    if unreadable := [f"{text[:20]!r} under {name}" for name, text in numbers.items() if name not in beads]:
        raise KitgenError(f"Can't read {listed(unreadable)} as a number of {kit.words.beads}.")
    held = Counter[int]()
    for name, number in beads.items():
        held.update({kit.slot(box, name): number} if number else {})
    return Count(box.id, {name: held[slot] for slot, name in enumerate(box.colours)})
