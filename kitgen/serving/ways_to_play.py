"""Which ways a class or a machine may play. Real boxes and machines on screen never share a record."""

from dataclasses import replace

from kitgen.errors import KitgenError
from kitgen.kits.kit import Kit
from kitgen.learning.coaching import has_one_bead_a_move
from kitgen.learning.state import MachineState
from kitgen.logbook.machine import Class, Machine
from kitgen.logbook.rooms import Plays, Room, load_room
from kitgen.serving import refusals


def asked_for(on_screen: bool | None, dice: bool) -> Plays | None:
    """None is as last time."""
    if dice and on_screen:
        raise KitgenError("A class plays with dice or on screen, not both.")
    if dice:
        return "dice"
    if on_screen is None:
        return None
    return "screen" if on_screen else "real"


def has_dice(kit: Kit, is_class: bool) -> bool:
    return is_class and has_one_bead_a_move(MachineState.new(kit))


def check_dice(kit: Kit, is_class: bool) -> None:
    if not has_dice(kit, is_class):
        raise KitgenError(refusals.NO_DICE)


def has_games_of_kind(target: Machine | Class, simulated: bool) -> bool:
    """A class's own games don't count: those of the finale are on screen however the teams play."""
    states = (machine.state for machine in target.machines)
    return any(state.simulated_games if simulated else state.real_games for state in states)


def check_change(target: Machine | Class, old: Plays, new: Plays) -> None:
    if new == "dice":
        check_dice(target.kit, isinstance(target, Class))
    was_on_screen = old == "screen"
    if was_on_screen != (new == "screen") and has_games_of_kind(target, simulated=was_on_screen):
        raise KitgenError(refusals.HAS_GAMES_ON_SCREEN if was_on_screen else refusals.HAS_REAL_GAMES)


def room_for(target: Machine | Class, plays: Plays | None) -> Room:
    """The room as it was last served, or a new one, set to play in this way."""
    real, simulated = (has_games_of_kind(target, kind) for kind in (False, True))
    # A lone machine's simulated games are its training, after which it is built for an exhibit.
    simulated = simulated and isinstance(target, Class)
    room = load_room(target.journal) or Room(plays="screen" if simulated and not real else "real")
    if room.on_screen and real and not simulated:
        room = replace(room, plays="real")
    if plays and not (plays == "real" and isinstance(target, Machine)):
        check_change(target, room.plays, plays)
    return replace(room, plays=plays or room.plays)
