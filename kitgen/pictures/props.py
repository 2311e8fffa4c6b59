"""Things and people in the classroom. Each fills a square one unit wide, as the characters do."""

from functools import cache

from kitgen.canvas.shapes import INK, WHITE, Circle, Line, Rect, Shape, segment
from kitgen.pictures.characters import arc

_PEN = 0.035


@cache
def container(on: str = "cup", fill: str = WHITE) -> tuple[Shape, ...]:
    """A cup, or a matchbox with its drawer a little open."""
    if on == "matchbox":
        drawer = Rect(0.62, 0.39, 0.35, 0.36, WHITE, INK, _PEN)
        beads = (Circle(x, y, 0.045, WHITE, INK, _PEN * 0.6) for x, y in ((0.83, 0.48), (0.89, 0.58), (0.82, 0.67)))
        sleeve, striker = Rect(0.1, 0.35, 0.64, 0.44, fill, INK, _PEN), Rect(0.1, 0.79, 0.64, 0.09, INK, INK, _PEN)
        return (drawer, *beads, sleeve, striker)
    body = ((0.17, 0.2), (0.83, 0.2), (0.72, 0.96), (0.28, 0.96))
    return (Line(body, INK, _PEN, fill), Rect(0.12, 0.13, 0.76, 0.1, WHITE, INK, _PEN, 0.05))


@cache
def shaken(on: str = "cup", fill: str = WHITE) -> tuple[Shape, ...]:
    sides = (90, 270) if on == "matchbox" else (0, 180)
    waves = (arc(0.5, 0.58, radius, turn - 18, turn + 18) for radius in (0.39, 0.48) for turn in sides)
    return (*container(on, fill), *(Line(wave, INK, _PEN) for wave in waves))


@cache
def pencil() -> tuple[Shape, ...]:
    body = ((0.1, 0.9), (0.18, 0.62), (0.72, 0.08), (0.92, 0.28), (0.38, 0.82))
    point = ((0.1, 0.9), (0.13, 0.78), (0.22, 0.87))
    return (Line(body, INK, 0.05, WHITE), segment(0.18, 0.62, 0.38, 0.82, INK, 0.04), Line(point, INK, 0.03, INK))


@cache
def tub() -> tuple[Shape, ...]:
    """For beads that have left the machine."""
    return (
        Line(((0.1, 0.45), (0.9, 0.45), (0.8, 0.92), (0.2, 0.92)), INK, _PEN, WHITE),
        *(segment(x, 0.56, 0.5 + (x - 0.5) * 0.85, 0.82, INK, _PEN * 0.7) for x in (0.32, 0.5, 0.68)),
        Rect(0.04, 0.38, 0.92, 0.09, WHITE, INK, _PEN, 0.04),
    )


@cache
def laptop() -> tuple[Shape, ...]:
    curve = ((0.24, 0.6), (0.36, 0.42), (0.52, 0.35), (0.76, 0.32))
    keys = ((0.15, 0.7), (0.85, 0.7), (0.98, 0.86), (0.02, 0.86))
    return (Rect(0.15, 0.2, 0.7, 0.5, WHITE, INK, _PEN, 0.03), Line(curve, INK, _PEN), Line(keys, INK, _PEN, WHITE))


@cache
def child(look: int = 0, shirt: str = WHITE, eating: bool = False) -> tuple[Shape, ...]:
    """Head and shoulders. `look` picks one of four heads of hair."""
    pen, fringe = 0.028, arc(0.5, 0.38, 0.28, 195, 345)
    behind: tuple[list[Shape], ...] = (
        [],
        [Circle(x, 0.2, 0.11, INK) for x in (0.2, 0.8)],
        [Circle(x, y, 0.095, INK) for x, y in arc(0.5, 0.36, 0.27, 170, 370)[::2]],
        [Line((*arc(0.5, 0.38, 0.32, 180, 360), (0.84, 0.68), (0.16, 0.68)), INK, pen, INK)],
    )
    parting = (((0.6, 0.22), (0.42, 0.28)), ((0.5, 0.19),), ((0.5, 0.22),), ((0.38, 0.2),))
    mouth: Shape = Line(arc(0.5, 0.43, 0.13, 30, 150), INK, pen)
    return (
        *behind[look % 4],
        Line(arc(0.5, 0.98, 0.34, 180, 360), INK, pen, shirt),
        Circle(0.5, 0.38, 0.28, WHITE, INK, pen),
        Line((*fringe, *parting[look % 4]), INK, pen, INK),
        *(Circle(x, 0.38, 0.03, INK) for x in (0.4, 0.6)),
        Line(arc(0.5, 0.47, 0.125, 0, 180), INK, pen, INK) if eating else mouth,
    )


@cache
def flag() -> tuple[Shape, ...]:
    """A chequered flag, for the end of a game."""
    squares = (Rect(0.2 + n % 4 * 0.18, 0.08 + n // 4 * 0.18, 0.18, 0.18, INK) for n in (0, 2, 5, 7, 8, 10))
    return (Rect(0.2, 0.08, 0.72, 0.54, WHITE, INK, 0.05), *squares, segment(0.18, 0.06, 0.18, 0.97, INK, 0.08))


@cache
def target() -> tuple[Shape, ...]:
    """For a challenge."""
    return (*(Circle(0.5, 0.5, radius, WHITE, INK, 0.06) for radius in (0.45, 0.28)), Circle(0.5, 0.5, 0.11, INK))


@cache
def bars() -> tuple[Shape, ...]:
    """A score strip, filled in for a loss and then a win."""
    boxes = (
        Rect(0.12 + across * 0.42, 0.04 + down * 0.52, 0.34, 0.4, INK if across != down else WHITE, INK, _PEN)
        for across in (0, 1)
        for down in (0, 1)
    )
    return (*boxes, segment(0, 0.5, 1, 0.5, INK, _PEN))
