"""Boards with their coloured moves. Lengths here are in squares; a Group scales them to size."""

import math
from collections.abc import Collection, Mapping
from functools import cache, cached_property

from kitgen.canvas.shapes import INK, SOFT_INK, WHITE, Circle, Group, Line, Point, Rect, Shape, Text, segment
from kitgen.canvas.type import CAP_HEIGHT, centred, size_to_fit
from kitgen.games import Game, Square
from kitgen.kits.colours import Colour
from kitgen.kits.kit import Box, Kit
from kitgen.pictures.characters import ACCENT, pawn, placed
from kitgen.pictures.move_arrows import MARK_RADIUS, PAWN, Crossing, move_arrow

_OUTLINE, _WHITE_EDGE = 0.018, 0.06
_HEAP_WIDTH, _HEAP_HEIGHT, _CAPTION_HEIGHT = 3.6, 1.5, 0.8

#: The arrow or spot for a move that no bead stands for, such as the human's.
PLAIN = Colour("", "", "#444444")


@cache
def piece(kind: str, x: float, y: float, half: float) -> tuple[Shape, ...]:
    """An X or an O that reaches `half` from its middle."""
    pen = half * 0.36
    if kind == "O":
        return (Circle(x, y, half, "", INK, pen),)
    arm = half * 0.84
    return tuple(segment(x - arm, y - up, x + arm, y + up, INK, pen) for up in (arm, -arm)) if kind == "X" else ()


@cache
def _pawn_on(kind: str, column: int, row: int) -> tuple[Shape, ...]:
    corner = (1 - PAWN) / 2
    return (placed(pawn(kind), column + corner, row + corner, PAWN),) if kind in ("X", "O") else ()


@cache
def grid(columns: int, rows: int, pen: float = 0.025) -> tuple[Shape, ...]:
    return (
        *(segment(column, pen, column, rows - pen, SOFT_INK, pen * 0.7) for column in range(1, columns)),
        *(segment(pen, row, columns - pen, row, SOFT_INK, pen * 0.7) for row in range(1, rows)),
        Rect(pen / 2, pen / 2, columns - pen, rows - pen, "", SOFT_INK, pen),
    )


def cross_out(x: float, y: float, reach: float) -> list[Shape]:
    """A bar through a mark. It has a white edge, to show on any colour, and can't be taken for an X."""
    ends = (x - reach, y + reach, x + reach, y - reach)
    return [segment(*ends, WHITE, reach * 0.5), segment(*ends, INK, reach * 0.28)]


def fit_into(shapes: list[Shape], size: Point, x: float, y: float, width: float, height: float) -> Group:
    """A picture of this size, as large as fits the space, and in the middle of it."""
    scale = min(width / size[0], height / size[1])
    return Group(x + (width - scale * size[0]) / 2, y + (height - scale * size[1]) / 2, shapes, scale)


