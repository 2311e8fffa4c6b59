"""How to work the machine, as pictures that need hardly any words: find, shake, move, and what a loss costs.

They follow the worked game, so that one bead can be followed from its box to its end.
"""

from collections.abc import Sequence
from typing import NamedTuple

from kitgen.base.text import sentence
from kitgen.canvas.shapes import INK, SOFT_INK, WHITE, Circle, Group, Line, Rect, Shape, Text, segment
from kitgen.canvas.type import centred, lines_of_text, size_to_fit
from kitgen.kits.kit import Box
from kitgen.languages.catalogue import tr
from kitgen.learning.events import Draw
from kitgen.learning.examples import worked_game
from kitgen.learning.steps import rule_in_words
from kitgen.pictures.characters import ACCENT, PALE, Mood, arc, arrow, die, icon, machine, placed
from kitgen.pictures.machine_cards import dice_strip, faces_for, move_place
from kitgen.pictures.props import child, pencil, shaken, tub
from kitgen.pictures.pupil_boards import PupilArtist

#: The size of a panel's picture.
WIDTH, HEIGHT = 84.0, 34.0
_BEAD = 4.2


class Panel(NamedTuple):
    title: str
    picture: list[Shape]
    words: str


def _then(x: float, y: float = HEIGHT / 2, length: float = 9) -> list[Shape]:
    return arrow((x, y), (x + length, y), 1.0, SOFT_INK)


