"""What can happen to a machine. Its contents are a fold over these."""

from typing import Literal, NamedTuple

from kitgen.kits.rule import LearningRule, Winner


class Draw(NamedTuple):
    """A bead that came out of a box."""

    box: str
    colour: str


class GameRecord(NamedTuple):
    """One finished game. `form` says how much of it is known."""

    winner: Winner
    form: Literal["moves", "beads", "eaten", "result"] = "result"
    #: As on the table, with `empty` where a box was refilled and `resign` at the end.
    moves: tuple[str, ...] = ()
    draws: tuple[Draw, ...] = ()
    #: The box at which the machine resigned; or, if the beads don't say which, every box that it could have been.
    resigned_at: tuple[str, ...] = ()
    refilled: tuple[str, ...] = ()
    simulated: bool = False
    #: 0 until the logbook gives it the next number.
    number: int = 0
    time: str = ""


class Count(NamedTuple):
    """Somebody counted a box, or thinned it. Colours that are not named stay as recorded."""

    box: str
    beads: dict[str, int]
    #: The beads are those that were taken out. Nobody counted what stayed, so earlier games still bear on that.
    is_thinning: bool = False


class CountDone(NamedTuple):
    """The contents are declared right again; with `reset`, every box is as it was when new."""

    reset: bool = False


class RuleChange(NamedTuple):
    rule: LearningRule


class RemovedGame(NamedTuple):
    """Holds a removed game's number, so that no other game gets it and no import brings the game back."""

    number: int


Event = GameRecord | Count | CountDone | RuleChange
