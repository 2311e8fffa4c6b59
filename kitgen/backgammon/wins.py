"""How often a model won in a test."""

from typing import Any, NamedTuple

from kitgen.simulator.intervals import share_interval

Rows = list[dict[str, Any]]


class Result(NamedTuple):
    """How many games a model played in a test, and how many of them it won."""

    games: int
    won: int

    @property
    def share(self) -> float:
        """The share of the games that it won, from 0 to 1."""
        return self.won / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for `share`, which holds up close to 0 and 1."""
        return share_interval(self.won, self.games)

    def to_json(self) -> dict[str, Any]:
        """What `kitgen backgammon eval --json` prints."""
        return {"games": self.games, "won": self.won, "share": self.share, "interval": list(self.interval)}

    def rows(self) -> Rows:
        """One row: `games`, `won`, `share`, and the interval's `low` and `high`."""
        low, high = self.interval
        return [{"games": self.games, "won": self.won, "share": self.share, "low": low, "high": high}]
