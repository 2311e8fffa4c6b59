"""How the board looks, in the window and in a picture: its colours, and where each point is."""

from kitgen.backgammon.points import BAR, OFF

WHITE, BLACK = 0, 1
WOOD, FELT, TRAY, RIM = "#5d4026", "#2f6b55", "#8a6a48", "#8d8d8d"
POINT_COLOURS, CHECKER_COLOURS = ("#d9b98a", "#a5503c"), ("#fbf7ee", "#25272d")


def column_of(point: int, side: int) -> tuple[int, bool]:
    """The column of a side's point, from 0 on the left, and whether it is at the top. 6 is the bar, and 13 the tray."""
    if point in (BAR, OFF):
        return (6, side == WHITE) if point == BAR else (13, side == BLACK)
    whites = point if side == WHITE else BAR - point
    column = whites - 13 if whites > 12 else 12 - whites
    return column + (column >= 6), whites > 12
