"""Which device has which team, and what the teams are called. All of it runs on the logbook's thread."""

import secrets
from collections.abc import Collection
from typing import TypedDict

from kitgen.base.limits import MAX_TEAMS
from kitgen.base.text import folded
from kitgen.errors import KitgenError
from kitgen.logbook.book import NumberInUseError
from kitgen.logbook.machine import Class, Machine
from kitgen.logbook.names import is_name, team_number
from kitgen.logbook.record import Renamed
from kitgen.logbook.rooms import Room
from kitgen.serving import refusals
from kitgen.serving.live_class import Fields, LiveClass, digest, number_in
from kitgen.serving.refusals import RequestError

_SHORTEST_KEY = 32


class Seat(TypedDict):
    team: int
    token: str


def _token_for(key: str) -> str:
    """A device that brings a long key of its own gets the same token again, in case the first answer was lost."""
    return digest(f"token {key}")[:32] if len(key) >= _SHORTEST_KEY else secrets.token_urlsafe(24)


def seat_of_key(room: Room, key: str) -> Seat | None:
    token = _token_for(key)
    return Seat(team=team, token=token) if (team := room.seats.get(digest(token))) else None


def join(live: LiveClass, fields: Fields) -> Seat:
    room, key = live.pending_room, fields.get("key", "")
    if seat := seat_of_key(room, key):
        return seat
    if not room.joining:
        raise RequestError(403, refusals.JOINING_CLOSED)
    team, name = _team_asked_for(live, fields) if isinstance(live.target, Class) else (1, "")
    if not 1 <= team <= len(live.target.machines):
        raise RequestError(409, refusals.NO_SUCH_TEAM)
    if team in room.seats.values():
        raise RequestError(409, refusals.TEAM_TAKEN if isinstance(live.target, Class) else refusals.MACHINE_TAKEN)
    device_names, token = room.device_names | _name_from_device(live, team, name), _token_for(key)
    # This device will look for the class at this port next time.
    live.change_room(seats=room.seats | {digest(token): team}, device_names=device_names, port=live.port)
    return Seat(team=team, token=token)


def _checked(typed: str) -> str:
    if not is_name(name := " ".join(typed.split())):
        raise KitgenError(refusals.NOT_A_NAME)
    return name


def _key(live: LiveClass, name: str) -> str:
    return folded(name).removeprefix(f"{folded(live.target.name)}/").strip()


def _owner(live: LiveClass, name: str) -> int | None:
    keys = (_key(live, name), folded(name))
    return next((team for team, other in live.names().items() if folded(other) in keys), None)


def _team_asked_for(live: LiveClass, fields: Fields) -> tuple[int, str]:
    """A team's number, and any new name for it. A new name alone takes the first team with no name, device or games."""
    typed = fields.get("name", "")
    if "team" in fields:
        return number_in(fields["team"], "team"), _checked(typed) if typed.strip() else ""
    name, names = _checked(typed), live.names()
    if (number := _owner(live, name) or team_number(_key(live, name), names.values())) is not None:
        return number, ""
    taken = {*names, *live.pending_room.seats.values()}
    for team, machine in enumerate(live.target.machines, 1):
        if team not in taken and not machine.state.last_number:
            return team, name
    raise RequestError(409, refusals.NO_TEAM_FREE)


def _name_from_device(live: LiveClass, team: int, name: str) -> dict[str, str]:
    """Names the team, unless the teacher or an import has. Returns what to add to the room's `device_names`."""
    if not name or (owner := _owner(live, name)) == team:
        return {}
    if owner:
        raise KitgenError(refusals.NAME_TAKEN)
    if (number := team_number(_key(live, name), live.names().values())) not in (None, team):
        raise KitgenError(refusals.NAME_IS_A_NUMBER)
    machine = live.machine(team)
    if number or (machine.team_name and not _has_device_name(live, machine)):
        return {}
    live.book.rename(machine.name, name)
    return {str(team): machine.team_name}


def _has_device_name(live: LiveClass, machine: Machine) -> bool:
    return machine.team_name == live.pending_room.device_names.get(str(machine.team))


def rename(live: LiveClass, team: int, typed: str) -> None:
    """The teacher's name for a team, which no device can change or take away."""
    machine, name = live.machine(team), _checked(typed)
    if isinstance(live.target, Class):
        others = set(range(1, len(live.target.machines) + 1)) - {team}
        if others & {_owner(live, name), team_number(_key(live, name))}:
            raise KitgenError(refusals.NAME_TAKEN)
    elif not machine.team and machine.journal.has_neighbour(name):
        raise KitgenError(refusals.NAME_IN_LOGBOOK)
    live.book.rename(machine.name, name)
    live.change_room(device_names=_device_names_without(live, [team]))


def _device_names_without(live: LiveClass, teams: Collection[int]) -> dict[str, str]:
    return {team: name for team, name in live.pending_room.device_names.items() if int(team) not in teams}


def free(live: LiveClass, teams: Collection[int]) -> None:
    """Their devices' tokens stop working, and other devices may take them, with their games.

    One that has no games loses any name that a device gave it.
    """
    unplayed = [team for team in teams if not live.machine(team).state.score.games]
    for machine in map(live.machine, unplayed):
        if _has_device_name(live, machine):
            _drop_name(live, machine)
    seats = {token: team for token, team in live.pending_room.seats.items() if team not in teams}
    live.change_room(seats=seats, device_names=_device_names_without(live, unplayed))


def free_all(live: LiveClass) -> None:
    free(live, range(1, len(live.target.machines) + 1))


def _drop_name(live: LiveClass, machine: Machine) -> None:
    """By undoing it, if that can be done. Then `kitgen undo` won't bring it back, and no import will go by it."""
    last = [step.what for change in machine.journal.changes().done[-1:] for step in change.steps]
    if last == [Renamed(machine.team_name, "")]:
        machine.undo()
    else:
        live.book.rename(machine.name, str(machine.team))


def add_team(live: LiveClass) -> int:
    """Returns the new team's number."""
    if (total := len(live.target.machines) + 1) > MAX_TEAMS:
        raise KitgenError(refusals.CLASS_IS_FULL)
    try:
        live.target = live.book.add_teams(live.target.name, total)
    except NumberInUseError as error:
        raise KitgenError(refusals.NUMBER_IN_USE) from error
    return total
