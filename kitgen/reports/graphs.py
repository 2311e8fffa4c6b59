"""Graphs of what a machine or a class has done."""

from collections.abc import Sequence
from functools import cached_property, partial
from itertools import accumulate
from pathlib import Path
from typing import overload

from kitgen.base.text import sentence
from kitgen.canvas.bar_charts import bar_chart_shapes
from kitgen.canvas.charts import DASHES, SCREEN, Chart, Series, chart_page, styled
from kitgen.canvas.figure import Figure
from kitgen.canvas.render import format_of
from kitgen.canvas.shapes import INK, Group, Page, Point
from kitgen.canvas.typefaces import FontChoice
from kitgen.errors import KitgenError, unknown
from kitgen.languages.catalogue import colour_word, tr
from kitgen.languages.load import LanguageChoice
from kitgen.learning.odds import Odds
from kitgen.learning.state import MachineState
from kitgen.logbook.history import History
from kitgen.logbook.machine import Class, Machine
from kitgen.logbook.summary import training_note
from kitgen.pictures.boards import Artist
from kitgen.pictures.colour_key import colour_key
from kitgen.pictures.edition import Edition
from kitgen.pictures.tree import tree_shapes
from kitgen.reports.days import chart_by_day
from kitgen.reports.forecast_graphs import SCORE_NOTE, band
from kitgen.reports.forecast_graphs import graph_forecasts as graph_forecasts
from kitgen.simulator.run import simulate

CHARTS = ("results", "score", "odds", "first-box", "teams")
TREE = "tree"
_MOST_NAMED_TEAMS = 16
_MOST_POINTS = 400
_BAND_GAMES = 100_000