class Artist:
    """Draws one kit's boards and beads, in colour or in black and white."""

    def __init__(self, kit: Kit, mono: bool = False) -> None:
        self.kit, self.mono = kit, mono
        self.game: Game = kit.game
        #: The colour for titles and frames.
        self.accent = INK if mono else ACCENT
        #: How many squares a move has: 2 for arrows, 1 for spots, 0 for captions.
        self.move_squares = len(self.game.squares_of(kit.boxes[0].moves[0]))

    @cached_property
    def board_size(self) -> Point:
        """The width and height of a position alone."""
        rows = self.game.picture(self.game.start)
        return (len(rows[0]), len(rows)) if self.game.square_names else (_HEAP_WIDTH, _HEAP_HEIGHT + 0.4 * len(rows))

    @cached_property
    def size(self) -> Point:
        """The width and height of a position with its moves."""
        width, height = self.board_size
        captions = 0 if self.move_squares else math.ceil(max(len(box.moves) for box in self.kit.boxes) / 2)
        return width, height + captions * _CAPTION_HEIGHT

    def _paint(self, colour: Colour) -> tuple[str, str]:
        """A colour's fill, and the ink that shows on it."""
        if self.mono and colour.mark:
            return WHITE, INK
        return colour.hex, WHITE if colour.is_dark else INK

    def bead(self, colour: Colour, x: float, y: float, radius: float, square: bool = False) -> list[Shape]:
        """A colour with its mark. On a board's square it has corners, so that it is never taken for an O."""
        fill, ink = self._paint(colour)
        pen = radius * (0.07 if square else 0.1)
        body: Shape = Circle(x, y, radius, fill, INK, pen)
        if square:
            body = Rect(x - radius, y - radius, 2 * radius, 2 * radius, fill, INK, pen, radius * 0.4)
        size = size_to_fit(colour.mark, radius * 1.55, radius * (1.2 if square else 1.5), bold=True)
        return [body, centred(x, y, colour.mark, size, True, ink)] if colour.mark else [body]

    def position(self, position: str) -> list[Shape]:
        rows = self.game.picture(position)
        if not self.game.square_names:
            return self._heap(position, rows)
        shapes: list[Shape] = [*grid(len(rows[0]), len(rows))]
        for y, row in enumerate(rows):
            for x, kind in enumerate(row):
                shapes += _pawn_on(kind, x, y) if self.move_squares == 2 else piece(kind, x + 0.5, y + 0.5, 0.29)
        return shapes

    def _heap(self, position: str, rows: list[str]) -> list[Shape]:
        """Sticks or counters in rows, beside the position as it is written."""
        height, left = self.board_size[1] - 0.2, 1.15
        across, down = (_HEAP_WIDTH - left) / len(rows[0]), height / len(rows)
        shapes: list[Shape] = [centred(0.5, height / 2, position, size_to_fit(position, 0.95, 1.2, True), True)]
        for y, row in enumerate(rows):
            for x, kind in enumerate(row):
                middle = left + (x + 0.5) * across
                if kind == "|":
                    stick = middle - across * 0.22, (y + 0.08) * down, across * 0.44, down * 0.84
                    shapes.append(Rect(*stick, INK if self.mono else "#8a5a2b", INK, _OUTLINE, across * 0.2))
                shapes += piece(kind, middle, (y + 0.5) * down, min(across, down) * 0.33)
        return shapes

    def bead_place(self, move: str, place: int = 0, crossing: Crossing = "") -> Point:
        """The middle of a move's mark."""
        squares = self.game.squares_of(move)
        if len(squares) == 2:
            return move_arrow(squares[0], squares[1], crossing=crossing).mark
        if squares:
            return squares[0].column + 0.5, squares[0].row + 0.5
        return 0.34 + place % 2 * self.size[0] / 2, self.board_size[1] + (place // 2 + 0.5) * _CAPTION_HEIGHT

    def move_layers(
        self, move: str, colour: Colour, place: int = 0, gone: bool = False, crossing: Crossing = ""
    ) -> list[list[Shape]]:
        """A move's arrow, and its mark, which goes over all arrows. `place` orders captions."""
        squares = self.game.squares_of(move)
        shown = colour._replace(hex=WHITE) if gone else colour
        under: list[Shape] = []
        x, y = self.bead_place(move, place, crossing)
        if len(squares) == 2:
            outline = move_arrow(squares[0], squares[1], bool(colour.mark), crossing).outline
            under, radius = self._arrow(outline, shown, gone, crossing), MARK_RADIUS
        elif squares:
            radius = 0.36
        else:
            radius, words = 0.29, self.game.describe(move)
            size = size_to_fit(words, self.size[0] / 2 - 0.8, 0.36)
            under = [Text(x + 0.37, y + size * CAP_HEIGHT / 2, words, size)]
        over = self.bead(shown, x, y, radius, len(squares) == 1) if colour.mark or len(squares) == 1 else []
        return [under, over + (cross_out(x, y, radius) if gone else [])]

    def _arrow(
        self, outline: tuple[Point, ...], colour: Colour, gone: bool = False, crossing: Crossing = ""
    ) -> list[Shape]:
        """Its white edge sets it off from the grid, and from an arrow that it crosses, even in a grey copy."""
        if self.mono and crossing == "over" and not gone:  # Two black arrows would run into one blot.
            return [Line(outline, INK, 1.6 * _OUTLINE, WHITE)]
        fill = WHITE if gone else INK if self.mono or not colour.mark else colour.hex
        return [Line(outline, WHITE, _WHITE_EDGE, WHITE), Line(outline, "#999999" if gone else INK, _OUTLINE, fill)]

    def crossings(self, moves: Mapping[str, str]) -> dict[str, Crossing]:
        """The colours, of those with these moves, whose arrows cross. The darker colour goes under."""
        if self.move_squares != 2:
            return {}
        arrows = {self.game.squares_of(move): name for name, move in moves.items()}
        found: dict[str, Crossing] = {}
        for squares, name in arrows.items():
            origin, target = squares[0], squares[-1]
            beside, ahead = Square(target.column, origin.row), Square(origin.column, target.row)
            diagonal = abs(target.column - origin.column) == abs(target.row - origin.row) == 1
            # Crossing arrows' marks shift to where a straight arrow's would be, so neither pawn may have one.
            has_room = (origin, ahead) not in arrows and (beside, target) not in arrows
            if diagonal and has_room and (partner := arrows.get((beside, ahead))) is not None:
                under = max(sorted((name, partner)), key=lambda one: self.kit.colours.get(one, PLAIN).is_dark)
                found[name] = "under" if name == under else "over"
        return found

    def board(self, position: str, moves: Mapping[str, str], gone: Collection[str] = ()) -> list[Shape]:
        """A position with a move for each colour. The colours that are `gone` are struck out.

        The colour "" is for a move that no bead stands for: it is plain and dark, and has no mark.
        """
        if self.move_squares == 2 and list(moves) == [""]:
            return [*self.position(position), *self._bare_arrow(position, moves[""])]
        crossings = self.crossings(moves)
        layers = [
            self.move_layers(move, self.kit.colours.get(name, PLAIN), place, name in gone, crossings.get(name, ""))
            for place, (name, move) in sorted(
                enumerate(moves.items()), key=lambda item: crossings.get(item[1][0]) == "over"
            )
        ]
        return [*self.position(position), *(shape for depth in (0, 1) for both in layers for shape in both[depth])]

    def _bare_arrow(self, position: str, move: str) -> list[Shape]:
        origin, target = self.game.squares_of(move)
        blocked = self.game.picture(position)[target.row][target.column] != "."
        return self._arrow(move_arrow(origin, target, marked=False, blocked=blocked).outline, PLAIN)

    def label_board(self, box: Box, gone: Collection[str] = ()) -> list[Shape]:
        return self.board(box.position, dict(zip(box.colours, box.moves, strict=True)), gone)

    def fitted(self, shapes: list[Shape], x: float, y: float, width: float, height: float) -> Group:
        """A board as large as fits the space, and in the middle of it."""
        return fit_into(shapes, self.size, x, y, width, height)

    def height_for(self, width: float) -> float:
        return width * self.size[1] / self.size[0]
