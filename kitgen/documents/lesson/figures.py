"""The pictures, lists and tables that a lesson's text can ask for, at any size."""

import random
from collections.abc import Callable, Sequence
from functools import cached_property, partial, reduce
from itertools import islice
from typing import NamedTuple

from kitgen.canvas.charts import Chart, chart_shapes, styled
from kitgen.canvas.shapes import RULE, SOFT_INK, Group, Rect, Shape, segment
from kitgen.canvas.type import centred, size_to_fit
from kitgen.documents.challenge_cards import challenge_pictures
from kitgen.documents.class_set import class_set_pages
from kitgen.documents.how_to_play import machine_steps
from kitgen.documents.lesson.facts import Facts
from kitgen.documents.lesson.forecasts import Table, class_forecast, machine_forecast, small_groups
from kitgen.documents.setup import rules_of_play
from kitgen.kits.kit import Box
from kitgen.languages.catalogue import tr, tr_count
from kitgen.learning.cards import mixed_boxes
from kitgen.learning.examples import losing_colours
from kitgen.learning.odds import Odds
from kitgen.learning.opponents import Opponent, simulated_games
from kitgen.learning.state import MachineState
from kitgen.learning.steps import rule_in_words
from kitgen.pictures.boards import Artist, grid
from kitgen.pictures.characters import PALE, Mood, machine, placed
from kitgen.pictures.pupil_boards import PupilArtist
from kitgen.pictures.storyboards import (
    Frame,
    Picture,
    Step,
    ending_frames,
    game_frames,
    has_rule_pictures,
    move_frames,
)
from kitgen.pictures.tree import tree_shapes
from kitgen.simulator.deal import deal
from kitgen.simulator.run import simulate

_LINE = 9.5
_MOST_BLIND = 4


class Steps(NamedTuple):
    steps: list[Step]


class Frames(NamedTuple):
    frames: list[Frame]


class Pictures(NamedTuple):
    """Pictures one under another. A page may end between any two."""

    rows: list[Picture]


#: What a figure comes to. A plain list holds sentences, which are shown as bullet points.
Content = list[str] | Table | Steps | Frames | Pictures


class Space(NamedTuple):
    """The room for a figure in mm: its width, its text's size, and how high a board or a chart may be."""

    width: float
    size: float
    board: float
    chart: float


