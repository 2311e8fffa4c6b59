"""What pupils and the teacher can do to a class or a machine that is being served. It knows nothing of HTTP's form."""

import hashlib
import secrets
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from kitgen.base.text import folded, listed
from kitgen.errors import KitgenError
from kitgen.learning.events import Count, GameRecord
from kitgen.logbook.book import Logbook
from kitgen.logbook.journal import now
from kitgen.logbook.machine import Class, Machine
from kitgen.logbook.names import checked_name, team_number
from kitgen.logbook.record import ID_SHAPE, new_id
from kitgen.logbook.remote import GAME_CHANGED, add_once, last_step_id, take_back, take_back_correction
from kitgen.logbook.rooms import Room, load_room, save_room
from kitgen.results.cells import change_in, game_in, without_blanks
from kitgen.results.rows import RESULT_COLUMNS, Row, whole_number
from kitgen.serving import refusals
from kitgen.serving.refusals import RequestError

#: A request's fields, each as text.
Fields = Mapping[str, str]
_SHORTEST_KEY = 32


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


def _event_id(fields: Fields) -> str:
    """The request's `id` as an event's ID.

    Text of any other shape is hashed into one. An ID that the page made is kept, so that importing a tablet's download
    counts no game twice.
    """
    if not (text := fields.get("id", "")):
        raise KitgenError("It needs an `id`: any text that this team has not used before.")
    return text if ID_SHAPE.fullmatch(text) else f"k{digest(text)[:12]}"


