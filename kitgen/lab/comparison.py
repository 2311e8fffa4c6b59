"""Forecasts as one table, for the terminal and the notebook."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from kitgen.base.text import counted, listed
from kitgen.languages.catalogue import percentage
from kitgen.simulator.forecast import RESULTS, RULE, Forecast
from kitgen.simulator.intervals import FEWEST_RUNS, Interval
from kitgen.simulator.naming import differences, in_words

_SHARES = {
    "unbeatable": "Unbeatable",
    "died": "Died",
    "opponent_died": "Opponent died",
    "pooled_unbeatable": "Pool unbeatable",
}


class Comparison(NamedTuple):
    title: str
    #: What all the forecasts have in common, or "".
    rule: str
    #: The first row is headings. The first `named_by` columns say which forecast a row is, and the rest are figures.
    rows: list[list[str]]
    named_by: int
    notes: list[str]

    def lines(self) -> list[str]:
        """The table as plain text."""
        widths = [max(map(len, column)) for column in zip(*self.rows, strict=True)]
        sides = [str.ljust] * self.named_by + [str.rjust] * (len(widths) - self.named_by)
        return [
            "  ".join(side(cell, width) for cell, width, side in zip(row, widths, sides, strict=True)).rstrip()
            for row in self.rows
        ]

    def __str__(self) -> str:
        return "\n".join(filter(None, [self.title, self.rule, *self.lines(), *self.notes]))


def mean_text(mean: float, interval: Interval | None) -> str:
    return f"{mean:,.1f} ± {math.ceil(10 * (interval.high - mean) - 1e-6) / 10:,.1f}" if interval else f"{mean:,.1f}"


def share_text(share: float, interval: Interval | None) -> str:
    """The interval is rounded outwards."""
    bounds = f" ({math.floor(100 * interval.low)}–{math.ceil(100 * interval.high)})" if interval else ""
    return percentage(share).replace("under ", "<").replace("over ", ">") + bounds


def comparison(forecasts: Sequence[Forecast]) -> Comparison:
    keys = differences(forecasts)
    names = [[str(forecast.settings[key]) for key in keys] for forecast in forecasts]
    if len(set(map(tuple, names))) < len(names):
        keys, names = ["label"], [[forecast.label] for forecast in forecasts]
    results = [name for name in RESULTS if name != "drawn" or any(one.kit.can_draw for one in forecasts)]
    shares = [key for key in _SHARES if any(key in one.shares for one in forecasts)]
    rows = [[*(key.replace("_", "'s ").capitalize() for key in [*keys, *results]), *(_SHARES[key] for key in shares)]]
    for name, one in zip(names, forecasts, strict=True):
        means = [mean_text(one.mean[result], one.intervals[result]) for result in results]
        ends = [share_text(one.shares[key], one.intervals[key]) if key in one.shares else "" for key in shares]
        rows.append([*name, *means, *ends])
    medians = [one.games_until_unbeatable.median for one in forecasts]
    if any(median is not None for median in medians):
        cells = ["Half unbeatable by", *("" if median is None else f"game {median:,}" for median in medians)]
        rows = [[*row, cell] for row, cell in zip(rows, cells, strict=True)]
    return Comparison(title_of(forecasts), shared_rule(forecasts), rows, len(keys), _notes(forecasts))


def title_of(forecasts: Sequence[Forecast]) -> str:
    first, settings = forecasts[0], [forecast.settings for forecast in forecasts]
    kits, opponents = (listed(dict.fromkeys(str(one[key]) for one in settings), most=4) for key in ("kit", "opponent"))
    who = f"{kits} against {opponents}{' with challenge cards' if all(one.cards for one in forecasts) else ''}"
    if {"runs", "games", "teams"} & set(differences(forecasts)):
        return f"{who}, simulated"
    teams = f"{counted(first.teams, 'team')} × " if first.pooled else ""
    each = " each" if len(forecasts) > 1 else ""
    return f"{who}: {counted(first.runs, 'simulated run')} of {teams}{counted(first.games, 'game')}{each}"


def shared_rule(forecasts: Sequence[Forecast]) -> str:
    same = [key for key in RULE if len({one.settings[key] for one in forecasts}) == 1]
    rule = "; ".join(in_words(key, forecasts[0].settings[key]) for key in same)
    return rule and f"{'The same for all' if len(forecasts) > 1 else 'Rule'}: {rule}."


def _notes(forecasts: Sequence[Forecast]) -> list[str]:
    notes = ["Figures are a machine's mean number of games, or the share of machines at the end, with 95% intervals."]
    if any(one.intervals["won"] is None for one in forecasts):
        notes.append(f"A mean needs {FEWEST_RUNS} runs for an interval.")
    notes.append("Unbeatable: no play can make it lose. Died: a box for its first move is empty.")
    if any(one.games_until_unbeatable.median is not None for one in forecasts):
        notes.append("Half unbeatable by: when half of the machines had become so. Blank: fewer than half did.")
    if rivals := dict.fromkeys(one.opponent for one in forecasts if one.opponent_died is not None):
        notes.append(f"The other side learns too, by its own rule, and loses if it resigns: {listed(rivals)}.")
    return notes
