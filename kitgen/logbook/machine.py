"""A machine in a logbook, and a class of them. Every method that changes one is a single transaction."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from kitgen.errors import KitgenError, unknown
from kitgen.kits.kit import Kit
from kitgen.kits.rule import LearningRule
from kitgen.learning.events import Count, CountDone, Event, GameRecord, RuleChange
from kitgen.learning.odds import became_unbeatable
from kitgen.learning.opponents import Opponent, simulated_games
from kitgen.learning.reading import read_count, read_game, read_winner
from kitgen.learning.referee import Referee
from kitgen.learning.state import MachineState, Score
from kitgen.learning.steps import game_steps, steps_between, surprise_texts
from kitgen.limits import MAX_ROWS, check_range
from kitgen.logbook.journal import Journal, next_change, now
from kitgen.logbook.status import ClassStatus, Status
from kitgen.text import counted, folded


class MixingError(KitgenError):
    """Simulated games would go into the record of a machine that has played real ones."""


@dataclass(frozen=True)
class Logged:
    """What recording one or more games did."""

    games: list[GameRecord]
    before: MachineState
    after: MachineState
    warnings: list[str] = field(default_factory=list)

    @property
    def steps(self) -> list[str]:
        """What to do with the beads."""
        if len(self.games) == 1:
            return game_steps(self.before, self.games[0])
        return steps_between(self.before, self.after)

    @property
    def score(self) -> Score:
        return self.after.score

    @property
    def became_unbeatable(self) -> bool:
        return became_unbeatable(self.before, self.after)


class Undone(NamedTuple):
    what: str
    steps: list[str]


@dataclass(frozen=True)
class Machine:
    name: str
    kit: Kit
    journal: Journal = field(repr=False)
    #: Its number, if it is a team in a class.
    team: int | None = None

    @property
    def team_name(self) -> str:
        return self.journal.team_name

    @property
    def state(self) -> MachineState:
        return self.journal.state()

    @property
    def machines(self) -> list["Machine"]:
        """Itself alone, so that a machine and a class can be walked in the same way."""
        return [self]

    @property
    def label(self) -> str:
        return self.team_name or (f"Team {self.team}" if self.team else self.name)

    def status(self) -> Status:
        return Status(self.name, self.state, self.team_name)

    def log(
        self,
        moves: str = "",
        beads: str = "",
        winner: str = "",
        eaten: str = "",
        results_for: str | None = None,
    ) -> Logged:
        """Record one game from its moves, its beads, the sweet eaten or its winner alone."""
        won_by = read_winner(winner, self.kit, results_for) if winner.strip() else None
        with self.journal.database.transaction(write=True):
            return self.record([read_game(self.kit, self.state.rule, moves, beads, eaten, won_by)])

    def log_winners(self, winners: Sequence[str], results_for: str | None = None) -> Logged:
        """Record several results alone. One undo takes back one of them."""
        if not winners:
            raise KitgenError('No winners were given. Write them like "human human machine".')
        results = [read_winner(winner, self.kit, results_for) for winner in winners]
        games = [read_game(self.kit, self.kit.rule, winner=winner) for winner in results]
        with self.journal.database.transaction(write=True):
            each = [self.record([game]) for game in games]
        return Logged([logged.games[0] for logged in each], each[0].before, each[-1].after)

    def record(self, games: Sequence[GameRecord]) -> Logged:
        """Record games that a referee has checked, as one change."""
        with self.journal.database.transaction(write=True):
            before = after = self.state
            numbered, warnings, time = [], [], now()
            for game in games:
                numbered.append(game._replace(number=after.last_number + 1, time=game.time or time))
                warnings += surprise_texts(after, game)
                after = after.after(numbered[-1])
            self.journal.append(numbered, after)
        return Logged(numbered, before, after, warnings)

    def game_in_progress(self) -> Referee:
        """The unfinished game at the table, or a new one."""
        return Referee.replay(self.kit, self.journal.draft())

    def keep(self, game: Referee) -> Logged | None:
        """Save the game at the table as it stands. If it is over, it is recorded and the table cleared."""
        with self.journal.database.transaction(write=True):
            self.journal.save_draft(() if game.ending else game.entries)
            return self.record([game.record()]) if game.ending else None

    def check_mixing(self) -> None:
        state = self.state
        if real := state.score.games - state.simulated_games:
            raise MixingError(
                f"{self.name} has played {counted(real, 'real game')}. After simulated ones, its record would "
                f"no longer match its real {self.kit.words.boxes}."
            )

    def train(
        self,
        opponent: str | Opponent = "random",
        games: int = 20,
        seed: int | None = None,
        mix: bool = False,
        progress: Callable[[int], None] = lambda games: None,
    ) -> Logged:
        """Have a simulated opponent play the machine. `mix` allows it after real games."""
        check_range("games", games, MAX_ROWS)
        if not mix:
            self.check_mixing()
        played = []
        # The logbook is not held meanwhile: a long run must not lock the referee out.
        for game in islice(simulated_games(self.state, Opponent.named(opponent), random.Random(seed)), games):
            played.append(game)
            progress(1)
        return self.record(played)

    def count(self, box: str, beads: Mapping[str, int] | str) -> MachineState:
        """Set a box to what is really in it. Colours that are not named stay as recorded."""
        text = beads if isinstance(beads, str) else " ".join(f"{colour}={n}" for colour, n in beads.items())
        return self._add(read_count(self.kit, box, text))

    def count_done(self) -> MachineState:
        """Declare the recorded contents right."""
        return self._add(CountDone())

    def reset(self) -> MachineState:
        """Put every box back as it was when new. The games and the score stay."""
        return self._add(CountDone(reset=True))

    def change_rule(self, rewards: str | tuple[int, ...] | None = None, empty: str | None = None) -> LearningRule:
        return _change_rule([self], rewards, empty)

    def undo(self) -> Undone:
        """Take back the last game, count, rule change or import."""
        return _undo(self.name, [self])

    def _add(self, event: Event) -> MachineState:
        with self.journal.database.transaction(write=True):
            after = self.state.after(event)
            self.journal.append([event], after)
        return after


@dataclass(frozen=True)
class Class:
    name: str
    kit: Kit
    machines: list[Machine]

    def team(self, text: str | int) -> Machine:
        """A team by its name or its number, written `3`, `3.0`, `Team 3` or `7b/3`."""
        key = folded(str(text))
        with self.machines[0].journal.database.transaction():
            named = {folded(name): machine for machine in self.machines if (name := machine.team_name)}
        wanted = key.removeprefix(f"{folded(self.name)}/")
        if found := named.get(key) or named.get(wanted):
            return found
        if (number := team_number(wanted)) and number <= len(self.machines):
            return self.machines[number - 1]
        names = [machine.team_name for machine in named.values()]
        raise unknown("team", str(text), names, f"The teams of {self.name} are numbered 1 to {len(self.machines)}.")

    def status(self) -> ClassStatus:
        with self.machines[0].journal.database.transaction():
            return ClassStatus(self.name, self.kit, [machine.status() for machine in self.machines])

    @property
    def state(self) -> MachineState:
        """The pooled machine."""
        return self.status().pooling.state

    def change_rule(self, rewards: str | tuple[int, ...] | None = None, empty: str | None = None) -> LearningRule:
        return _change_rule(self.machines, rewards, empty)

    def undo(self) -> Undone:
        """Take back the last change to any team; an import goes from all teams at once."""
        return _undo(self.name, self.machines)


def team_number(key: str) -> int | None:
    digits = key.removeprefix("team").removeprefix("group").removeprefix("table").removeprefix("pair").strip(" #-_")
    digits = digits.removesuffix(".0").removesuffix(",0")
    return int(digits) if digits.isascii() and digits.isdigit() and len(digits) < 9 else None


def _change_rule(machines: list[Machine], rewards: str | tuple[int, ...] | None, empty: str | None) -> LearningRule:
    database = machines[0].journal.database
    with database.transaction(write=True):
        change = next_change(database)
        for machine in machines:
            state = machine.state
            event = RuleChange(state.rule.changed(rewards, empty))
            machine.journal.append([event], state.after(event), change)
    return event.rule


def _undo(name: str, machines: list[Machine]) -> Undone:
    with machines[0].journal.database.transaction(write=True):
        changes = [machine.journal.changes() for machine in machines]
        if not (last := max(max(made, default=0) for made in changes)):
            raise KitgenError(f"There is nothing to undo: {name} is as it was when new.")
        events: list[Event] = []
        steps: list[str] = []
        for machine, made in zip(machines, changes, strict=True):
            if last in made:
                before = machine.state
                machine.journal.undo(last)
                events += made[last]
                whose = f"{machine.name}: " if len(machines) > 1 else ""
                steps += [whose + step for step in steps_between(before, machine.state)]
    return Undone(_described(events, machines[0].kit), steps)


def _described(events: list[Event], kit: Kit) -> str:
    if (games := sum(isinstance(event, GameRecord) for event in events)) and len(events) > 1:
        return counted(games, "game")
    match events[0]:
        case GameRecord(winner=winner, number=number):
            return f"game {number} ({'a draw' if winner == 'draw' else f'the {winner} won'})"
        case Count(box=box):
            return f"the count of {kit.named(box)}"
        case CountDone(reset):
            return "the reset" if reset else "the end of the recount"
        case RuleChange():
            return "the change of rule"