class LiveClass:
    """Every method runs inside one of the logbook thread's transactions."""

    def __init__(self, book: Logbook, target: Machine | Class, room: Room) -> None:
        self._book, self.target = book, target
        self.journal = target.journal
        #: The room as the transaction in hand has it.
        self.pending_room = room
        #: The room as it is on disk. Other threads read this one.
        self.room = room
        #: Each team and ID whose undo arrived before the event did. If the event comes late, it is ignored.
        self._undone_early: set[tuple[int, str]] = set()

    def prepare(self) -> None:
        """Takes in what other programs have changed, and drops what a failed transaction left."""
        if self.journal.name != self.target.name:
            self.target = self._book.get(self.journal.name)
        self.pending_room = load_room(self.journal) or self.pending_room

    def committed(self) -> None:
        self.room = self.pending_room

    def _change(self, **changes: Any) -> None:
        save_room(self.journal, changed := replace(self.pending_room, **changes))
        self.pending_room = changed

    def machine(self, team: int) -> Machine:
        """A machine that is served alone is team 1."""
        if not 1 <= team <= len(self.target.machines):
            raise KitgenError(f"There is no team {team}. The teams are numbered 1 to {len(self.target.machines)}.")
        return self.target.machines[team - 1]

    def names(self) -> dict[int, str]:
        """The name of each team that has one, by number."""
        return self.target.machines[0].journal.team_names() if isinstance(self.target, Class) else {1: self.target.name}

    def join(self, fields: Fields) -> dict[str, object]:
        # A device that brings a long key of its own gets the same token again, in case the first answer was lost.
        key = fields.get("key", "")
        token = digest(f"token {key}")[:32] if len(key) >= _SHORTEST_KEY else secrets.token_urlsafe(24)
        if seat := self.pending_room.seats.get(digest(token)):
            return {"team": seat, "token": token}
        if not self.pending_room.joining:
            raise RequestError(403, refusals.JOINING_CLOSED)
        team = self._team_called(fields.get("name", "")) if isinstance(self.target, Class) else 1
        if team in self.pending_room.seats.values():
            raise RequestError(409, refusals.TEAM_TAKEN)
        self._change(seats=self.pending_room.seats | {digest(token): team})
        return {"team": team, "token": token}

    def _team_called(self, typed: str) -> int:
        """The team with this name or number. A new name goes to the first team with no name, device or games."""
        name, names = checked_name(typed), self.names()
        key = folded(name).removeprefix(f"{folded(self.target.name)}/").strip()
        if known := [team for team, other in names.items() if folded(other) in (key, folded(name))]:
            return known[0]
        if 0 < (number := team_number(key, names.values()) or 0) <= len(self.target.machines):
            return number
        taken = {*names, *self.pending_room.seats.values()}
        for team, machine in enumerate(self.target.machines, 1):
            if team not in taken and not machine.state.last_number:
                self._book.rename(machine.name, name)
                return team
        raise RequestError(409, refusals.NO_TEAM_FREE)

    def _check_kind(self, simulated: bool) -> None:
        if simulated != self.pending_room.on_screen:
            raise KitgenError(refusals.MACHINES_ARE_REAL if simulated else refusals.MACHINES_ARE_ON_SCREEN)

    def add_game(self, team: int, fields: Fields) -> dict[str, object]:
        machine, event_id = self.machine(team), _event_id(fields)
        # A game that is sent again is not checked again, as the rule may have changed since.
        if machine.journal.ever_had(event_id) or (team, event_id) in self._undone_early:
            return {"warnings": []}
        game = self._game_in(machine, fields)
        number = whole_number(fields.get("number", "")) or 0
        return {"warnings": add_once(machine, event_id, game._replace(number=number, time=game.time or now()))}

    def _game_in(self, machine: Machine, fields: Fields) -> GameRecord:
        cells = {column: fields.get(column, "") for column in (*RESULT_COLUMNS, "time")}
        cells["simulated"] = fields.get("simulated") or str(self.pending_room.on_screen)
        game = game_in(without_blanks(Row("", cells)), machine.kit, machine.state.rule, None)
        self._check_kind(game.simulated)
        return game

    def add_count(self, team: int, fields: Fields) -> dict[str, object]:
        machine, text = self.machine(team), fields.get("count", "")
        count = change_in(Row("", {"count": text}), machine.kit, machine.kit.rule)
        if not isinstance(count, Count):
            raise KitgenError("`count` names a box and what is in it, like A1 red=2 green=0.")
        if "simulated" in fields:
            self._check_kind(fields["simulated"] == "True")
        event_id = _event_id(fields)
        return {"warnings": [] if (team, event_id) in self._undone_early else add_once(machine, event_id, count)}

    def undo(self, team: int, fields: Fields) -> dict[str, object]:
        machine, event_id = self.machine(team), _event_id(fields)
        if not machine.journal.ever_had(event_id):
            self._undone_early.add((team, event_id))
        take_back(machine, event_id)
        return {}

    def correct(self, team: int, number: int, fields: Fields) -> dict[str, object]:
        """The teacher replaces a game, removes it (with no result), or adds the next one.

        `id` is that of the game that the teacher saw, or "" for a row that was empty.
        """
        machine = self.machine(team)
        if fields.keys() - {"team", "game", "id", *RESULT_COLUMNS}:  # A misspelt result must not be taken for none.
            raise KitgenError(f"Besides `team`, `game` and `id`, a correction has only {listed(RESULT_COLUMNS, 'or')}.")
        cells = {column: fields.get(column, "") for column in RESULT_COLUMNS}
        if (seen := fields.get("id")) and (not (entry := machine.journal.record().game(number)) or entry.id != seen):
            raise KitgenError(GAME_CHANGED)
        version = machine.journal.version()
        if not any(cells.values()):
            warnings = machine.remove(number).warnings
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

    def rename(self, team: int, name: str) -> None:
        machine, key = self.machine(team), folded(name)
        if isinstance(self.target, Class):
            owners = {number for number, other in self.names().items() if folded(other) == key} | {team_number(key)}
            if owners & set(range(1, len(self.target.machines) + 1)) - {team}:
                raise KitgenError(refusals.NAME_TAKEN)
        self._book.rename(machine.name, name)

    def free(self, team: int) -> None:
        """Its device's token stops working, and another device may take the team, with its games."""
        self.machine(team)
        self._change(seats={token: seat for token, seat in self.pending_room.seats.items() if seat != team})

    def switch(self, name: str, on: bool) -> None:
        if name == "on_screen" and on != self.pending_room.on_screen:
            check_no_games_of_kind(self.target, simulated=not on)
        self._change(**{name: on})


def has_games_of_kind(target: Machine | Class, simulated: bool) -> bool:
    states = (machine.state for machine in target.machines)
    return any(state.simulated_games if simulated else state.score.games - state.simulated_games for state in states)


def check_no_games_of_kind(target: Machine | Class, simulated: bool) -> None:
    if has_games_of_kind(target, simulated):
        raise KitgenError(refusals.HAS_GAMES_ON_SCREEN if simulated else refusals.HAS_REAL_GAMES)
