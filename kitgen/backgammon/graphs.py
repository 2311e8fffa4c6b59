"""Charts of a model's training and of a sweep."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from kitgen.backgammon.sweeping import Trial
from kitgen.backgammon.training import Result
from kitgen.drawing.charts import PALETTE, SCREEN, SCREEN_DPI, Band, Chart, Series, chart_page
from kitgen.drawing.render import save_pages
from kitgen.drawing.shapes import INK, RULE, SOFT_INK, Page, Rect, Shape, Text, segment
from kitgen.drawing.type import size_to_fit, text_width


def graph_training(results: Mapping[int, Result], path: Path, title: str) -> None:
    """`results` are tests against a random player, by the number of training games before each."""
    low, high = ([(games, 100 * result.interval[end]) for games, result in results.items()] for end in (0, 1))
    chart = Chart(
        "How often does it beat a random player?",
        "Games won",
        [Series("", [(games, 100 * result.share) for games, result in results.items()], dots=True)],
        [Band(low, high, PALETTE[0])],
        x_label="Training games",
        note="Simulated games; the band is a 95% interval",
        y_reach=(0, 100),
        unit="%",
    )
    save_pages([chart_page([chart], title)], path, title, SCREEN_DPI)


def graph_sweep(trials: Sequence[Trial], path: Path, title: str) -> None:
    width, top = SCREEN[0], 30
    step = max(7, min(22, 140 / len(trials)))
    bottom, size = top + step * len(trials), min(6, step * 0.6)
    names = [f"{trial.features}, threshold {trial.threshold:g}, rate {trial.rate:g}" for trial in trials]
    name_size = min(size_to_fit(name, width * 0.45, size) for name in names)
    left = 12 + max(text_width(name, name_size) for name in names)
    length = width - left - 32
    shapes: list[Shape] = [
        Text(8, 13, title, size_to_fit(title, width - 16, 8, True), True),
        Text(8, 22, "Simulated games won against a random player, with 95% intervals", 5.5, fill=SOFT_INK),
    ]
    for tick in range(0, 101, 25):
        x = left + length * tick / 100
        shapes += [segment(x, top, x, bottom, RULE), Text(x, bottom + 7, f"{tick}%", 5.5, anchor="middle")]
    for place, (name, (*_, result)) in enumerate(zip(names, trials, strict=True)):
        y, (low, high) = top + (place + 0.5) * step, (left + length * end for end in result.interval)
        shapes += [
            Text(left - 3, y + name_size * 0.36, name, name_size, anchor="end"),
            Rect(left, y - step * 0.33, length * result.share, step * 0.66, PALETTE[-1]),
            segment(low, y, high, y, INK, 0.8),
            Text(high + 2, y + size * 0.36, f"{result.share:.1%}", size, True),
        ]
    save_pages([Page(width, bottom + 14, shapes)], path, title, SCREEN_DPI)
