"""How a machine or a class stands."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

from kitgen.base.showing import Shown
from kitgen.kits.kit import Kit
from kitgen.learning.events import Event
from kitgen.learning.odds import Odds
from kitgen.learning.pooling import Pooled, calls_in, games_in, pool, total_score
from kitgen.learning.state import MachineState, Score

_LINES_SHOWN = 5
_RECOUNTS_SUGGESTED = 8


@dataclass(frozen=True)
class Status(Shown):
    """How a machine stands: its `state`, and its exact `odds`."""

    name: str
    state: MachineState
    team_name: str = ""

    @cached_property
    def odds(self) -> Odds | None:
        """None while the contents are not known."""
        return Odds(self.state) if self.state.tracked else None

    @property
    def losing_lines(self) -> list[str]:
        return list(islice(self.odds.losing_lines(), _LINES_SHOWN)) if self.odds else []

    @property
    def recount(self) -> list[str]:
        """The boxes that gave a surprise; then, if untracked, those likeliest to have changed."""
        state = self.state
        if state.tracked:
            return list(state.recount)
        boxes = Odds(state).busiest_boxes()
        if state.rule.last_only:
            boxes = [box for box in boxes if any(state.kit.losing_moves[box.id])]
        likely = [box.id for box in boxes if box.id not in (*state.counted, *state.recount)]
        return [*state.recount, *likely[:_RECOUNTS_SUGGESTED]]

    def to_json(self) -> dict[str, Any]:
        state, odds = self.state, self.odds
        return {
            "name": self.name,
            "team_name": self.team_name or None,
            "kit": state.kit.name,
            "games": state.score.games,
            **state.score._asdict(),
            "simulated_games": state.simulated_games,
            "beads": state.beads,
            "tracked": state.tracked,
            "died": state.died,
            "rule": {"rewards": state.rule.rewards_text, "empty": state.rule.empty},
            "unbeatable": odds and odds.unbeatable,
            "odds": odds and {"random": odds.random, "worst": odds.worst},
            "losing_lines": self.losing_lines if odds else None,
            "recount": self.recount,
            "boxes": state.contents(),
        }


@dataclass(frozen=True)
class ClassStatus(Shown):
    """How each of a class's `teams` stands, and its `pooled` machine."""

    name: str
    kit: Kit
    teams: list[Status]
    #: The moves that were called out, and the games against the pooled machine.
    own: Sequence[Event] = ()

    @property
    def _states(self) -> dict[str, MachineState]:
        return {team.name: team.state for team in self.teams}

    @property
    def score(self) -> Score:
        return total_score(self._states)

    @cached_property
    def pooling(self) -> Pooled:
        return pool(self.kit, self._states, self.own)

    @property
    def approximate(self) -> list[str]:
        """The pooled teams that have games with only a result."""
        return [team.name for team in self.teams if not (team.state.tracked or team.name in self.pooling.left_out)]

    @cached_property
    def pooled(self) -> Status:
        return Status(f"{self.name} (pooled)", self.pooling.state)

    def to_json(self) -> dict[str, Any]:
        slips = [slip._asdict() for slip in self.pooling.slips]
        return {
            "name": self.name,
            "kit": self.kit.name,
            "games": self.score.games,
            **self.score._asdict(),
            "teams": [team.to_json() for team in self.teams],
            "pooled": self.pooled.to_json()
            | {"left_out": self.pooling.left_out, "approximate": self.approximate, "slips": slips}
            | {"called": len(calls_in(self.own)), "class_games": len(games_in(self.own))},
        }
