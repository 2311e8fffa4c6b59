"""Boards for children: pawns that look like pieces, bold arrows, and dice in place of beads. Lengths are in squares."""

import math
from collections.abc import Collection, Sequence

from kitgen.base.text import sentence
from kitgen.canvas.shapes import INK, WHITE, Circle, Group, Point, Rect, Shape, Text
from kitgen.canvas.type import CAP_HEIGHT, size_to_fit
from kitgen.kits.kit import Kit
from kitgen.pictures.boards import Artist, fit_into, grid, piece
from kitgen.pictures.characters import WARM, arrow, die, icon, pawn, placed, scribble

FACES = 6
_GREY = "#8f8f8f"
_PAWN, _DIE = 0.62, 0.4
_ROW = 0.62  # The height of a move that is written out under a heap.


class PupilArtist:
    def __init__(self, kit: Kit, mono: bool = True) -> None:
        self.kit, self.game, self.labels = kit, kit.game, Artist(kit, mono)
        self.has_pawns = self.labels.move_squares == 2
        self.is_heap = not self.labels.move_squares

    def size(self, moves: int = 1) -> Point:
        """The width and height of a board with this many moves on it. Only a heap grows, by a line for each move."""
        width, height = self.labels.board_size
        return width, height + moves * _ROW * self.is_heap

    def fitted(self, shapes: list[Shape], x: float, y: float, width: float, height: float, moves: int = 1) -> Group:
        return fit_into(shapes, self.size(moves), x, y, width, height)

    def position(self, position: str, pawn_size: float = _PAWN) -> list[Shape]:
        if not self.has_pawns:
            return self.labels.position(position)
        rows = self.game.picture(position)
        pawns = [
            placed(pawn(kind), x + (1 - pawn_size) / 2, y + (1 - pawn_size) / 2, pawn_size)
            for y, row in enumerate(rows)
            for x, kind in enumerate(row)
            if kind != "."
        ]
        return [*grid(len(rows[0]), len(rows)), *pawns]

    def with_move(self, position: str, move: str, side: str) -> list[Shape]:
        """A position, and one move from it."""
        if self.has_pawns:
            return [*self.position(position), *self._arrow(position, move)]
        if self.is_heap:
            return [*self.position(position), *self._written(move, 0, 0.1)]
        ((column, row),) = self.game.squares_of(move)
        frame = Rect(column + 0.06, row + 0.06, 0.88, 0.88, "", INK, 0.08, 0.15)
        return [*self.position(self.game.play(position, move, side)), frame]

    def _along(self, move: str, distance: float) -> Point:
        """The point this far from the middle of the square that a move leaves."""
        origin, target = self.game.squares_of(move)
        share = distance / math.dist(origin, target)
        return (
            origin.column + 0.5 + share * (target.column - origin.column),
            origin.row + 0.5 + share * (target.row - origin.row),
        )

    def _is_straight(self, move: str) -> bool:
        origin, target = self.game.squares_of(move)
        return origin.column == target.column or origin.row == target.row

    def _arrow(self, position: str, move: str, ink: str = INK, hollow: bool = False) -> list[Shape]:
        origin, target = self.game.squares_of(move)
        length, is_free = math.dist(origin, target), self.game.picture(position)[target.row][target.column] == "."
        short = -0.27 if is_free else 0.3 if self._is_straight(move) else 0.22
        start, tip = self._along(move, 0.36), self._along(move, length - short)
        if not hollow:
            return arrow(start, tip, 0.075, ink, head=3.4)
        return [
            *arrow(start, tip, 0.13, ink, head=2.3),
            *arrow(start, self._along(move, length - short - 0.08), 0.06, WHITE, head=3),
        ]

    def _written(self, move: str, place: int, left: float, ink: str = INK) -> list[Shape]:
        (width, height), words = self.labels.board_size, sentence(self.game.describe(move))
        y, size = height + (place + 0.5) * _ROW, size_to_fit(words, width - left - 0.62, 0.5, True)
        return [
            *arrow((left, y), (left + 0.45, y), 0.075, ink),
            Text(left + 0.55, y + size * CAP_HEIGHT / 2, words, size, True, fill=ink),
        ]
