"""What a simulation found."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from kitgen.base.showing import Shown
from kitgen.base.text import counted
from kitgen.kits.kit import Kit
from kitgen.learning.thinning import capacity
from kitgen.simulator.intervals import Interval
from kitgen.simulator.tables import Ints

RESULTS = ("won", "drawn", "lost")
RULE = ("start", "rewards", "empty")


def rule_of(kit: Kit) -> dict[str, str]:
    return dict(zip(RULE, (",".join(map(str, kit.recipe.start)), kit.rule.rewards_text, kit.rule.empty), strict=True))


class Spread(NamedTuple):
    """The 10th, 50th and 90th percentiles; None where too few runs got there."""

    low: int | None
    median: int | None
    high: int | None

    @classmethod
    def of(cls, histogram: Ints, runs: int) -> "Spread":
        places = np.searchsorted(histogram.cumsum(), [0.1 * runs, 0.5 * runs, 0.9 * runs])
        return cls(*(int(place) if place < len(histogram) else None for place in places))


@dataclass(frozen=True, repr=False)
class Forecast(Shown):
    """What `simulate` found. `mean` has a machine's games "won", "drawn" and "lost", and `rows()` how they grew."""

    kit: Kit
    opponent: str
    games: int
    runs: int
    seed: int
    teams: int
    cards: bool
    mean: dict[str, float]
    spread: dict[str, Spread]
    unbeatable_share: float
    games_until_unbeatable: Spread
    died: float
    #: The beads of each colour to have in hand, and the most that each box holds, in nine runs of ten.
    spares: dict[str, int]
    fullest: dict[str, int]
    #: Game numbers from 0, and at each, the results so far of a sample of machines: moment, result, machine.
    moments: list[int]
    history: Ints = field(compare=False)
    #: For a class: the share of lessons whose pooled machine is unbeatable at each moment.
    pooled: list[float]
    #: 95% confidence intervals for each of `mean` and `shares`; None for a mean of too few runs.
    intervals: dict[str, Interval | None] = field(default_factory=dict)
    #: Where the opponent is a machine, the share of those that died.
    opponent_died: float | None = None
    #: In an experiment, what sets it apart from the others.
    label: str = ""
    #: The logbook's machine that it went on from, if any.
    machine: str = ""
    #: The opponent's kit and rule, if it is a machine.
    rival: Kit | None = None

    def __repr__(self) -> str:
        means = ", ".join(f"{mean:,.1f} {result}" for result, mean in self.mean.items())
        return f"<Forecast: {self.kit.name} against {self.opponent}, mean of {counted(self.runs, 'run')}: {means}>"

    @property
    def settings(self) -> dict[str, str | int]:
        """Everything that was chosen for it. What doesn't apply is empty."""
        rival = rule_of(self.rival) if self.rival else dict.fromkeys(RULE, "")
        return {
            "kit": self.kit.name,
            "machine": self.machine,
            **rule_of(self.kit),
            "opponent": self.opponent,
            **{f"opponent_{key}": value for key, value in rival.items()},
            **{"games": self.games, "runs": self.runs, "teams": self.teams, "cards": self.cards, "seed": self.seed},
        }

    @property
    def shares(self) -> dict[str, float]:
        """At the end, from 0 to 1: `unbeatable`, `died`, and if they apply `opponent_died` and `pooled_unbeatable`."""
        rivals = {} if self.opponent_died is None else {"opponent_died": self.opponent_died}
        pooled = {"pooled_unbeatable": self.pooled[-1]} if self.pooled else {}
        return {"unbeatable": self.unbeatable_share, "died": self.died, **rivals, **pooled}

    def summary(self) -> dict[str, Any]:
        """One flat row: the settings, and each result with the `_low` and `_high` ends of its 95% interval.

        Then come percentiles of single machines: `lost_p10` and the like, and `games_to_unbeatable_p50`.
        """
        row: dict[str, Any] = {"label": self.label} | {key: one for key, one in self.settings.items() if one != ""}
        for name, value in (self.mean | self.shares).items():
            low, high = self.intervals.get(name) or (None, None)
            row |= {name: value, f"{name}_low": low, f"{name}_high": high}
        for name, spread in (self.spread | {"games_to_unbeatable": self.games_until_unbeatable}).items():
            row |= {f"{name}_p{share}": value for share, value in zip((10, 50, 90), spread, strict=True)}
        return row

    def rows(self) -> list[dict[str, Any]]:
        """The learning curve, for `pandas.DataFrame`: after so many `games`, the mean results so far.

        `lost_p10` and `lost_p90`, and the like, are the percentiles between which 8 machines in 10 lie.
        """
        means, (lows, highs) = self.history.mean(axis=2), np.quantile(self.history, [0.1, 0.9], axis=2)
        columns: dict[str, list[Any]] = {"label": [self.label] * len(self.moments), "games": self.moments}
        for suffix, values in (("", means), ("_p10", lows), ("_p90", highs)):
            columns |= {result + suffix: values[:, place].tolist() for place, result in enumerate(RESULTS)}
        columns |= {"pooled_unbeatable": self.pooled} if self.pooled else {}
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]

    def overflowing(self, room: int | None = None) -> dict[str, int]:
        """The boxes that may come to hold more than `room` beads, each with how many."""
        room = capacity(self.kit.recipe.on) if room is None else room
        return {box: beads for box, beads in self.fullest.items() if beads > room}

    def pooled_after(self, games: int) -> float:
        """The share of classes whose pooled machine is unbeatable after so many games each."""
        return self.pooled[self.moments.index(games)]

    def to_json(self) -> dict[str, Any]:
        """What `kitgen simulate --json` prints."""
        until = self.games_until_unbeatable
        found = {
            "label": self.label,
            "kit": self.kit.name,
            "rule": rule_of(self.kit),
            "opponent": self.opponent,
            "games": self.games,
            "runs": self.runs,
            "seed": self.seed,
            "mean": self.mean,
            "intervals": {name: interval and interval._asdict() for name, interval in self.intervals.items()},
            "spread": {result: spread._asdict() for result, spread in self.spread.items()},
            "unbeatable": {
                "share": self.unbeatable_share,
                "median_games": until.median,
                "low_games": until.low,
                "high_games": until.high,
            },
            "died": self.died,
            "opponent_died": self.opponent_died,
            "spares": self.spares,
            "overflow": self.overflowing(),
        }
        if not self.pooled:
            return found
        by_games = dict(zip(self.moments, self.pooled, strict=True))
        median = next((games for games, share in by_games.items() if share >= 0.5), None)
        pooled = {"unbeatable": {"share": self.pooled[-1], "median_games": median}, "by_games": by_games}
        return found | {"teams": self.teams, "cards": self.cards, "pooled": pooled}
