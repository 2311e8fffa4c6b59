"""Graphs of what simulations expect."""

import re
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

import numpy as np

from kitgen.canvas.charts import PALETTE, Band, Chart, chart_page, styled
from kitgen.canvas.dot_charts import Dot, DotChart, dot_page
from kitgen.canvas.figure import Figure
from kitgen.canvas.render import format_of
from kitgen.canvas.shapes import Page
from kitgen.canvas.typefaces import FontChoice, Typefaces
from kitgen.errors import KitgenError
from kitgen.languages.catalogue import all_of, tr, tr_count, tr_later
from kitgen.learning.state import POINTS
from kitgen.simulator.forecast import Forecast
from kitgen.simulator.naming import name_parts
from kitgen.simulator.tables import Ints

SCORE_NOTE = tr_later("Up 3 when it wins, up 1 for a draw, down 1 when it loses")
# Past these, curves and their names can't be told apart.
_MOST_CURVES, _MOST_NAME_LINES = 8, 18
_MOST_IN_A_TITLE = 4
_LETTERS_IN_A_NAME_LINE = 18


def band(moments: Sequence[int], values: Ints, colour: str = "#777777") -> Band:
    """From the 10th to the 90th percentile. `values` is moment, machine."""
    low, high = (list(zip(moments, edge.tolist(), strict=True)) for edge in np.quantile(values, [0.1, 0.9], axis=1))
    return Band(low, high, colour)


def graph_forecasts(
    forecasts: Forecast | Sequence[Forecast], path: str | Path | None = None, *, font: FontChoice = None
) -> Figure:
    """Learning curves, each named by what sets it apart, with the band that holds 8 runs in 10.

    More than eight forecasts get a row each instead, with their results and 95% intervals. The figure is also
    written to `path`, if one is given, as PNG, SVG or PDF. `font` supplies letters that ours lacks.
    """
    if path is not None:
        format_of(Path(path))
    if not (forecasts := [forecasts] if isinstance(forecasts, Forecast) else list(forecasts)):
        raise KitgenError("There are no forecasts to draw.")
    in_use = Typefaces(font).in_use if font else nullcontext
    with in_use():
        figure = Figure(_page(forecasts, title := _title(forecasts)), title, in_use)
    if path is not None:
        figure.save(path)
    return figure


def _page(forecasts: Sequence[Forecast], title: str) -> Page:
    names = name_parts(forecasts)
    lines = [[line for part in name for line in _name_lines(part)] for name in names]
    if len(forecasts) > _MOST_CURVES or sum(map(len, lines)) > _MOST_NAME_LINES:
        note = "A dot is the mean. A bar is its 95% confidence interval, where that is wider than the dot"
        return dot_page(["; ".join(name) for name in names], _dot_charts(forecasts), title, note)
    return chart_page(_curves(forecasts, ["\n".join(name) for name in lines] if lines[1:] else [""]), title)


def _name_lines(part: str) -> list[str]:
    """A long name goes on over more lines, as a function's or a file's may differ from the others only at its end."""
    lines = [""]
    for piece in re.split(r"(?<=[ _])|(?<=[a-z]-)", part):
        if lines[-1] and len((lines[-1] + piece).rstrip()) > _LETTERS_IN_A_NAME_LINE:
            lines.append("")
        lines[-1] += piece
    return [line.rstrip() for line in lines]


def _title(forecasts: Sequence[Forecast]) -> str:
    def some_of(names: list[str]) -> str:
        each = list(dict.fromkeys(names))
        return all_of(each) if len(each) <= _MOST_IN_A_TITLE else ", ".join([*each[:_MOST_IN_A_TITLE], "…"])

    runs = min(forecast.runs for forecast in forecasts)
    gaps = {"kits": some_of([f.kit.name for f in forecasts]), "opponents": some_of([f.opponent for f in forecasts])}
    if all(forecast.cards for forecast in forecasts):
        return tr_count(
            "Simulated: {kits} against {opponents} with challenge cards, {count} run",
            "Simulated: {kits} against {opponents} with challenge cards, {count} runs",
            runs,
            **gaps,
        )
    return tr_count(
        "Simulated: {kits} against {opponents}, {count} run",
        "Simulated: {kits} against {opponents}, {count} runs",
        runs,
        **gaps,
    )


def _curves(forecasts: Sequence[Forecast], names: Sequence[str]) -> list[Chart]:
    def chart(title: str, label: str, weights: tuple[int, ...], note: str) -> Chart:
        lines, bands = [], []
        for number, (name, forecast) in enumerate(zip(names, forecasts, strict=True)):
            values = (forecast.history * np.array(weights)[:, None]).sum(axis=1)
            lines.append(styled(number, name, list(zip(forecast.moments, values.mean(axis=1).tolist(), strict=True))))
            bands.append(band(forecast.moments, values, PALETTE[number % len(PALETTE)]))
        return Chart(title, label, lines, bands, note=note)

    note = tr("The line is the average; 8 runs in 10 are in its band")
    losses = chart(tr("How often has the machine lost?"), tr("Games lost so far"), (0, 0, 1), note)
    if not all(forecast.pooled for forecast in forecasts):
        return [losses, chart(tr("The machine's running score"), tr("Score"), POINTS, tr(SCORE_NOTE))]
    lines = [
        styled(number, name, [(games, 100 * share) for games, share in zip(f.moments, f.pooled, strict=True)])
        for number, (name, f) in enumerate(zip(names, forecasts, strict=True))
    ]
    title, label = tr("Is the pooled machine unbeatable?"), tr("Share of lessons")
    return [losses, Chart(title, label, lines, x_label=tr("Games each"), y_reach=(0, 100), unit="%")]


def _dot_charts(forecasts: Sequence[Forecast]) -> list[DotChart]:
    def chart(title: str, key: str, unit: str = "") -> DotChart:
        dots, scale = [], 100 if unit else 1
        for one in forecasts:
            value = (one.mean | one.shares)[key]
            low, high = one.intervals[key] or (value, value)
            dots.append(Dot(scale * value, scale * low, scale * high))
        return DotChart(title, dots, unit)

    games = {forecast.games for forecast in forecasts}
    out_of = f", of {min(games):,}" if len(games) == 1 else ""
    good = "won" if any(forecast.mean["won"] for forecast in forecasts) else "drawn"
    charts = [chart(f"Games {result}{out_of}", result) for result in (good, "lost")]
    if all(forecast.pooled for forecast in forecasts):
        return [*charts, chart("Pool unbeatable", "pooled_unbeatable", "%")]
    shares = {"unbeatable": "Unbeatable", "died": "Died"}
    return charts + [chart(title, key, "%") for key, title in shares.items() if any(f.shares[key] for f in forecasts)]
