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
from kitgen.serving.seats import seat_of_key

_ENDED = ("", "finished", "abandoned")
#: After this long without a word from the referee's device, the crowd is told.
_SILENT_SECONDS = 15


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


def _events(machine: Machine) -> list[dict[str, object]]:
    return list(map(_event, machine.journal.record()))


def _record(machine: Machine, since: int) -> dict[str, object]:
    """A machine's version, and its events unless the asker has that version. `since` is the asker's, or -1."""
    version = machine.journal.version()
    if version == since:
        return {"version": version}
    return {"version": version, "events": _events(machine)}


def _room(live: LiveClass) -> dict[str, object]:
    room = live.pending_room
    return {
        "name": live.target.name,
        "plays": room.plays,
        "kind": "screen" if room.on_screen else "real",
        "joining": room.joining,
        "showNames": room.show_names,
    }


def _teams(live: LiveClass, for_teacher: bool) -> list[dict[str, object]]:
    """Pupils make up the names, so the room sees numbers until the teacher shows them."""
    room = live.pending_room
    names = live.names() if room.show_names or for_teacher or isinstance(live.target, Machine) else {}
    seated, teams = set(room.seats.values()), range(1, len(live.target.machines) + 1)
    return [{"team": team, "name": names.get(team, str(team)), "joined": team in seated} for team in teams]


def teams_to_pick(live: LiveClass, key: str) -> dict[str, object]:
    """The room's settings and its teams; and the seat that this key has, in case the answer to joining was lost."""
    yours = seat_of_key(live.pending_room, key)
    return {**_room(live), "teams": _teams(live, for_teacher=False)} | ({"yours": yours} if yours else {})


def team_feed(live: LiveClass, team: int, since: int) -> dict[str, object]:
    own = {"team": team, "name": live.names().get(team, str(team)), **_record(live.machine(team), since)}
    feed = {**_room(live), "sitting": live.pending_room.sitting, "teams": [own]}
    if isinstance(live.target, Class):
        pooled = live.pooled()
        feed["pool"] = {box: counts for box, counts in pooled.touched.items() if counts != pooled.kit.by_id[box].start}
        feed["teamCount"] = len(live.target.machines)
    return feed


def class_feed(
    live: LiveClass, since: int, presences: dict[int, Presence], started: float, for_teacher: bool
) -> dict[str, Any]:
    """Every team, with the events of those that have changed since that version of the logbook.

    `started` is when the server did, by the clock of the presences.
    """
    version, changed = live.journal.changed_since(since)
    teams, now = _teams(live, for_teacher), time.monotonic()

    def is_news(machine: Machine) -> bool:
        return not 0 <= since <= version or machine.journal.id in changed

    for team, (about, machine) in enumerate(zip(teams, live.target.machines, strict=True), 1):
        if is_news(machine):
            about |= _record(machine, -1)
        if (presence := presences.get(team)) and for_teacher:
            about |= {"silent": round(now - presence.heard), "idle": round(now - presence.played)}
        if isinstance(live.target, Machine):
            silent = now - (presence.heard if presence else started)
            about["isOutOfContact"] = about["joined"] and silent >= _SILENT_SECONDS
            if presence and presence.table:
                about["table"] = presence.table
    feed = {**_room(live), "version": version, "teams": teams}
    if isinstance(live.target, Class) and is_news(own := live.target.own):
        feed["own"] = _events(own)
    return feed