class Panels:
    """For a machine of real boxes. `MatPanels` and `DicePanels` change what differs."""

    def __init__(self, pupils: PupilArtist) -> None:
        self._pupils, self._artist, self._kit = pupils, pupils.labels, pupils.kit
        self._gaps, self._on = self._kit.words.gaps, self._kit.recipe.on
        first = self._kit.boxes[0]
        self._draws = worked_game(self._kit).draws or (Draw(first.id, first.colours[0]),)
        self._box, self._colour = self._kit.by_id[self._draws[0].box], self._draws[0].colour
        self._is_turned = len(self._kit.scope.symmetries) > 1

    def turn(self) -> list[Panel]:
        find = self._find_words()
        find += f" {tr('Mirrored or turned? So is its move.')}" * self._is_turned
        find += f" {tr('Only one move left? Just play it.')}" * (not self._kit.scope.box_for_one_move)
        return [Panel(tr("Find"), self._finding(), find), self._choose(), self._move()]

    def learning(self) -> list[Panel]:
        """What to do after a game, and then what to do at an empty box."""
        rule = self._kit.rule
        gives_up = rule.last_only and rule.empty == "resign"
        empty = Panel("", self._empty_box(), rule_in_words(self._kit, rule)[-1])
        return [self._after_a_loss() if rule.last_only else self._rewards(), self._giving_up() if gives_up else empty]

    def _find_words(self) -> str:
        return tr("Which {box} matches your game?", **self._gaps)

    def _finding(self) -> list[Shape]:
        game = self._pupils.position(self._box.position)
        return [
            self._pupils.fitted(game, 3, 3.5, 27, 27, 0),
            placed(icon("find"), 35.5, 6, 11),
            *(segment(37, y, 46, y, INK, 1.1) for y in (21.5, 25)),
            self._card(self._box, 51, 0, 30),
        ]

    def _shake_words(self) -> str:
        return tr("Shake it. Pick one {bead}, eyes shut.", **self._gaps)

    def _choose(self) -> Panel:
        colours = self._box.colours[:4]
        beads = [
            shape
            for n, name in enumerate(colours)
            for shape in self._bead(name, 6.5 + n % 2 * 9 + (n == 2 == len(colours) - 1) * 4.5, 12.5 + n // 2 * 9)
        ]
        cup = placed(shaken(self._on, WHITE if self._artist.mono else PALE), 30.5, 1.5, 29)
        picture = [*beads, *_then(22, length=7), cup, *_then(62, length=7), *self._bead(self._colour, 76.5, 17, 6)]
        return Panel(tr("Shake"), picture, self._shake_words())

    def _move_words(self) -> str:
        return tr("Play that colour's move. Leave the {bead} by its {box}.", **self._gaps)

    def _move(self) -> Panel:
        picture = [self._card(self._box, 3, 0, 30), *self._bead(self._colour, 32, 26, 6), *_then(41), self._moved()]
        return Panel(tr("Move"), picture, self._move_words())

    def _moved(self) -> Shape:
        move = self._box.moves[self._box.colours.index(self._colour)]
        return self._artist.fitted(self._artist.board(self._box.position, {self._colour: move}), 53, 2.5, 29, 29)

    def _after_a_loss(self) -> Panel:
        *earlier, last = self._draws[-2:]
        picture: list[Shape] = [] if earlier else [placed(machine("oops", self._on), 3, 6, 22)]
        for draw in earlier:
            # A bead that goes back.
            picture += [self._card(self._kit.by_id[draw.box], 1, 0, 22), *self._bead(draw.colour, 21.5, 28.5)]
            picture += [
                Line(arc(13, 26.5, 5.5, 50, 150), SOFT_INK, 0.9),
                *arrow((8.4, 29.5), (6.6, 25.6), 0.9, SOFT_INK),
            ]
        picture += [self._card(self._kit.by_id[last.box], 29, 0, 22), *self._bead(last.colour, 49.5, 22, 5)]
        picture += [*_then(56, 22, 8), placed(self._eater(), 61.5, 7.5, 25)]
        words = tr("Machine lost? {Take} its last {bead}. All other {beads} go back.", **self._gaps)
        return Panel(sentence(self._gaps["take"]), picture, words)

    def _eater(self) -> Sequence[Shape]:
        return child(1, eating=True) if self._kit.recipe.edible else [placed(tub(), 0.12, 0.1, 0.76)]

    def _giving_up(self) -> Panel:
        *earlier, last = self._draws[-2:]
        picture = [self._card(self._kit.by_id[last.box], 52, 0, 22), *self._no_beads(last.box, 63, 29.6)]
        picture.append(placed(machine("oops", self._on), 72.5, 19, 14))
        for draw in earlier:
            picture += [self._card(self._kit.by_id[draw.box], 27.5, 0, 22), *self._bead(draw.colour, 29, 24, 5)]
            picture += [*arrow((23, 24), (16.5, 24), 1.0, SOFT_INK), placed(self._eater(), -3, 10.5, 23)]
        words = tr("No {beads} left to shake? The machine loses. {Take} the {bead} from its turn before.", **self._gaps)
        return Panel("", picture, words)

    def _empty_box(self) -> list[Shape]:
        box = self._draws[-1].box
        card = self._card(self._kit.by_id[box], 18, 0, 22)
        return [card, *self._no_beads(box, 29, 29.6), placed(machine("oops", self._on), 46, 4, 26)]

    def _no_beads(self, box: str, x: float, y: float) -> list[Shape]:
        count = min(3, len(self._kit.by_id[box].moves))
        rings = (arc(x + (n - (count - 1) / 2) * 7, y, 3, 0, 360) for n in range(count))
        return [Line(ring, INK, 0.35, dash=(0.9, 0.9)) for ring in rings]

    def _rewards(self) -> Panel:
        names: list[tuple[str, Mood]] = [
            (tr("Machine won"), "happy"),
            (tr("A draw"), "thinking"),
            (tr("Machine lost"), "oops"),
        ]
        results = list(zip(names, self._kit.rule.rewards, strict=True))[:: 1 if self._kit.can_draw else 2]
        step, picture = WIDTH / len(results), []
        for n, ((name, mood), reward) in enumerate(results):
            x = (n + 0.5) * step
            picture += [
                placed(machine(mood, self._on), x - 8, 0, 16),
                centred(x, 20, name, size_to_fit(name, step - 1, 4.25)),
                *self._bead(self._colour, x - 6, 29),
                Text(x - 0.5, 31.5, f"{reward:+}".replace("-", "−"), 7, True),
            ]
        words = tr("Put each {bead} back. Then add or take out this many of its colour.", **self._gaps)
        return Panel(tr("Learn"), picture, words)

    def _bead(self, colour: str, x: float, y: float, radius: float = _BEAD) -> list[Shape]:
        edge = Circle(x, y, radius * 1.15, WHITE)
        return [edge, *self._artist.bead(self._kit.colours[colour], x, y, radius)]

    def _card(self, box: Box, x: float, y: float, width: float) -> Shape:
        shapes: list[Shape] = [
            Rect(0, 0.3, 30, 33.4, WHITE, INK, 0.5, 2),
            centred(15, 3.7, box.id, 5.8, True),
            self._artist.fitted(self._artist.label_board(box), 2, 6.8, 26, 25.4),
        ]
        return Group(x, y, shapes, width / 30)


class MatPanels(Panels):
    """The words suit the mat and labelled cups alike, as both have the pictures."""

    def _find_words(self) -> str:
        return tr("Which picture matches your game?")

    def _shake_words(self) -> str:
        return tr("Shake that picture's {beads}. Pick one, eyes shut.", **self._gaps)

    def _move_words(self) -> str:
        return tr("Play that colour. Leave it on the picture. Put the rest back.", **self._gaps)


class DicePanels(MatPanels):
    """The die stays on the move that it chose, as a drawn bead stays by its box."""

    def _choose(self) -> Panel:
        x = 38 + move_place(self._box, self._colour, 44)
        picture = [placed(self._die(self._draws[0]), 4, 8, 18), *_then(26), self._strip(self._box, 38, 9.5, 44)]
        picture.append(Rect(x - 22 / len(self._box.moves), 9, 44 / len(self._box.moves), 16, "", INK, 1.0, 1.8))
        return Panel(tr("Roll"), picture, tr("Find your number under the picture. Missing or crossed out? Roll again."))

    def _move(self) -> Panel:
        picture = [*self._strip_with_die(self._draws[0], 0), *_then(43, length=8), self._moved()]
        return Panel(tr("Move"), picture, tr("Play that letter's move. Leave the die on that letter."))

    def _after_a_loss(self) -> Panel:
        picture = [placed(machine("oops", self._on), 0, 5, 24), *self._strip_with_die(self._draws[-1], 27, True)]
        picture.append(placed(pencil(), 68, 7, 16))
        return Panel(tr("Cross out"), picture, tr("Machine lost? Cross out the move under the die."))

    def _giving_up(self) -> Panel:
        *earlier, last = self._draws[-2:]
        box = self._kit.by_id[last.box]
        picture = [self._strip(box, 44, 13, 40, box.colours), centred(64, 32, box.id, 5, True)]
        for draw in earlier:
            picture += [*self._strip_with_die(draw, 0, True), centred(20, 32, draw.box, 5, True)]
        words = tr("Every move crossed out? The machine loses. Cross out the move under the die.")
        return Panel("", picture, words)

    def _die(self, draw: Draw) -> Sequence[Shape]:
        return die(faces_for(self._kit.by_id[draw.box], draw.colour)[0])

    def _strip(self, box: Box, x: float, y: float, width: float, gone: Sequence[str] = ()) -> Shape:
        return Group(x, y, dice_strip(self._artist, box, gone, width))

    def _strip_with_die(self, draw: Draw, x: float, crossed: bool = False) -> list[Shape]:
        box = self._kit.by_id[draw.box]
        middle = x + move_place(box, draw.colour, 40)
        return [self._strip(box, x, 13, 40, [draw.colour] * crossed), placed(self._die(draw), middle - 5.5, 2.6, 11)]


def panel_shapes(panel: Panel, number: int, width: float, height: float, size: float, mono: bool) -> list[Shape]:
    """A panel in a frame: its number, unless that is 0, its title, its picture, and its words."""
    accent, words = INK if mono else ACCENT, lines_of_text(panel.words, width / 2, 0, width - 6, size, anchor="middle")
    top, bottom = size * 2.5, height - max(words[1], size * 2.4) - 1.8
    scale = min((width - 5) / WIDTH, (bottom - top - 0.5) / HEIGHT)
    badge: list[Shape] = [
        Circle(size * 1.55, size * 1.35, size * 0.9, accent),
        centred(size * 1.55, size * 1.35, str(number), size * 1.25, True, WHITE),
    ]
    return [
        Rect(0.3, 0.3, width - 0.6, height - 0.6, "", accent, 0.6, 4),
        *badge * bool(number),
        Text(size * (3 if number else 1), size * 1.9, panel.title, size * 1.55, True, fill=accent),
        Group((width - WIDTH * scale) / 2, (top + bottom - HEIGHT * scale) / 2, panel.picture, scale),
        Group(0, bottom + (height - 1.8 - bottom - words[1]) / 2, words[0]),
    ]


def strip_shapes(panel: Panel, width: float, height: float, size: float, mono: bool) -> list[Shape]:
    """A panel with no title: its picture, with its words beside it."""
    scale = min((height - 4) / HEIGHT, width * 0.48 / WIDTH)
    left = WIDTH * scale + 12
    words, tall = lines_of_text(panel.words, left, 0, width - left - 4, size)
    return [
        Rect(0.3, 0.3, width - 0.6, height - 0.6, "", INK if mono else ACCENT, 0.6, 4),
        Group(5, (height - HEIGHT * scale) / 2, panel.picture, scale),
        Group(0, (height - tall) / 2, words),
    ]