def _running(steps: Sequence[float]) -> list[Point]:
    """A running total from game 0, thinned out for a long record."""
    totals = list(enumerate(accumulate(steps, initial=0.0)))
    return [*totals[: -1 : 1 + len(totals) // _MOST_POINTS], totals[-1]] if steps else []


def _nested(lines: list[Series]) -> list[Series]:
    """Each is narrower than the one under it, so that all show where they coincide, as eat-last's do at 0 and 1."""
    narrower = max(0.5, 0.2 ** (1 / max(1, len(lines) - 1)))
    widest = max(1.5, 0.7 / narrower ** (len(lines) - 1))
    return [
        line._replace(weight=widest * narrower**place, dash=DASHES[place % len(DASHES)], edged=place > 0)
        for place, line in enumerate(lines)
    ]


class Graphs:
    """The charts of one machine or class."""

    def __init__(self, target: Machine | Class) -> None:
        self.target, self.kit, self.history = target, target.state.kit_in_force, History(target)
        self._is_class = isinstance(target, Class)

    def usual(self) -> list[Chart]:
        names = ("teams", "results", "odds", "first-box") if self._is_class else CHARTS[:4]
        return [self.chart(name) for name in names]

    def chart(self, name: str) -> Chart:
        if name not in CHARTS:
            raise unknown("chart", name, (*CHARTS, TREE))
        return (self._results, self._score, self._odds, self._first_box, self._teams)[CHARTS.index(name)]()

    def _results(self) -> Chart:
        names = (tr("Machine"), tr("Draws") if self.kit.can_draw else "", tr("Humans"))
        shown = [(place, name) for place, name in ((0, names[0]), (2, names[2]), (1, names[1])) if name]
        few = self.history.rounds <= 30
        if self._is_class and len(self.target.machines) > 1 and self.history.rounds <= 60:
            lines = [
                styled(
                    style,
                    name,
                    [(n, 100 * counts[place] / sum(counts)) for n, counts in enumerate(self.history.by_game, 1)],
                    few,
                )
                for style, (place, name) in enumerate(shown)
            ]
            return Chart(
                tr("Who won each game?"), tr("Share of teams"), lines, x_label=tr("Game"), y_reach=(0, 100), unit="%"
            )
        lines = [
            styled(style, name, _running([counts[place] for counts in self.history.by_game]), few)
            for style, (place, name) in enumerate(shown)
        ]
        return Chart(tr("Who is winning?"), tr("Games won so far"), lines)

    def _score(self) -> Chart:
        steps = self.history.points
        title = tr("The machines' average running score") if self._is_class else tr("The machine's running score")
        return Chart(title, tr("Score"), [Series("", _running(steps), dots=len(steps) <= 30)], note=tr(SCORE_NOTE))

    @cached_property
    def _known(self) -> list[tuple[int, MachineState]]:
        return self.history.states() if self.history.games or self.history.own else []

    @property
    def _when_unknown(self) -> str:
        return tr("Results alone don't show this") if self.history.games else tr("No games yet")

    def _odds(self) -> Chart:
        odds = [(games, Odds(state)) for games, state in self._known]
        lines = [
            styled(0, tr("Random\nplayer"), [(games, 100 * chances.random) for games, chances in odds]),
            styled(1, tr("Best\nplayer"), [(games, 100 * chances.worst) for games, chances in odds]),
        ]
        title = tr("How likely is the machine to lose?")
        if self._is_class:
            title = tr("How likely is the pooled machine to lose?")
        note = tr("The last step is what the whole class added") if self.history.own else ""
        if odds and odds[-1][1].unbeatable:
            note = self._unbeatable_note(odds)
        return Chart(
            title, tr("Chance of losing"), lines, y_reach=(0, 100), unit="%", note=note, when_empty=self._when_unknown
        )

    def _unbeatable_note(self, odds: list[tuple[int, Odds]]) -> str:
        by_games_alone = odds[:-1] if self.history.own else odds
        if not by_games_alone[-1][1].unbeatable:
            return tr("Unbeatable, with the whole class's help")
        return tr("Unbeatable by game {number}", number=next(games for games, chances in odds if chances.unbeatable))

    def _first_box(self) -> Chart:
        kit, box = self.kit, self.kit.boxes[0]
        lines = [
            Series(
                colour_word(name),
                [(games, state.counts(box)[slot]) for games, state in self._known],
                kit.colours[name].hex,
            )
            for slot, name in enumerate(box.colours)
        ]
        title = tr("What is in {box} {id}?", **kit.words.gaps, id=box.id)
        if self._is_class:
            title = tr("What is in the pooled {box} {id}?", **kit.words.gaps, id=box.id)
        lines = _nested(lines) if kit.rule.last_only else lines
        return Chart(title, sentence(kit.words.gaps["beads"]), lines, y_reach=(0, 2), when_empty=self._when_unknown)

    def _teams(self) -> Chart:
        results, rounds = self.history.results, self.history.rounds
        few = len(results) <= _MOST_NAMED_TEAMS
        losses = {name: _running([winner == "human" for winner in winners]) for name, winners in results.items()}
        lines = [
            styled(n, name, points)._replace(weight=1 if len(results) < 7 else 0.6)
            if few
            else Series("", points, "#7fa9c9", weight=0.25)
            for n, (name, points) in enumerate(losses.items())
        ]
        if not few:
            lines.append(
                Series(tr("Average"), _running([counts[-1] / sum(counts) for counts in self.history.by_game]), INK)
            )
        title, label = tr("How often has each machine lost?"), tr("Games lost so far")
        if not rounds:
            return Chart(title, label)
        expected = simulate(self.kit, "random", games=rounds, runs=max(20, min(500, _BAND_GAMES // rounds)))
        note = tr("Grey: where 8 in 10 simulated machines are, against random players")
        if self.kit.rule != self.target.kit.rule:
            note = tr("Grey: where 8 in 10 simulated machines are, against random players, by the present rule")
        return Chart(title, label, lines, [band(expected.moments, expected.history[:, -1])], note=note)


def _tree_page(state: MachineState, title: str) -> Page:
    (width, height), page = SCREEN, chart_page([], title if state.tracked else tr("{title} (approximate)", title=title))
    artist = Artist(state.kit)
    key = colour_key(artist, width - 16, 4.2)
    page.shapes.append(Group(8, 20, tree_shapes(state, artist, width - 16, height - 26 - key.height)))
    page.shapes.append(Group((width - key.width) / 2, height - 5 - key.height, key.shapes))
    return page


@overload
def graph(
    target: Machine | Class,
    path: None = None,
    chart: str | None = None,
    *,
    by_day: bool = False,
    language: LanguageChoice = None,
    font: FontChoice = None,
) -> Figure: ...
@overload
def graph(
    target: Machine | Class,
    path: str | Path,
    chart: str | None = None,
    *,
    by_day: bool = False,
    language: LanguageChoice = None,
    font: FontChoice = None,
) -> list[str]: ...
def graph(
    target: Machine | Class,
    path: str | Path | None = None,
    chart: str | None = None,
    *,
    by_day: bool = False,
    language: LanguageChoice = None,
    font: FontChoice = None,
) -> Figure | list[str]:
    """Draw four charts of a machine or a class, or the one named: results, score, odds, first-box, teams or tree.

    `by_day` draws its days side by side. With no `path`, returns the figure. With one, writes PNG, SVG or PDF, and
    returns any notes on the language and the fonts.
    """
    if not isinstance(target, Machine | Class):
        raise KitgenError("`graph` draws a logbook's machine or class. For a simulation, use `graph_forecasts`.")
    if chart and by_day:
        raise KitgenError("--by-day is a chart of its own, so leave out --chart.")
    if path is not None:
        format_of(Path(path))
    with (edition := Edition(language, font)).in_use(target.kit):
        graphs = Graphs(target)
        title = graphs.history.title
        heading = f"{title}. {note}" if (note := training_note(graphs.history.training_games)) else title
        if by_day:
            page, days = chart_page([], heading), chart_by_day(graphs.history, target.kit.can_draw)
            page.shapes.append(Group(8, 20, bar_chart_shapes(days, page.width - 16, page.height - 26, 7.5)))
        elif chart == TREE:
            page = _tree_page(target.state, heading)
        else:
            page = chart_page([graphs.chart(chart)] if chart else graphs.usual(), heading)
    figure = Figure(page, title, partial(edition.in_use, target.kit))
    if path is None:
        return figure
    figure.save(path)
    return edition.notes(target.kit)
