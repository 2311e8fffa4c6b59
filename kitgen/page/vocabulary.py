"""The words and limits that the page needs for reading a results file or a typed colour."""

from typing import Any

from kitgen.base import limits
from kitgen.kits.kit import Kit
from kitgen.languages import foreign
from kitgen.languages.catalogue import Language
from kitgen.notation import reading, winners
from kitgen.results import headings
from kitgen.spreadsheets import csv_files, sheets

#: Headings that the page reads besides the usual ones. It ignores a column of `notes`.
_MORE_HEADINGS = {
    **dict.fromkeys(("timestamp", "date"), "time"),
    **dict.fromkeys(("note", "notes", "comment", "comments", "remarks", "challenge"), "notes"),
}


def vocabulary(kit: Kit, language: Language) -> dict[str, Any]:
    """kitgen/page/scripts/core/kit.js gives its type."""
    with foreign.also_reading(language):
        glossaries = foreign.glossaries()
    for_team = (word for one in glossaries for word, english in one.table("headings").items() if english == "team")
    for_empty = (word for one in glossaries for word, english in one.table("cells").items() if english == "empty")
    return {
        "headings": headings.USUAL | _MORE_HEADINGS,
        "winners": {word: side for word, side in winners.SIDES.items() if len(word) > 1},
        "noBeads": reading.NO_BEADS,
        "teamWords": ["", "team", "group", "table", "pair", *sorted(word for word in set(for_team) if " " not in word)],
        "emptyWords": sorted(set(for_empty)),
        "colourStems": {
            name: sorted({stem for one in glossaries for stem in one.colour_stems.get(name, ())})
            for name in kit.colours
        },
        "colourEnding": foreign.ENDING,
        "formula": csv_files.FORMULA.pattern,
        "most": {
            "bytes": sheets.MAX_BYTES,
            "rows": limits.MAX_ROWS,
            "columns": sheets.MAX_COLUMNS,
            "teams": limits.MAX_TEAMS,
        },
    }
