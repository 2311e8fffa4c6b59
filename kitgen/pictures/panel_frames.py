"""Panels in their frames, on paper. Those for the end of a game look different from those for a turn."""

from collections.abc import Sequence

from kitgen.canvas.shapes import INK, WHITE, Circle, Group, Rect, Shape, Text
from kitgen.canvas.type import centred, lines_of_text, size_to_fit
from kitgen.pictures.characters import ACCENT, WARM, placed
from kitgen.pictures.panels import HEIGHT, Panel
from kitgen.pictures.props import flag

GAP = 2.5


def _frame(width: float, height: float, is_ending: bool, mono: bool) -> Rect:
    colour, pen = INK if mono else WARM if is_ending else ACCENT, 1.1 if is_ending else 0.5
    return Rect(pen / 2, pen / 2, width - pen, height - pen, "", colour, pen, 4)


def framed(panel: Panel, step: int, width: float, height: float, size: float, mono: bool) -> list[Shape]:
    """Its title, picture and words, under its step's number; or for step 0, the end of a game, under a flag."""
    frame = _frame(width, height, not step, mono)
    words, tall = lines_of_text(panel.words, width / 2, 0, width - 5, size, anchor="middle")
    top, bottom = size * 2.5, height - max(tall, size * 2.4) - 2
    scale = min((width - 5) / panel.width, (bottom - top - 0.8) / HEIGHT)
    badge: list[Shape] = [placed(flag(), size * 0.6, size * 0.5, size * 1.9)]
    if step:
        x, y = size * 1.55, size * 1.35
        badge = [Circle(x, y, size * 0.9, frame.stroke), centred(x, y, str(step), size * 1.25, True, WHITE)]
    title = size_to_fit(panel.title, width - size * 4.2, size * 1.55, True)
    return [
        frame,
        *badge,
        Text(size * 3, size * 1.9, panel.title, title, True, fill=frame.stroke),
        Group((width - panel.width * scale) / 2, (top + bottom - HEIGHT * scale) / 2, panel.picture, scale),
        Group(0, bottom + (height - 2 - bottom - tall) / 2, words),
    ]


def side_by_side(panels: Sequence[Panel], width: float, height: float, size: float, mono: bool) -> list[Shape]:
    """Panels with no title, each with its words under its picture, and as wide as those two need."""
    needs = [max(panel.width, len(panel.words) * size * 0.34) for panel in panels]
    shapes: list[Shape] = []
    left = 0.0
    for panel, need in zip(panels, needs, strict=True):
        wide = (width - GAP * (len(panels) - 1)) * need / sum(needs)
        words, tall = lines_of_text(panel.words, wide / 2, 0, wide - 6, size, anchor="middle")
        scale = min((wide - 6) / panel.width, (height - tall - 5) / HEIGHT)
        picture = Group(
            (wide - panel.width * scale) / 2, (height - tall - 0.5 - HEIGHT * scale) / 2, panel.picture, scale
        )
        shapes.append(Group(left, 0, [_frame(wide, height, True, mono), picture, Group(0, height - tall - 2, words)]))
        left += wide + GAP
    return shapes
