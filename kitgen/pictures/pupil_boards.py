"""Boards for pupils' pages, each with the one move that it is about. Lengths are in squares."""

from kitgen.base.text import sentence
from kitgen.canvas.shapes import INK, Group, Point, Rect, Shape, Text
from kitgen.canvas.type import CAP_HEIGHT, size_to_fit
from kitgen.kits.kit import Kit
from kitgen.pictures.boards import Artist, fit_into
from kitgen.pictures.characters import arrow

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

    def position(self, position: str) -> list[Shape]:
        return self.labels.position(position)

    def with_move(self, position: str, move: str, side: str) -> list[Shape]:
        """A position, and one move from it."""
        if self.has_pawns:
            return self.labels.board(position, {"": move})
        if self.is_heap:
            return [*self.position(position), *self._written(move)]
        ((column, row),) = self.game.squares_of(move)
        frame = Rect(column + 0.06, row + 0.06, 0.88, 0.88, "", INK, 0.08, 0.15)
        return [*self.position(self.game.play(position, move, side)), frame]

    def _written(self, move: str) -> list[Shape]:
        (width, height), words = self.labels.board_size, sentence(self.game.describe(move))
        y, size = height + _ROW / 2, size_to_fit(words, width - 0.72, 0.5, True)
        return [*arrow((0.1, y), (0.55, y), 0.075), Text(0.65, y + size * CAP_HEIGHT / 2, words, size, True)]
