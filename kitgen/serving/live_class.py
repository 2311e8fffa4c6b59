"""A class or a machine that is being served, and the games that reach it. It knows nothing of HTTP's form."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from kitgen.base.text import listed
from kitgen.errors import KitgenError
from kitgen.kits.rule import LearningRule
from kitgen.learning.events import Count, GameRecord, RemovedGame
from kitgen.learning.state import MachineState
from kitgen.logbook.book import Logbook
from kitgen.logbook.journal import now
from kitgen.logbook.machine import Class, Machine
from kitgen.logbook.record import ID_SHAPE, new_id
from kitgen.logbook.remote import GAME_CHANGED, add_once, last_step_id, take_back, take_back_correction
from kitgen.logbook.rooms import Plays, Room, load_room, save_room
from kitgen.results.cells import change_in, game_in, without_blanks
from kitgen.results.rows import RESULT_COLUMNS, Row, whole_number
from kitgen.serving import refusals
from kitgen.serving.ways_to_play import check_change

#: A request's fields, each as text.
Fields = Mapping[str, str]


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


def number_in(text: str | None, what: str) -> int:
    if not (text and text.isascii() and text.isdigit() and len(text) < 10):
        raise KitgenError(f"`{what}` must be a whole number.")
    return int(text)


def _event_id(fields: Fields) -> str:
    """The request's `id` as an event's ID.

    Text of any other shape is hashed into one. An ID that the page made is kept, so that importing a tablet's download
    counts no game twice.
    """
    if not (text := fields.get("id", "")):
        raise KitgenError("It needs an `id`: any text that this team has not used before.")
    return text if ID_SHAPE.fullmatch(text) else f"k{digest(text)[:12]}"


def _read_game(fields: Fields, machine: Machine, rule: LearningRule, simulated: str) -> GameRecord:
    cells = {column: fields.get(column, "") for column in (*RESULT_COLUMNS, "time")} | {"simulated": simulated}
    return game_in(without_blanks(Row("", cells)), machine.kit, rule, None)


class LiveClass:
    """Every method runs inside one of the logbook thread's transactions."""

    def __init__(self, book: Logbook, target: Machine | Class, room: Room, port: int) -> None:
        self.book, self.target, self.port = book, target, port
        self.journal = target.journal
        #: The room as the transaction in hand has it.
        self.pending_room = room
        #: The room as it is on disk. Other threads read this one.
        self.room = room
        #: Each journal and ID whose undo arrived before the event did. If the event comes late, it is ignored.
        self._undone_early: set[tuple[int, str]] = set()
        self._pooled = MachineState.new(target.kit)
        #: The logbook's version and the number of teams that `_pooled` was worked out for.
        self._pooled_at: tuple[int, int] | None = None
        self._is_pool_checked = False
        self._is_committed = True

    def prepare(self) -> None:
        """Takes in what other programs have changed, and drops what a failed transaction left."""
        teams = len(self.target.machines) if isinstance(self.target, Class) else 0
        if not self._is_committed or (self.journal.name, self.journal.team_count()) != (self.target.name, teams):
            self.target, self._pooled_at = self.book.get(self.journal.name), None
        self._is_committed = self._is_pool_checked = False
        self.pending_room = load_room(self.journal) or self.pending_room

    def committed(self) -> None:
        self.room, self._is_committed = self.pending_room, True

    def change_room(self, **changes: Any) -> None:
        """Nothing may be refused after this, as a refusal takes back only what is in the logbook."""
        save_room(self.journal, changed := replace(self.pending_room, **changes))
        self.pending_room = changed

    def change_way(self, plays: Plays) -> None:
        check_change(self.target, self.pending_room.plays, plays)
        self.change_room(plays=plays)

    def pooled(self) -> MachineState:
        """Every tablet asks for it, so it is worked out only after a change, and at most once in a transaction.

        It has every game that has been acknowledged, however busy the class.
        """
        moment = (self.journal.next_change(), len(self.target.machines))
        if moment != self._pooled_at and not self._is_pool_checked:
            self._pooled, self._pooled_at = self.target.state, moment
        self._is_pool_checked = True
        return self._pooled

    def machine(self, team: int) -> Machine:
        """A machine that is served alone is team 1."""
        if not 1 <= team <= len(self.target.machines):
            raise KitgenError(f"There is no team {team}. The teams are numbered 1 to {len(self.target.machines)}.")
        return self.target.machines[team - 1]

    def names(self) -> dict[int, str]:
        """The name of each team that has one, by number."""
        return self.target.machines[0].journal.team_names() if isinstance(self.target, Class) else {1: self.target.name}

    def _check_kind(self, simulated: bool) -> None:
        if simulated != self.pending_room.on_screen:
            raise KitgenError(refusals.MACHINES_ARE_REAL if simulated else refusals.MACHINES_ARE_ON_SCREEN)

    def _is_known(self, machine: Machine, event_id: str) -> bool:
        """What is sent again is not checked again, as the rule may have changed since."""
        return machine.journal.ever_had(event_id) or (machine.journal.id, event_id) in self._undone_early

    def add_game(self, team: int, fields: Fields) -> dict[str, object]:
        machine, event_id = self.machine(team), _event_id(fields)
        if self._is_known(machine, event_id):
            return {"warnings": []}
        game = self._game_in(machine, fields)
        number = whole_number(fields.get("number", "")) or 0
        return {"warnings": add_once(machine, event_id, game._replace(number=number, time=game.time or now()))}

    def _game_in(self, machine: Machine, fields: Fields) -> GameRecord:
        simulated = fields.get("simulated") or str(self.pending_room.on_screen)
        game = _read_game(fields, machine, machine.state.rule, simulated)
        self._check_kind(game.simulated)
        return game

    def add_count(self, team: int, fields: Fields) -> dict[str, object]:
        if self.pending_room.on_screen and isinstance(self.target, Class):
            raise KitgenError(refusals.MACHINES_ARE_ON_SCREEN)  # A pupil could change the pool without playing.
        machine, text = self.machine(team), fields.get("count", "")
        count = change_in(Row("", {"count": text}), machine.kit, machine.kit.rule)
        if not isinstance(count, Count):
            raise KitgenError("`count` names a box and what is in it, like A1 red=2 green=0.")
        if "simulated" in fields:
            self._check_kind(fields["simulated"] == "True")
        event_id = _event_id(fields)
        return {"warnings": [] if self._is_known(machine, event_id) else add_once(machine, event_id, count)}

    def undo(self, team: int, fields: Fields) -> dict[str, object]:
        return self._undo(self.machine(team), _event_id(fields))

    def _undo(self, machine: Machine, event_id: str) -> dict[str, object]:
        if not machine.journal.ever_had(event_id):
            self._undone_early.add((machine.journal.id, event_id))
        take_back(machine, event_id)
        return {}

    @property
    def _own(self) -> Machine:
        assert isinstance(self.target, Class)
        return self.target.own

    def add_finale_game(self, fields: Fields) -> dict[str, object]:
        """A game against the pooled machine, which is on screen however the teams play."""
        own, event_id = self._own, _event_id(fields)
        if not self._is_known(own, event_id):
            game = _read_game(fields, own, self.pooled().rule, "yes")
            # Any warnings would be about the class's own record, which is not the machine that played.
            add_once(own, event_id, game._replace(number=0, time=game.time or now()))
        return {"warnings": []}

    def undo_finale_game(self, fields: Fields) -> dict[str, object]:
        own, event_id = self._own, _event_id(fields)
        if (entry := own.journal.record().with_id(event_id)) and not entry.is_simulated:
            raise KitgenError("Only a game on the projector can be taken back here. Use `kitgen undo`.")
        return self._undo(own, event_id)

    def correct(self, team: int, number: int, fields: Fields) -> dict[str, object]:
        """The teacher replaces a game, removes it (with no result), or adds the next one.

        `id` is that of the game that the teacher saw, or "" for a row that was empty.
        """
        machine = self.machine(team)
        if fields.keys() - {"team", "game", "id", *RESULT_COLUMNS}:  # A misspelt result must not be taken for none.
            raise KitgenError(f"Besides `team`, `game` and `id`, a correction has only {listed(RESULT_COLUMNS, 'or')}.")
        cells = {column: fields.get(column, "") for column in RESULT_COLUMNS}
        entry, seen = machine.journal.record().game(number), fields.get("id")
        if seen and (not entry or entry.id != seen):
            raise KitgenError(GAME_CHANGED)
        version = machine.journal.version()
        if not any(cells.values()):
            warnings = machine.remove(number).warnings
        elif entry and isinstance(entry.event, RemovedGame):
            # Its row looks empty, but the game goes back under its own number, as the kind that it was.
            self._check_kind(entry.is_simulated)
            warnings = machine.correct(number, **cells, language="en").warnings
        elif seen == "" or number == machine.state.last_number + 1:
            # It gets no time, as nobody knows when it was played. That is how the tablet's own copy will be known.
            warnings = add_once(machine, new_id(), self._game_in(machine, cells))
        else:
            warnings = machine.correct(number, **cells, language="en").warnings
        return {"warnings": warnings, "undo": last_step_id(machine) if machine.journal.version() != version else ""}

    def undo_correction(self, team: int, fields: Fields) -> dict[str, object]:
        """`id` is the `undo` that `correct` gave."""
        take_back_correction(self.machine(team), _event_id(fields))
        return {}
