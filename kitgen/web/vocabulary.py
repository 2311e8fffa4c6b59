"""The words that a results file may use, so that the page reads them as `kitgen import` does."""

from typing import Any

from kitgen import limits
from kitgen.kits import colours, rule
from kitgen.learning import reading, winners
from kitgen.logbook.record import ID_SHAPE
from kitgen.results import cells, csv_files, headings, lists, rows, sheets, team_cells, teams


def vocabulary() -> dict[str, Any]:
    """The patterns must mean the same in JavaScript, and old Safari has no lookbehind."""
    return {
        "headings": headings.USUAL,
        "clues": headings.CLUES,
        "resultColumns": rows.RESULT_COLUMNS,
        "yes": rows.YES,
        "no": rows.NO,
        "notKnown": cells.NOT_KNOWN,
        "unringed": [" ".join(words) for words in cells.UNRINGED],
        "ditto": team_cells.DITTO,
        "sides": winners.SIDES,
        "bareResults": winners.WON + winners.LOST,
        "winnerFillers": winners.FILLERS,
        "noBeads": reading.NO_BEADS,
        "beadFillers": reading.FILLERS,
        "colourSpellings": colours.OTHER_SPELLINGS,
        "emptyPolicies": rule.EMPTY_POLICIES,
        "encodings": csv_files.OLD_ENCODINGS,
        "likeness": {"sure": teams.SURELY_A_SLIP, "possible": teams.PERHAPS_A_SLIP},
        "patterns": {
            "notAClue": headings.NOT_A_CLUE.pattern,
            "total": rows.TOTAL,
            "totalsLabel": rows.TOTALS_LABEL.pattern,
            "tally": lists.TALLY.pattern,
            "date": rows.DATE.pattern,
            "team": team_cells.TEAM,
            "formula": csv_files.FORMULA.pattern,
            "id": ID_SHAPE.pattern,
        },
        "most": {
            "bytes": sheets.MAX_BYTES,
            "rows": limits.MAX_ROWS,
            "teams": limits.MAX_TEAMS,
            "headingRows": sheets.HEADING_ROWS,
            "sampleRows": headings.SAMPLE_ROWS,
            "count": reading.MAX_COUNT,
            "reward": rule.MAX_REWARD,
        },
    }
