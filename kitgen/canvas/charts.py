"""Line charts that can be read from the back of a room, and in grey."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from kitgen.canvas.shapes import INK, SOFT_INK, WHITE, Circle, Group, Line, Page, Point, Shape, Text, segment, tint
from kitgen.canvas.type import centred, shortened, size_to_fit, text_width
from kitgen.languages.catalogue import number, tr

#: Okabe and Ito's colours, which people with any kind of colour vision can tell apart.
PALETTE = ("#0072b2", "#d55e00", "#009e73", "#111111", "#cc79a7", "#e69f00", "#56b4e9")
DASHES: tuple[tuple[float, ...], ...] = ((), (3, 2), (0.1, 1.8), (5, 2, 0.1, 2))
SCREEN = (338.7, 190.5)
SCREEN_DPI = 144


class Series(NamedTuple):
    """A line. Its name is written at its end, so that no key is needed."""

    name: str
    points: Sequence[Point]
    colour: str = PALETTE[0]
    dash: tuple[float, ...] = ()
    weight: float = 1
    dots: bool = False
    #: A white edge, for a line that may lie along a wider one.
    edged: bool = False


class Band(NamedTuple):
    low: Sequence[Point]
    high: Sequence[Point]
    colour: str = "#777777"


@dataclass(frozen=True)
class Chart:
    title: str
    y_label: str
    series: list[Series] = field(default_factory=list)
    bands: list[Band] = field(default_factory=list)
    x_label: str = field(default_factory=lambda: tr("Games played"))
    note: str = ""
    #: Values that the axes reach even if no point does.
    x_reach: float = 5
    y_reach: tuple[float, float] = (0, 4)
    unit: str = ""
    #: What to say when there are no points; "" leaves an empty graph to fill in by hand.
    when_empty: str = field(default_factory=lambda: tr("No games yet"))


def styled(number: int, name: str, points: Sequence[Point], dots: bool = False) -> Series:
    """The line of a chart that comes in this place, different from the others in colour and in dashes."""
    return Series(name, points, PALETTE[number % len(PALETTE)], DASHES[number % len(DASHES)], dots=dots)


def ticks(low: float, high: float, most: int) -> list[int]:
    steps = (step * 10**power for power in range(12) for step in (1, 2, 5))
    step = next(step for step in steps if math.ceil(high / step) - math.floor(low / step) <= most)
    return list(range(math.floor(low / step) * step, math.ceil(high / step) * step + 1, step))


def _spaced(heights: list[float], gap: float, top: float, bottom: float) -> list[float]:
    """Sorted heights, moved as little as keeps them `gap` apart and in range."""
    spaced: list[float] = []
    for height in heights:
        spaced.append(max(height, spaced[-1] + gap if spaced else top))
    for place in reversed(range(len(spaced))):
        spaced[place] = min(spaced[place], spaced[place + 1] - gap if spaced[place + 1 :] else bottom)
    return spaced


def _stroke(line: Series, path: tuple[Point, ...], pen: float) -> list[Shape]:
    too_pale = sum(bytes.fromhex(line.colour[1:])[:2]) > 470  # White and yellow need an edge.
    edge: list[Shape] = [Line(path, SOFT_INK, pen * 1.5)] if too_pale else []
    dash = tuple(part * pen for part in line.dash)
    if line.edged:
        edge.insert(0, Line(path, WHITE, pen * 1.3, dash=dash))
    return [*edge, Line(path, line.colour, pen, dash=dash)]


def _band_shapes(bands: Sequence[Band], at: Callable[[Point], Point], pen: float) -> list[Shape]:
    """Bands that overlap at the end share one grey, as one colour would hide another. Their edges tell them apart."""
    ends = sorted((band.low[-1][1], band.high[-1][1]) for band in bands)
    overlap = any(upper[0] < lower[1] for lower, upper in pairwise(ends))
    shapes: list[Shape] = [
        Line(tuple(map(at, [*band.low, *band.high[::-1]])), "", fill="#f0f0f0" if overlap else tint(band.colour, 0.2))
        for band in bands
    ]
    for band in bands if bands[1:] else ():
        shapes += [Line(tuple(map(at, edge)), tint(band.colour, 0.65), pen) for edge in (band.low, band.high)]
    return shapes


def tick_text(value: float, unit: str) -> str:
    return tr("{number}%", number=number(value)) if unit == "%" else f"{number(value)}{unit}".replace("-", "−")


def chart_shapes(chart: Chart, width: float, height: float, size: float) -> list[Shape]:
    """A chart in a space, with text of this size."""
    series = [line for line in chart.series if line.points]
    points = [p for line in series for p in line.points] + [p for b in chart.bands for p in (*b.low, *b.high)]
    values = [*chart.y_reach, *(y for _, y in points)]
    top, bottom = size * (3.6 if chart.note else 2.6), height - size * 3.1
    rows = max(2, min(6 if chart.when_empty else 15, int((bottom - top) / size / 1.5)))
    y_ticks = ticks(min(values), max(values), rows)
    lowest: float = y_ticks[0]
    if lowest < 0 and min(values) > lowest / 4 and y_ticks[1] == 0:  # A slight dip below 0 needs no row of its own.
        lowest, y_ticks = min(values), y_ticks[1:]
    y_texts = [tick_text(tick, chart.unit) for tick in y_ticks]
    named = sorted((line for line in series if line.name), key=lambda line: -line.points[-1][1])
    tall = max((line.name.count("\n") + 1 for line in named), default=1)
    lines_each = 1.1 if tall == 1 else 1.1 * tall + 0.6  # Names of several lines need a gap between them.
    name_size = min(size if tall == 1 else size * 0.8, (bottom - top + size) / max(1, len(named) * lines_each))
    fitting = [size_to_fit(part, width * 0.25, size, True) for line in named for part in line.name.split("\n")]
    name_size = min(name_size, max(size * 0.7, min(fitting, default=size)))
    names = [[shortened(part, width * 0.25, name_size, True) for part in line.name.split("\n")] for line in named]
    left = size * 2 + max(text_width(text, size) for text in y_texts)
    right = width - max((size * 3.6 + text_width(p, name_size, True) for name in names for p in name), default=size * 2)
    last = max([chart.x_reach, *(x for x, _ in points)])
    columns = int((right - left) / (text_width(number(last), size) + size * 1.3))
    x_ticks = [tick for tick in ticks(0, last, max(2, min(10, columns))) if tick <= last]

    def at(point: Point) -> Point:
        share = (point[1] - lowest) / (y_ticks[-1] - lowest)
        return left + (right - left) * point[0] / last, bottom - (bottom - top) * share

    shapes: list[Shape] = [
        Text(0, size * 1.2, chart.title, size_to_fit(chart.title, width, size * 1.25, True), True),
        Text(0, size * 2.45, chart.note, size_to_fit(chart.note, width, size * 0.8), fill=SOFT_INK),
        Text((left + right) / 2, height - size * 0.4, chart.x_label, size, anchor="middle"),
    ]
    label_size = size_to_fit(chart.y_label, bottom - top + 2 * size, size)
    shapes.append(Text(size * 0.85, (top + bottom) / 2, chart.y_label, label_size, anchor="middle", upwards=True))
    shapes += _band_shapes(chart.bands, at, size * 0.07)
    for tick, text in zip(y_ticks, y_texts, strict=True):
        y = at((0, tick))[1]
        shapes.append(segment(left, y, right, y, "#c4c4c4" if tick else INK, size * (0.035 if tick else 0.07)))
        shapes.append(Text(left - size * 0.4, y + size * 0.36, text, size, anchor="end"))
    for tick in () if chart.when_empty else range(1, int(last) + 1):
        shapes.append(segment(at((tick, 0))[0], top, at((tick, 0))[0], bottom, "#c4c4c4", size * 0.035))
    for tick in x_ticks:
        x = at((tick, 0))[0]
        shapes += [segment(x, bottom, x, bottom + size * 0.3, INK, size * 0.06)]
        shapes += [Text(x, bottom + size * 1.35, number(tick), size, anchor="middle")]
    shapes.append(segment(left, top, left, bottom, INK, size * 0.07))
    for line in series:
        pen, path = size * 0.2 * line.weight, tuple(map(at, line.points))
        shapes += _stroke(line, path, pen)
        shapes += [Circle(*point, pen * 1.25, line.colour) for point in (path if line.dots else path[-1:])]
    ends = [at(line.points[-1]) for line in named]
    heights = _spaced([y for _, y in ends], name_size * lines_each, top - size * 0.3, bottom + size * 0.3)
    for line, name, end, y in zip(named, names, ends, heights, strict=True):
        # Lines can end on the same point, so each name has a sample of its own beside it.
        if end[0] > right - size:  # From further left, a pointer would look like more of the line.
            shapes.append(Line((end, (right + size * 0.9, y)), "#999999", size * 0.04))
        shapes += _stroke(line, ((right + size * 1.1, y), (right + size * 2.9, y)), size * 0.2 * line.weight)
        for place, part in enumerate(name):
            shapes.append(
                Text(right + size * 3.3, y + name_size * (0.91 + 1.1 * place - 0.55 * len(name)), part, name_size, True)
            )
    if not points:
        words = chart.when_empty
        shapes.append(
            centred(
                (left + right) / 2,
                top + (bottom - top) * 0.38,
                words,
                size_to_fit(words, right - left - 2 * size, size),
            )
        )
    return shapes


def chart_page(charts: Sequence[Chart], title: str) -> Page:
    """Up to four charts on a page the shape of a projector's screen."""
    (width, height), margin, top = SCREEN, 8, 20
    columns, rows = 2 if charts[1:] else 1, max(1, math.ceil(len(charts) / 2))
    across, down = (width - margin) / columns, (height - top) / rows
    size = {1: 7.5, 2: 5.2}.get(len(charts), 4.6)
    shapes: list[Shape] = [Text(margin, 13, title, size_to_fit(title, width - 2 * margin, 8, True), True)]
    for place, chart in enumerate(charts):
        drawn = chart_shapes(chart, across - margin, down - 4, size)
        shapes.append(Group(margin + place % columns * across, top + place // columns * down, drawn))
    return Page(width, height, shapes)
