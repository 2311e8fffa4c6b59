"""A machine's record: its events in the order of play, each under its ID, as the steps so far have left them."""

import os
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kitgen.kits.kit import Kit
from kitgen.kits.rule import LearningRule
from kitgen.learning.events import Event, GameRecord, RemovedGame, RuleChange
from kitgen.learning.state import MachineState
from kitgen.logbook.versions import Version, only_adds_to

#: The letter keeps a spreadsheet from taking an ID for a number. The browser page makes the same shape.
ID_SHAPE = re.compile(r"k[0-9a-f]{12}")


def new_id() -> str:
    return f"k{os.urandom(6).hex()}"


class Renamed(NamedTuple):
    """A machine's or a class's name, or a team's own name, has changed."""

    name: str
    was: str


class Archived(NamedTuple):
    archived: bool


class Step(NamedTuple):
    """One row of the logbook. It goes at the end of the record, unless it names the ID of an earlier event."""

    id: str
    what: Event | RemovedGame | Renamed | Archived
    replaces: str = ""
    precedes: str = ""


class Entry(NamedTuple):
    """An event as it now stands."""

    id: str
    event: Version
    #: What it was before each correction, oldest first. Adding detail is no correction.
    earlier: tuple[Version, ...] = ()

    @property
    def versions(self) -> tuple[Version, ...]:
        return *self.earlier, self.event

    @property
    def played(self) -> GameRecord | None:
        """The game as it last stood, even if it has been removed since."""
        return next((one for one in reversed(self.versions) if isinstance(one, GameRecord)), None)

    @property
    def time(self) -> str:
        return game.time if (game := self.played) else ""

    @property
    def is_simulated(self) -> bool:
        return bool((game := self.played) and game.simulated)

    @property
    def number(self) -> int:
        """The game's number; 0 for a count or a change of rule."""
        return self.event.number if isinstance(self.event, GameRecord | RemovedGame) else 0


class Record:
    def __init__(self, kit: Kit, steps: Iterable[Step] = ()) -> None:
        self._kit = kit
        #: The events that were put just before each one, in order. Those under "" went at the end.
        self._before: dict[str, list[str]] = {"": []}
        self._entries: dict[str, Entry] = {}
        #: From the ID of each event, and of each correction to it, to the event's ID.
        self._ids: dict[str, str] = {}
        self._games: dict[int, str] = {}
        self.last_number = 0
        self.former_names: list[str] = []
        for step in steps:
            self.take(step)

    def __iter__(self) -> Iterator[Entry]:
        waiting = [(event_id, False) for event_id in reversed(self._before[""])]
        while waiting:
            event_id, is_due = waiting.pop()
            if is_due or event_id not in self._before:
                yield self._entries[event_id]
            else:
                waiting += [(event_id, True), *((earlier, False) for earlier in reversed(self._before[event_id]))]

    def __len__(self) -> int:
        return len(self._entries)

    def take(self, step: Step) -> None:
        if isinstance(step.what, Renamed | Archived):
            self.former_names += [step.what.was] if isinstance(step.what, Renamed) and step.what.was else []
            return
        if step.replaces:
            old = self._entries[step.replaces]
            entry = Entry(old.id, step.what, old.earlier if only_adds_to(step.what, old.event) else old.versions)
        else:
            entry = Entry(step.id, step.what)
            self._before.setdefault(step.precedes and self._entries[step.precedes].id, []).append(step.id)
        self._entries[entry.id], self._ids[step.id] = entry, entry.id
        if entry.number:
            self._games[entry.number] = entry.id
            self.last_number = max(self.last_number, entry.number)

    def with_id(self, event_id: str) -> Entry | None:
        return self._entries.get(self._ids.get(event_id, ""))

    def game(self, number: int) -> Entry | None:
        return self._entries.get(self._games.get(number, ""))

    def game_after(self, number: int) -> Entry | None:
        if number >= self.last_number:
            return None
        return self.game(number + 1) or self.game(min(later for later in self._games if later > number))

    def events(self) -> list[Event]:
        return [entry.event for entry in self if not isinstance(entry.event, RemovedGame)]

    def rules(self) -> dict[str, LearningRule]:
        """The rule in force just before each event, by ID; and under "", the rule now."""
        rules, rule = {}, self._kit.rule
        for entry in self:
            rules[entry.id] = rule
            rule = entry.event.rule if isinstance(entry.event, RuleChange) else rule
        return rules | {"": rule}

    def replay(self) -> tuple[MachineState, dict[str, MachineState]]:
        """The machine now; and, by ID, the machine just before each game that disagrees with its contents."""
        state, surprised = MachineState.new(self._kit), {}
        for entry in self:
            if isinstance(entry.event, RemovedGame):
                state = state.passing_over(entry.number)
                continue
            if isinstance(entry.event, GameRecord) and (state.surprises(entry.event) or state.slip_in(entry.event)):
                surprised[entry.id] = state
            state = state.after(entry.event)
        return state, surprised
