"""What a simulation found."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from kitgen.kits.kit import Kit
from kitgen.simulator.tables import Ints

RESULTS = ("won", "drawn", "lost")
BEAD_MM = 6
MATCHBOX_MM = (50.0, 35.0, 15.0)
_BEADS_IN_A_CUP = 150


def capacity(on: str, box_size: tuple[float, float, float] | None = None) -> int:
    """About how many beads fit: each takes a cube, and 30% of the box is card and room to shake."""
    if on == "cup" and not box_size:
        return _BEADS_IN_A_CUP
    length, width, height = box_size or MATCHBOX_MM
    return int(0.7 * length * width * height / BEAD_MM**3)


class Spread(NamedTuple):
    """The 10th, 50th and 90th percentiles; None where too few runs got there."""

    low: int | None
    median: int | None
    high: int | None

    @classmethod
    def of(cls, histogram: Ints, runs: int) -> "Spread":
        places = np.searchsorted(histogram.cumsum(), [0.1 * runs, 0.5 * runs, 0.9 * runs])
        return cls(*(int(place) if place < len(histogram) else None for place in places))


@dataclass(frozen=True)
class Forecast:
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
    history: Ints
    #: For a class: the share of lessons whose pooled machine is unbeatable at each moment.
    pooled: list[float]

    def overflowing(self, room: int | None = None) -> dict[str, int]:
        room = capacity(self.kit.recipe.on) if room is None else room
        return {box: beads for box, beads in self.fullest.items() if beads > room}

    def pooled_after(self, games: int) -> float:
        return self.pooled[self.moments.index(games)]

    def to_json(self) -> dict[str, Any]:
        until = self.games_until_unbeatable
        found = {
            "kit": self.kit.name,
            "opponent": self.opponent,
            "games": self.games,
            "runs": self.runs,
            "seed": self.seed,
            "mean": self.mean,
            "spread": {result: spread._asdict() for result, spread in self.spread.items()},
            "unbeatable": {
                "share": self.unbeatable_share,
                "median_games": until.median,
                "low_games": until.low,
                "high_games": until.high,
            },
            "died": self.died,
            "spares": self.spares,
            "overflow": self.overflowing(),
        }
        if not self.pooled:
            return found
        by_games = dict(zip(self.moments, self.pooled, strict=True))
        median = next((games for games, share in by_games.items() if share >= 0.5), None)
        pooled = {"unbeatable": {"share": self.pooled[-1], "median_games": median}, "by_games": by_games}
        return found | {"teams": self.teams, "cards": self.cards, "pooled": pooled}
