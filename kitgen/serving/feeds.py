"""What each screen is told. kitgen/page/scripts/live/api.js gives the types."""

import time
from dataclasses import dataclass, field
from typing import Any

from kitgen.errors import KitgenError
from kitgen.learning.events import GameRecord
from kitgen.learning.referee import EMPTY, RESIGN, Referee
from kitgen.logbook.machine import Class, Machine
from kitgen.logbook.record import Entry
from kitgen.results.cells import entry_cells
from kitgen.serving.live_class import Fields, LiveClass

_ENDED = ("", "finished", "abandoned")


@dataclass
class Presence:
    """What was last heard from a team's device. It is not saved, as the device sends it again after a restart."""

    heard: float = field(default_factory=time.monotonic)
    #: When it last made a move or sent a game.
    played: float = field(default_factory=time.monotonic)
    table: dict[str, object] = field(default_factory=dict)


def table_in(fields: Fields, machine: Machine) -> dict[str, object]:
    """The game on a tablet's table, checked, for the crowd's screen."""
    game, drawn = Referee.start(machine.kit), fields.get("drawn", "")
    not_a_game = KitgenError("That is not a game in progress.")
    for entry in fields.get("entries", "").split():
        # Check first: the referee's own refusal assumes a well-formed move, and this could be any text.
        if entry not in (*game.allowed, EMPTY, RESIGN):
            raise not_a_game
        game = game.enter(entry)
    if game.ending or (drawn and drawn not in game.allowed) or fields.get("ended", "") not in _ENDED:
        raise not_a_game
    return {"entries": game.entries, "drawn": drawn, "ended": fields.get("ended", "")}


def _event(entry: Entry) -> dict[str, object]:
    event, cells = entry.event, entry_cells(entry, eat_last=True)
    if not entry.number:
        return {**cells}
    known = {"id": entry.id, "number": entry.number, "time": entry.time, "simulated": entry.is_simulated}
    known |= {"was": cells["was"]} if entry.earlier else {}
    if not isinstance(event, GameRecord):
        return known | {"removed": True}
    return known | {"winner": event.winner} | ({} if event.form == "result" else {event.form: cells[event.form]})


def _record(machine: Machine, since: int) -> dict[str, object]:
    """A machine's version, and its events unless the asker has that version. `since` is the asker's, or -1."""
    version = machine.journal.version()
    if version == since:
        return {"version": version}
    return {"version": version, "events": list(map(_event, machine.journal.record()))}


def _room(live: LiveClass) -> dict[str, object]:
    room = live.pending_room
    kind = "screen" if room.on_screen else "real"
    return {"name": live.target.name, "kind": kind, "joining": room.joining, "hideNames": room.hide_names}


def teams_to_pick(live: LiveClass) -> dict[str, object]:
    """The room's settings, and the teams that no device has joined yet."""
    names, seated = live.names(), set(live.pending_room.seats.values())
    free = [team for team in range(1, len(live.target.machines) + 1) if team not in seated]
    return {**_room(live), "teams": [{"team": team, "name": names.get(team, str(team))} for team in free]}


def team_feed(live: LiveClass, team: int, since: int) -> dict[str, object]:
    own = {"team": team, "name": live.names().get(team, str(team)), **_record(live.machine(team), since)}
    return {**_room(live), "teams": [own]}


def class_feed(live: LiveClass, since: int, presences: dict[int, Presence], for_teacher: bool) -> dict[str, Any]:
    """Every team, with the events of those that have changed since that version of the logbook."""
    room, names, now = live.pending_room, live.names(), time.monotonic()
    hidden = room.hide_names and not for_teacher and isinstance(live.target, Class)
    version, changed = live.journal.changed_since(since)
    seated, teams = set(room.seats.values()), []
    for team, machine in enumerate(live.target.machines, 1):
        about: dict[str, object] = {"team": team, "name": str(team) if hidden else names.get(team, str(team))}
        about["joined"] = team in seated
        if not 0 <= since <= version or machine.journal.id in changed:
            about |= _record(machine, -1)
        if presence := presences.get(team):
            if for_teacher:
                about |= {"silent": round(now - presence.heard), "idle": round(now - presence.played)}
            if isinstance(live.target, Machine) and presence.table:
                about["table"] = presence.table
        teams.append(about)
    return {**_room(live), "version": version, "teams": teams}
