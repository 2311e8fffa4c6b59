"""The interface that every game has. A game is rules alone: it knows nothing of boxes or beads."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any, ClassVar, NamedTuple, SupportsIndex

from kitgen.base.plugins import file_of, made_from_file
from kitgen.base.text import tidy
from kitgen.errors import UnreadableError

X, O = "X", "O"  # noqa: E741


def other(side: str) -> str:
    """O for X, and X for O."""
    return O if side == X else X


class Outcome(NamedTuple):
    """How a game ended. `reason` follows the winner's name: "reached the far row"."""

    winner: str | None
    reason: str


class Square(NamedTuple):
    """A place in a game's picture, counted from 0 at the top left."""

    column: int
    row: int


class Symmetry(NamedTuple):
    """A way to turn or mirror a game. It maps moves as well as positions, there and back."""

    name: str
    position: Callable[[str], str]
    move: Callable[[str], str]
    move_back: Callable[[str], str]


IDENTITY = Symmetry("as it stands", str, str, str)


@dataclass(frozen=True)
class Game(ABC):
    """A game for two sides, X and O, who take turns, and in which no position can come round again.

    Positions and moves are short strings. A subclass is a frozen dataclass, and each of its fields
    (whole numbers, with defaults) is a setting that a kit file can give.
    """

    name: ClassVar[str]
    first: ClassVar[str] = X
    #: Starts the game's QR codes. Built-in games have a letter each; all others share V.
    code_letter: ClassVar[str] = "V"

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        """A user's game is pickled as its file and its settings."""
        if path := file_of(type(self)):
            return made_from_file, (path, type(self).__name__, asdict(self))
        return super().__reduce_ex__(protocol)

    @property
    def title(self) -> str:
        return self.name.replace("-", " ")

    @property
    @abstractmethod
    def rules(self) -> tuple[str, ...]:
        """The rules of play, a sentence each, as they are printed."""

    @property
    @abstractmethod
    def start(self) -> str:
        """The position before the first move."""

    @abstractmethod
    def moves(self, position: str, side: str) -> list[str]:
        """The legal moves in an unfinished position, in the order in which they get their colours."""

    @abstractmethod
    def play(self, position: str, move: str, side: str) -> str:
        """The position after a legal move."""

    @abstractmethod
    def outcome(self, position: str, side: str) -> Outcome | None:
        """How the game has ended, with `side` next to move, or None while it goes on."""

    @abstractmethod
    def picture(self, position: str) -> list[str]:
        """Rows of equal length, from the top: `X`, `O`, `|` for a stick and `.` for nothing."""

    @abstractmethod
    def read_position(self, text: str) -> str:
        """A typed position in its written form. Raises UnreadableError."""

    def read_move(self, text: str) -> str:
        """A typed move in its written form, legal or not. Raises UnreadableError."""
        if not (move := tidy(text).lower()):
            raise UnreadableError("No move was given.")
        return move

    @property
    def symmetries(self) -> tuple[Symmetry, ...]:
        """Every symmetry, in a fixed order, the identity first."""
        return (IDENTITY,)

    @property
    def square_names(self) -> dict[str, Square]:
        """The board's squares in reading order; none for a game without a board."""
        return {}

    def squares_of(self, move: str) -> tuple[Square, ...]:
        """Where a move is drawn: two squares make an arrow, one a spot, and none a caption."""
        return ()

    def describe(self, move: str) -> str:
        """A move in words, for somebody who does not know the notation."""
        return move

    def why_illegal(self, position: str, move: str, side: str) -> str:
        return "the rules don't allow it here"

    def colour_slot(self, move: str) -> int | None:
        """The place in the colour list that a move always has, or None to colour moves in order."""
        return None

    def position_number(self, position: str) -> int:
        """A different number for each position. It is printed in QR codes, so it must never change."""
        import hashlib

        return int.from_bytes(hashlib.sha256(position.encode()).digest()[:6])
