"""A game of your own: take sticks from either of two heaps, and whoever takes the last one wins.

A position is the two heaps, `3+4`. A move is the heap and the number taken, `left2`.
"""

import re
from dataclasses import dataclass

from kitgen.errors import UnreadableError
from kitgen.games import Game, Outcome, other


@dataclass(frozen=True)
class TwoHeaps(Game):
    left: int = 3
    right: int = 4

    name = "two-heaps"

    @property
    def rules(self) -> tuple[str, ...]:
        return (
            f"Lay out a heap of {self.left} sticks on the left, and one of {self.right} on the right.",
            "Take turns to take 1 or 2 sticks from one heap. Whoever takes the last stick wins.",
        )

    @property
    def start(self) -> str:
        return f"{self.left}+{self.right}"

    def moves(self, position: str, side: str) -> list[str]:
        return [f"{heap}{taken}" for heap, size in heaps(position).items() for taken in (1, 2) if taken <= size]

    def play(self, position: str, move: str, side: str) -> str:
        sizes = heaps(position)
        sizes[move[:-1]] -= int(move[-1])
        return f"{sizes['left']}+{sizes['right']}"

    def outcome(self, position: str, side: str) -> Outcome | None:
        return Outcome(other(side), "took the last stick") if position == "0+0" else None

    def picture(self, position: str) -> list[str]:
        left, right = heaps(position).values()
        return [("|" * left).ljust(self.left, ".") + "." + ("|" * right).rjust(self.right, ".")]

    def read_position(self, text: str) -> str:
        if not re.fullmatch(r"\d\+\d", text := text.replace(" ", "")):
            raise UnreadableError(f"Write a position like {self.start}.")
        return text


def heaps(position: str) -> dict[str, int]:
    left, right = position.split("+")
    return {"left": int(left), "right": int(right)}
