"""A position as a picture, for a notebook. The mover is White, at the bottom, as in the window."""

from collections.abc import Sequence

from kitgen.backgammon.layout import CHECKER_COLOURS, FELT, POINT_COLOURS, RIM, TRAY, WHITE, WOOD, column_of
from kitgen.backgammon.points import BAR, OFF, point_name
from kitgen.canvas.shapes import SOFT_INK, Circle, Line, Page, Rect, Shape, Text
from kitgen.canvas.svg import svg_text

_LEFT, _TOP, _COLUMN, _HEIGHT, _RADIUS, _FRAME = 3, 7, 8, 76, 3.4, 1.5
_TRAY_GAP = 1.5
_TALLEST_STACK = 5


def _place(point: int, side: int) -> tuple[float, float, int]:
    """The middle of the base of a side's point, bar or tray; and 1 if it points down the page, or else -1."""
    column, at_top = column_of(point, side)
    x = _LEFT + (column + 0.5) * _COLUMN + (_TRAY_GAP if point == OFF else 0)
    return (x, _TOP, 1) if at_top else (x, _TOP + _HEIGHT, -1)


def _board() -> list[Shape]:
    width = 14 * _COLUMN + _TRAY_GAP + 2 * _FRAME
    shapes: list[Shape] = [
        Rect(_LEFT - _FRAME, _TOP - _FRAME, width, _HEIGHT + 2 * _FRAME, WOOD, radius=1.5),
        *(Rect(_LEFT + column * _COLUMN, _TOP, 6 * _COLUMN, _HEIGHT, FELT) for column in (0, 7)),
        Rect(_LEFT + 13 * _COLUMN + _TRAY_GAP, _TOP, _COLUMN, _HEIGHT, TRAY, radius=1),
    ]
    for point in range(BAR + 1):
        x, base, way = _place(point, WHITE)
        shapes.append(Text(x, base - 4 * way + 1, point_name(point), 2.8, anchor="middle", fill=SOFT_INK))
        if OFF < point < BAR:
            corners = (x - _COLUMN / 2, base), (x + _COLUMN / 2, base), (x, base + way * 0.43 * _HEIGHT)
            shapes.append(Line(corners, "", fill=POINT_COLOURS[point % 2]))
    return shapes


def board_svg(position: Sequence[Sequence[int]]) -> str:
    """`position` has each side's checkers, by point."""
    shapes = _board()
    for side, counts in enumerate(position):
        for point, count in enumerate(counts):
            x, base, way = _place(point, side)
            heights = [base + way * _RADIUS * (2 * n + 1.1) for n in range(min(count, _TALLEST_STACK))]
            shapes += [Circle(x, y, _RADIUS - 0.1, CHECKER_COLOURS[side], RIM, 0.25) for y in heights]
            if count > _TALLEST_STACK:
                shapes.append(Text(x, heights[-1] + 1.2, str(count), 3.3, True, "middle", CHECKER_COLOURS[1 - side]))
    width, height = 2 * _LEFT + 14 * _COLUMN + _TRAY_GAP, 2 * _TOP + _HEIGHT + 5
    shapes.append(
        Text(
            width / 2,
            height - 2,
            "White is the first side, and moves from 24 down to 1",
            2.8,
            anchor="middle",
            fill=SOFT_INK,
        )
    )
    return svg_text(Page(width, height, shapes))
