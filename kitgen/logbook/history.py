"""A machine's or a class's record, arranged by game for graphs."""

from functools import cached_property
from operator import mul

from kitgen.kits.rule import WINNERS, Winner
from kitgen.languages.catalogue import tr, tr_count
from kitgen.learning.events import Event, GameRecord
from kitgen.learning.pooling import pool
from kitgen.learning.state import POINTS, MachineState, even_moments
from kitgen.logbook.machine import Class, Machine

_MOST_MOMENTS = 60


def printed_name(machine: Machine) -> str:
    """`Machine.label`, with `Team 3` in the language being printed."""
    return tr("Team {number}", number=machine.team) if machine.team and not machine.team_name else machine.label


class History:
    def __init__(self, target: Machine | Class) -> None:
        self._target = target
        with target.transaction():
            self._events = {printed_name(machine): machine.journal.events() for machine in target.machines}
            #: A class's calls, and its games against the pooled machine.
            self.own = target.journal.events() if isinstance(target, Class) else []
        games = {name: [e for e in events if isinstance(e, GameRecord)] for name, events in self._events.items()}
        self.results: dict[str, list[Winner]] = {name: [g.winner for g in played] for name, played in games.items()}
        self.games = sum(map(len, games.values()))
        self.simulated_games = sum(game.simulated for played in games.values() for game in played)
        #: The most games that any one machine has played.
        self.rounds = max(map(len, games.values()))

    @property
    def title(self) -> str:
        games, simulated = self.games, self.simulated_games
        gaps = {"name": self._target.name, "kit": self._target.kit.title, "simulated": simulated}
        if not simulated:
            return tr_count("{name}: {kit}, {count} game", "{name}: {kit}, {count} games", games, **gaps)
        if simulated == games:
            return tr_count(
                "{name}: {kit}, {count} game (simulated)", "{name}: {kit}, {count} games (simulated)", games, **gaps
            )
        return tr_count(
            "{name}: {kit}, {count} game ({simulated} simulated)",
            "{name}: {kit}, {count} games ({simulated} simulated)",
            games,
            **gaps,
        )

    @cached_property
    def by_game(self) -> list[list[int]]:
        """For each game in turn, how many machines won, drew and lost it."""
        rounds = [[0] * len(WINNERS) for _ in range(self.rounds)]
        for results in self.results.values():
            for number, winner in enumerate(results):
                rounds[number][WINNERS.index(winner)] += 1
        return rounds

    @property
    def points(self) -> list[float]:
        """What each game adds to the running score; in a class, on average."""
        return [sum(map(mul, counts, POINTS)) / sum(counts) for counts in self.by_game]

    def states(self) -> list[tuple[int, MachineState]]:
        """Pairs of a number of games and the machine (or pooled machine) after that many each.

        A class with a record of its own has a last pair that includes it, with no more games than the teams played.
        Moments with unknown contents are left out, and the list is empty if fewer than two remain.
        """
        moments = even_moments(self.rounds, _MOST_MOMENTS)
        teams = {name: self._states_at(events, moments) for name, events in self._events.items()}
        states, is_class = [], isinstance(self._target, Class)
        for place, games in enumerate(moments):
            now = {name: team[place] for name, team in teams.items()}
            if any(state.tracked or (is_class and state.touched) for state in now.values()):
                states.append((games, pool(self._target.kit, now).state if is_class else next(iter(now.values()))))
        if self.own:
            last = {name: team[-1] for name, team in teams.items()}
            states.append((self.rounds, pool(self._target.kit, last, self.own).state))
        return states if states[1:] else []

    def _states_at(self, events: list[Event], moments: list[int]) -> list[MachineState]:
        state = MachineState.new(self._target.kit)
        states: list[MachineState] = []
        for event in events:
            if isinstance(event, GameRecord) and state.score.games == moments[len(states)]:
                states.append(state)
            state = state.after(event)
        return states + [state] * (len(moments) - len(states))
