"""The pack's own look: the machine as a character, the player, dice, pawns, and an icon for each thing to do.

Each picture fills a square one unit wide; `placed` sets it on a page. All are line art, to photocopy well.
"""

import math
from collections.abc import Sequence
from functools import cache
from typing import Literal

from kitgen.canvas.shapes import INK, WHITE, Circle, Group, Line, Point, Rect, Shape, segment

#: For teachers' pages and slides. White text can be read on both, and both copy as dark grey.
ACCENT, WARM = "#0b6477", "#b8480f"
PALE = "#e6f2f4"

Mood = Literal["happy", "thinking", "oops"]
_PEN = 0.05
_PIPS = {1: "5", 2: "37", 3: "357", 4: "1379", 5: "13579", 6: "134679"}  # Places on a 3×3 grid, in reading order.


def placed(picture: Sequence[Shape], x: float, y: float, size: float) -> Group:
    """A picture scaled to `size`, with its top left corner at the point."""
    return Group(x, y, picture, size)


def arc(x: float, y: float, radius: float, start: float, end: float) -> tuple[Point, ...]:
    """Degrees go clockwise from the right."""
    angles = (math.radians(start + (end - start) * step / 12) for step in range(13))
    return tuple((x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles)


def arrow(start: Point, tip: Point, pen: float, colour: str = INK, head: float = 3) -> list[Shape]:
    """An arrow whose head is `head` times as long as the pen is wide."""
    length = math.dist(start, tip)
    across, down = ((end - begin) / length * pen * head for begin, end in zip(start, tip, strict=True))
    x, y = tip[0] - across, tip[1] - down
    corners = (tip, (x - down * 0.6, y + across * 0.6), (x + down * 0.6, y - across * 0.6))
    return [Line((start, (x, y)), colour, pen), Line(corners, colour, pen * 0.3, colour)]


@cache
def machine(mood: Mood = "happy", on: str = "cup", fill: str = WHITE) -> tuple[Shape, ...]:
    """A cup or a matchbox with a face, and a bead on its aerial."""
    pen = 0.03
    body: list[Shape] = [
        Line(((0.2, 0.27), (0.8, 0.27), (0.71, 0.86), (0.29, 0.86)), INK, pen, fill),
        Rect(0.15, 0.2, 0.7, 0.09, WHITE, INK, pen, 0.045),
    ]
    if on == "matchbox":
        body = [Rect(0.25, 0.2, 0.5, 0.12, WHITE, INK, pen, 0.02), Rect(0.19, 0.29, 0.62, 0.57, fill, INK, pen, 0.04)]
    hand = 0.36 if mood == "happy" else 0.72
    limbs: list[Shape] = [segment(0.5, 0.2, 0.5, 0.1, INK, pen), Circle(0.5, 0.065, 0.05, INK)]
    for side in (-1, 1):
        limbs.append(Line(((0.5 + side * 0.24, 0.58), (0.5 + side * 0.39, 0.56), (0.5 + side * 0.44, hand)), INK, pen))
        limbs.append(Circle(0.5 + side * 0.44, hand, 0.035, WHITE, INK, pen * 0.8))
        limbs.append(
            Line(((0.5 + side * 0.1, 0.86), (0.5 + side * 0.1, 0.97), (0.5 + side * 0.2, 0.97)), INK, pen * 1.3)
        )
    gaze = (0.025, -0.03) if mood == "thinking" else (0, 0.01)
    face: list[Shape] = []
    for x in (0.39, 0.61):
        face += [Circle(x, 0.46, 0.085, WHITE, INK, pen * 0.8), Circle(x + gaze[0], 0.46 + gaze[1], 0.038, INK)]
    mouths: dict[Mood, Shape] = {
        "happy": Line(arc(0.5, 0.6, 0.13, 25, 155), INK, pen),
        "thinking": segment(0.43, 0.7, 0.58, 0.67, INK, pen),
        "oops": Circle(0.5, 0.7, 0.055, WHITE, INK, pen),
    }
    return (*limbs, *body, *face, mouths[mood])


@cache
def player() -> tuple[Shape, ...]:
    pen = 0.035
    return (
        Line(arc(0.5, 0.97, 0.33, 180, 360), INK, pen, WHITE),
        Circle(0.5, 0.38, 0.28, WHITE, INK, pen),
        Line((*arc(0.5, 0.38, 0.28, 195, 345), (0.6, 0.22), (0.42, 0.28)), INK, pen, INK),
        Circle(0.4, 0.39, 0.032, INK),
        Circle(0.6, 0.39, 0.032, INK),
        Line(arc(0.5, 0.43, 0.13, 30, 150), INK, pen),
    )


@cache
def die(face: int, ink: str = INK) -> tuple[Shape, ...]:
    pips = (divmod(int(place) - 1, 3) for place in _PIPS[face])
    return (
        Rect(0.03, 0.03, 0.94, 0.94, WHITE, ink, 0.07, 0.18),
        *(Circle(0.25 + 0.25 * column, 0.25 + 0.25 * row, 0.11, ink) for row, column in pips),
    )


@cache
def pawn(kind: str) -> tuple[Shape, ...]:
    """X is a dark piece and O a light one. Each wears its letter, by which typed positions name it."""
    fill, ink = (INK, WHITE) if kind == "X" else (WHITE, INK)
    letter: list[Shape] = [Circle(0.5, 0.7, 0.13, "", ink, 0.07)]
    if kind == "X":
        letter = [segment(0.385, 0.7 - up, 0.615, 0.7 + up, ink, 0.08) for up in (0.125, -0.125)]
    side = ((0.1, 0.34), (0.19, 0.42), (0.26, 0.56), (0.29, 0.72), (0.29, 0.85), (0.36, 0.89), (0.36, 0.97))
    body = (*((0.5 + x, y) for x, y in side), *((0.5 - x, y) for x, y in side[::-1]))
    return (Line(body, INK, _PEN, fill), Circle(0.5, 0.2, 0.175, fill, INK, _PEN), *letter)


@cache
def icon(name: Literal["find", "roll", "move", "cross out", "cut", "win", "no", "yes", "draw"]) -> tuple[Shape, ...]:
    match name:
        case "find":
            return (segment(0.62, 0.62, 0.92, 0.92, INK, 0.14), Circle(0.4, 0.4, 0.33, WHITE, INK, 0.08))
        case "roll":
            swishes = (Line(arc(0.6, 0.58, radius, 180, 250), INK, _PEN) for radius in (0.47, 0.58))
            return (*swishes, placed(die(3), 0.3, 0.28, 0.68))
        case "move":
            return (placed(pawn("X"), -0.12, 0.12, 0.76), *arrow((0.56, 0.55), (1, 0.55), 0.08))
        case "cross out":
            pencil = ((0.56, 0.52), (0.6, 0.34), (0.88, 0.02), (1, 0.13), (0.73, 0.45))
            return (
                *scribble(0.28, 0.72, 0.25),
                Line(pencil, INK, 0.05, WHITE),
                segment(0.6, 0.34, 0.73, 0.45, INK, 0.04),
            )
        case "cut":
            blades = (segment(0.3, 0.5 - up * 0.17, 0.97, 0.5 + up * 0.27, INK, 0.08) for up in (1, -1))
            return (*blades, *(Circle(0.18, 0.5 + up * 0.23, 0.14, WHITE, INK, 0.07) for up in (1, -1)))
        case "win":
            radii = ((math.radians(36 * n - 90), 0.21 if n % 2 else 0.5) for n in range(10))
            return (Line(tuple((0.5 + r * math.cos(a), 0.54 + r * math.sin(a)) for a, r in radii), INK, _PEN, WHITE),)
        case "no":
            return (Circle(0.5, 0.5, 0.43, WHITE, INK, 0.13), segment(0.2, 0.2, 0.8, 0.8, INK, 0.13))
        case "yes":
            return (Line(((0.1, 0.55), (0.38, 0.85), (0.92, 0.15)), INK, 0.15),)
        case "draw":
            cup = Line(((0.14, 0.42), (0.86, 0.42), (0.74, 0.97), (0.26, 0.97)), INK, _PEN, WHITE)
            return (cup, Circle(0.5, 0.14, 0.11, INK), *(segment(x, 0.3, x, 0.36, INK, 0.04) for x in (0.42, 0.58)))


def scribble(x: float, y: float, reach: float) -> list[Shape]:
    """A pencil's crossing-out. It zigzags, so that it can't be taken for an X."""
    corners = ((-1, -0.3), (-0.3, -1), (-0.9, 0.6), (0.6, -0.9), (-0.3, 1), (1, -0.2), (0.5, 0.9))
    points = tuple((x + across * reach, y + down * reach) for across, down in corners)
    return [Line(points, WHITE, reach * 0.32), Line(points, INK, reach * 0.17)]