class Figures:
    def __init__(self, facts: Facts) -> None:
        self._facts, self._job, self._kit, self._artist = facts, facts.job, facts.kit, facts.job.artist
        self.pupils = PupilArtist(facts.kit, facts.job.options.mono)
        self._on_paper = facts.conditions["paper"]
        self._with_dice = self._on_paper and self.pupils.has_pawns
        # Boards spread evenly through the kit, so that the questions grow harder.
        boxes = mixed_boxes(self._kit) or list(self._kit.boxes)
        self._puzzles = list(dict.fromkeys(boxes[n * len(boxes) // 4] for n in range(4)))
        others = [box for box in self._kit.boxes if box not in self._puzzles and len(box.moves) > 1] or boxes
        self._to_complete = list(dict.fromkeys(others[n * len(others) // 4] for n in range(4)))

    @cached_property
    def by_name(self) -> dict[str, Callable[[Space], Content]]:
        kit, pupils, pictured = self._kit, self.pupils, has_rule_pictures(self._kit)
        on = kit.recipe.on
        return {
            "rules": lambda _: rules_of_play(kit),
            "learning rule": lambda _: rule_in_words(kit, kit.rule),
            "class forecast": lambda _: class_forecast(kit, self._job.pairs),
            "machine forecast": lambda _: machine_forecast(kit),
            "small groups": lambda _: small_groups(kit),
            "bare boards": lambda space: self._boards(
                space, self._to_complete, lambda box: pupils.position(box.position)
            ),
            "bare boards answers": lambda space: self._boards(space, self._to_complete, self._label, self._count_moves),
            "mistakes": lambda space: self._boards(space, self._puzzles, self._label, lambda box: box.id),
            "mistakes answers": lambda space: self._struck(space, self._puzzles),
            "losing moves": self._key,
            "blind spots": self._blind_spots,
            "blank boards": self._blank_boards,
            "mirror answers": self._mirror_answers,
            "line": _line,
            "move pictures": lambda _: Frames(move_frames(pupils)) if pictured else rules_of_play(kit),
            "winning pictures": lambda _: Frames(ending_frames(pupils)) if pictured else [],
            "example game": lambda _: Frames(self.game),
            "machine turn": lambda _: Steps(machine_steps(pupils)[0]),
            "learning steps": lambda _: Steps(machine_steps(pupils)[1]),
            "pupil set": self._pupil_set,
            "challenge": self._challenge,
            "character": partial(_character, "happy", on),
            "character thinking": partial(_character, "thinking", on),
            "character surprised": partial(_character, "oops", on),
            "matchbox": partial(_character, "happy", "matchbox"),
            "tree": lambda space: self._tree(space, MachineState.new(kit), tr("A new machine's boards and moves.")),
            "trained tree": lambda space: self._tree(space, self._trained, tr("A simulated machine after training.")),
            "learning curve": self._learning_curve,
        }

    @cached_property
    def game(self) -> list[Frame]:
        return game_frames(self.pupils, self._on_paper)

    def _label(self, box: Box, losing: Sequence[str] = ()) -> list[Shape]:
        """A box's picture: with dice, as on the paper machine, if a pawn kit has one; and otherwise as on its label."""
        if not self._with_dice:
            return self._artist.label_board(box, losing)
        ringed = [move for move, colour in zip(box.moves, box.colours, strict=True) if colour in losing]
        return self.pupils.with_dice(box.position, list(box.moves), ringed=ringed)

    def _move_name(self, box: Box, colour: str) -> str:
        mark = self._kit.colours[colour].mark
        return f"{box.colours.index(colour) + 1} ({mark})" if self._with_dice else mark

    def _pupil_set(self, space: Space) -> Content:
        pages = class_set_pages(self._job, 1)[:3]
        scale = min(0.3, (space.width / 3 - 3) / pages[0].width)
        shapes: list[Shape] = [
            Group(
                place * space.width / 3,
                1,
                [Rect(0, 0, page.width, page.height, "", SOFT_INK, 0.8), *page.shapes],
                scale,
            )
            for place, page in enumerate(pages)
        ]
        return Pictures([Picture(space.width, pages[0].height * scale + 4, shapes, tr("A pair's pages."))])

    def _key(self, space: Space) -> Content:
        return self._struck(space, self._kit.boxes, 5) if self._on_paper else self._struck(space, self._puzzles)

    def _blank_boards(self, space: Space) -> Content:
        return self._boards(space, self._facts.missing, lambda _: [*grid(*map(int, self._artist.size))], columns=5)

    def _count_moves(self, box: Box) -> str:
        return tr_count(
            "{id}: {count} move",
            "{id}: {count} moves",
            len(self._kit.scope.moves(box.position, self._kit.side)),
            id=box.id,
        )

    def _boards(
        self,
        space: Space,
        boxes: Sequence[Box],
        picture: Callable[[Box], list[Shape]],
        caption: Callable[[Box], str] = lambda box: "",
        columns: int = 4,
    ) -> Content:
        artist, step = self._artist, space.width / columns
        height, rows = min(step - 4, space.board, artist.height_for(step - 4)), []
        for first in range(0, len(boxes), columns):
            shapes: list[Shape] = []
            captions = [caption(box) for box in boxes[first : first + columns]]
            for place, (box, words) in enumerate(zip(boxes[first:], captions, strict=False)):
                shapes.append(artist.fitted(picture(box), place * step + 2, 1, step - 4, height))
                size = size_to_fit(words, step - 2, space.size, True)
                shapes.append(centred((place + 0.5) * step, height + 1 + space.size * 0.8, words, size, True))
            rows.append(
                Picture(space.width, height + 3 + space.size * 1.6 * any(captions), shapes, "; ".join(captions))
            )
        return Pictures(rows)

    def _struck(self, space: Space, boxes: Sequence[Box], columns: int = 4) -> Content:
        return self._marked(space, {box: losing_colours(self._kit, box) for box in boxes}, columns)

    def _marked(self, space: Space, colours: dict[Box, list[str]], columns: int = 4) -> Content:
        """Boards with some moves struck out, and those moves' marks under them."""

        def caption(box: Box) -> str:
            marks = ", ".join(self._move_name(box, name) for name in colours[box])
            return tr("{id}: {marks}", id=box.id, marks=marks or tr("none"))

        return self._boards(space, list(colours), lambda box: self._label(box, colours[box]), caption, columns)

    def _blind_spots(self, space: Space) -> Content:
        spots = self._facts.blind_spots
        shown = sorted(spots, key=self._kit.boxes.index)[: 3 * _MOST_BLIND if self._on_paper else _MOST_BLIND]
        return self._marked(space, {box: spots[box] for box in shown}, max(_MOST_BLIND, min(6, len(shown))))

    def _mirror_answers(self, space: Space) -> Content:
        if not (larger := self._facts.larger):
            return []
        changed = [box for box in larger.boxes if self._kit.by_id.get(box.id, box).moves != box.moves]
        return self._boards(
            space,
            [*self._facts.missing, *changed],
            Artist(larger, self._job.options.mono).label_board,
            lambda box: tr("{id} (more moves)", id=box.id) if box in changed else box.id,
            5,
        )

    def _challenge(self, space: Space) -> Content:
        if not (cards := [card for card in deal(self._kit).cards if card.steps]):
            return []
        card = min(cards, key=lambda card: abs(len(card.steps) - 2))
        across, down = self.pupils.size()
        width = min(space.width * 0.55, len(card.steps) * (space.board * across / down + 14))
        shapes = challenge_pictures(self.pupils, card, width, space.board)
        return Pictures(
            [Picture(width, space.board + 1, shapes, tr("A challenge: boards to look out for, each with a move."))]
        )

    @cached_property
    def _trained(self) -> MachineState:
        state = MachineState.new(self._kit)
        games = simulated_games(state, Opponent("perfect"), random.Random(1))
        return reduce(MachineState.after, islice(games, 40), state)

    def _tree(self, space: Space, state: MachineState, description: str) -> Content:
        return Pictures(
            [Picture(space.width, space.chart, tree_shapes(state, self._artist, space.width, space.chart), description)]
        )

    def _learning_curve(self, space: Space) -> Content:
        forecast = simulate(self._kit, "random", games=40 if self._kit.rule.last_only else 300, runs=100)
        lost = list(zip(forecast.moments, forecast.history[:, -1].mean(axis=1).tolist(), strict=True))
        never = [(0.0, 0.0), (float(forecast.games), forecast.games * Odds(MachineState.new(self._kit)).random)]
        lines = [styled(0, tr("Learning"), lost), styled(1, tr("Not learning"), never)]
        title = tr("Simulated machines against random players")
        chart = Chart(title, tr("Games lost so far"), lines, x_label=tr("Games played"))
        described = tr("A graph: a machine that learns loses fewer games than one that does not.")
        return Pictures(
            [Picture(space.width, space.chart, chart_shapes(chart, space.width, space.chart, space.size), described)]
        )


def _line(space: Space) -> Content:
    return Pictures([Picture(space.width, _LINE, [segment(7.6, _LINE - 1, space.width, _LINE - 1, RULE, 0.3)])])


def _character(mood: Mood, on: str, space: Space) -> Content:
    side = space.chart * 0.8
    return Pictures(
        [Picture(side, side + 1, [placed(machine(mood, on, PALE), 0, 0, side)], tr("The machine, with a face."))]
    )
