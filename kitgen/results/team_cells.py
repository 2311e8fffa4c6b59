"""Teams that a sheet names only once: in a title, a merged cell, or on the first of their rows."""

import re
from collections.abc import Sequence
from itertools import groupby

from kitgen.base.text import folded
from kitgen.languages.foreign import foreign_word
from kitgen.results.rows import Row, whole_number

DITTO = ("", '"', "''", "“", "”", "〃", "ditto")
TEAM_LABELS = ("team", "team number")
TEAM = r"(?:team|group|pair|table)"
_SHEETS_NAME = re.compile(r"(?i)^(team|score) sheet\W+(?=team)")


def _without_names(title: str) -> str:
    """The title, cut off where another language's label for the pupils' names (`Names:`) starts."""
    labels = re.finditer(r"([^\W\d_]+) ?:", title := " ".join(title[:200].split()))
    return title[: next((one.start() for one in labels if foreign_word("headings", one[1], ("members",))), None)]


def _with_english_labels(title: str) -> str:
    """`Équipe : Hiboux` as `Team: Hiboux`, and `Gruppe Nr. 3` as `Team 3`."""
    label, *rest = re.split("(?=[:0-9])", title := _without_names(title), maxsplit=1)
    return f"Team {''.join(rest)}".strip() if foreign_word("headings", label, TEAM_LABELS) else title.strip()


def team_in_title(cells: Sequence[str]) -> str:
    """The team in a title such as `Team 3` or `Team: Owls`, in one cell or two. Any `Names:` part is ignored."""
    for text, following in zip(cells, [*cells[1:], ""], strict=False):
        text = _with_english_labels(_SHEETS_NAME.sub("", text))
        if re.fullmatch(rf"(?i){TEAM}( name)? ?:?", text):
            text = f"team: {_without_names(following)}"
        text = re.sub(r"(?i)\bnames ?:.*|_+", "", " ".join(text[:200].split())).strip()
        if named := re.fullmatch(rf"(?i){TEAM}(?: name)? ?: *(.+)", text):
            return named[1]
        if numbered := re.match(rf"(?i){TEAM} ?#?\d+\b", text):
            return numbered[0]
        text = re.sub(r"(?i)\W+(results?|scores?|games|totals?|names?|(score )?sheets?)$", "", text)
        if re.fullmatch(r"(?i)team \w.{0,50}", text):
            return text
    return ""


def with_teams_filled_down(rows: Sequence[Row]) -> list[Row]:
    """A row with no team belongs to the one above, if the sheet is laid out that way.

    In a form's answers, or where teams take turns, the row could be any team's, so it is left without one.
    """
    if rows and "id" in rows[0].cells:  # An export names the team on every row.
        return list(rows)
    names = [name for row in rows if (name := folded(row.get("team"))) not in DITTO]
    in_runs = len(list(groupby(names))) == len(set(names))
    named_once = len(names) == len(set(names))
    filled, team, last_game = [], "", 0
    for row in rows:
        game, cell = whole_number(row.get("game")) or 0, folded(row.get("team"))
        if cell not in DITTO:
            team, last_game = row.get("team"), 0
        elif cell or (in_runs and game > last_game if game else named_once and "time" not in row.cells):
            row = row._replace(cells=row.cells | {"team": team})
        elif not row.is_unplayed:
            team = ""
        filled.append(row)
        last_game = game or last_game
    return filled
