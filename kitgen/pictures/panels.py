"""How to work the machine, as pictures that need hardly any words: find, shake, move, and what a loss costs.

They follow the worked game, so that one bead can be followed from its box to its end.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from kitgen.canvas.shapes import INK, SOFT_INK, WHITE, Circle, Group, Rect, Shape, Text, segment
from kitgen.canvas.type import centred, lines_of_text
from kitgen.kits.kit import Box
from kitgen.languages.catalogue import tr
from kitgen.learning.events import Draw
from kitgen.learning.examples import game_to_give_up, worked_game
from kitgen.learning.steps import rule_in_words
from kitgen.pictures.characters import PALE, Mood, arrow, die, icon, machine, placed
from kitgen.pictures.machine_cards import dice_strip, faces_for, move_place
from kitgen.pictures.props import child, pencil, shaken, tub
from kitgen.pictures.pupil_boards import PupilArtist

#: The size of a panel's picture.
WIDTH, HEIGHT = 84.0, 34.0
_BEAD, _CARD = 4.2, 36.0


class Panel(NamedTuple):
    title: str
    picture: list[Shape]
    words: str
    #: Its picture's.
    width: float = WIDTH


def _then(x: float, y: float = HEIGHT / 2, length: float = 7) -> list[Shape]:
    return arrow((x, y), (x + length, y), 1.0, SOFT_INK)


class Panels:
    """For a machine of real boxes. `MatPanels` and `DicePanels` change what differs."""

    def __init__(self, pupils: PupilArtist) -> None:
        self._pupils, self._artist, self._kit = pupils, pupils.labels, pupils.kit
        self._gaps, self._on = self._kit.words.gaps, self._kit.recipe.on
        first = self._kit.boxes[0]
        self._draws = worked_game(self._kit).draws or (Draw(first.id, first.colours[0]),)
        self._box, self._colour = self._kit.by_id[self._draws[0].box], self._draws[0].colour
        # A box that has run empty, and the bead that was drawn before it.
        stuck = game_to_give_up(self._kit)
        self._empty = stuck.found.box if stuck and stuck.found else self._kit.by_id[self._draws[-1].box]
        self._before_it = stuck.draws[-1:] if stuck and self._kit.rule.last_only else ()

    def turn(self) -> list[Panel]:
        find = self._find_words()
        find += (" " + tr("Mirrored or turned? So is its move.")) * (self._kit.ways_round > 1)
        find += (" " + tr("Only one move left? Just play it.")) * (not self._kit.scope.box_for_one_move)
        return [Panel(tr("Find"), self._finding(), find), self._choose(), self._move()]

    def learning(self) -> list[Panel]:
        """What to do after a game; then, in panels with no title, the less usual cases."""
        rule = self._kit.rule
        empty = Panel("", self._running_empty(), rule_in_words(self._kit, rule)[-1], _CARD + 20)
        if not rule.last_only:
            return [self._rewards(), empty]
        return [self._after_a_loss(), self._giving_up() if rule.empty == "resign" else empty, self._after_a_win()]

    def _find_words(self) -> str:
        return tr("Which {box} matches your game?", **self._gaps)

    def _finding(self) -> list[Shape]:
        game = self._pupils.position(self._box.position)
        return [
            self._pupils.fitted(game, 1, 6.8, 25.4, 25.4, 0),
            placed(icon("find"), 30.5, 8, 11),
            *(segment(32, y, 41, y, INK, 1.1) for y in (23, 26.5)),
            self._card(self._box, 46),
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
        picture = [*beads, *_then(22), cup, *_then(62), *self._bead(self._colour, 76.5, 17, 6)]
        return Panel(tr("Shake"), picture, self._shake_words())

    def _move_words(self) -> str:
        return tr("Play that colour's move. Leave the {bead} by its {box}.", **self._gaps)

    def _move(self) -> Panel:
        return Panel(
            tr("Move"), [self._card_with_bead(self._draws[0], 3), *_then(43), self._moved()], self._move_words()
        )

    def _moved(self) -> Shape:
        move = self._box.moves[self._box.colours.index(self._colour)]
        return self._artist.fitted(self._artist.board(self._box.position, {self._colour: move}), 53, 2.5, 29, 29)

    def _after_a_loss(self) -> Panel:
        picture = [placed(machine("oops", self._on), -1, 8, 19), *self._taken(self._draws[-1], 19)]
        words = tr("{Take} the last {bead} that it picked.", **self._gaps)
        if self._kit.recipe.edible:
            words = tr("Give the last {bead} it picked to your teacher. Eat a clean one.", **self._gaps)
        return Panel(tr("Machine lost? {Take}!", **self._gaps), picture, words)

    def _taken(self, draw: Draw, x: float) -> list[Shape]:
        """A picked bead leaves its card, for a child or a tub."""
        end = child(1, eating=True) if self._kit.recipe.edible else [placed(tub(), 0.12, 0.1, 0.76)]
        way = arrow((x + (23 if self._pupils.has_pawns else 36.5), 27), (x + 43.5, 22), 1.1, INK)
        return [self._card_with_bead(draw, x), *way, placed(end, x + 41.5, 6.5, 25)]

    def _after_a_win(self) -> Panel:
        ring = self._ring(20, 29, 3.9)
        back = [*self._bead(self._colour, 5, 29, 3.9), *arrow((9.8, 29), (15.4, 29), 0.8, SOFT_INK), ring]
        return Panel("", [placed(machine("happy", self._on), 2, 1, 21), *back], self._going_back_words(), 25)

    def _going_back_words(self) -> str:
        return tr("Game over? Other {beads} return to their {boxes}.", **self._gaps)

    def _running_empty(self) -> list[Shape]:
        return [self._card(self._empty, 0, self._empty.colours), placed(machine("oops", self._on), _CARD, 8, 19)]

    def _giving_up(self) -> Panel:
        picture = self._running_empty()
        for draw in self._before_it:
            picture += self._taken(draw, _CARD + 20)
        words = tr("No {beads} to shake? Machine lost! The previous turn's {bead} goes.", **self._gaps)
        return Panel("", picture, words, _CARD + 20 + 65 * len(self._before_it))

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
            label, tall = lines_of_text(name, x, 0, step - 2, 4.25, anchor="middle")
            picture += [
                placed(machine(mood, self._on), x - 7, 0, 14),
                Group(0, 19.5 - tall / 2, label),
                *self._bead(self._colour, x - 6, 29.6),
                Text(x - 0.5, 32.1, f"{reward:+}".replace("-", "−"), 7, True),
            ]
        words = tr("Put each {bead} back. Then add or take out this many of its colour.", **self._gaps)
        return Panel(tr("After the game"), picture, words)

    def _bead(self, colour: str, x: float, y: float, radius: float = _BEAD) -> list[Shape]:
        edge = Circle(x, y, radius * 1.15, WHITE)
        return [edge, *self._artist.bead(self._kit.colours[colour], x, y, radius)]

    def _ring(self, x: float, y: float, radius: float) -> Shape:
        return Circle(x, y, radius, WHITE, SOFT_INK, 0.3)

    def _card(self, box: Box, x: float, out: Collection[str] = (), has_spots: bool = True) -> Group:
        """A box's picture, with its beads on their spots, but for those that are `out`."""
        shapes: list[Shape] = [
            Rect(0, 0.3, _CARD, 33.4, WHITE, INK, 0.5, 2),
            centred(15, 3.7, box.id, 5.4, True),
            self._artist.fitted(self._artist.label_board(box), 2, 6.8, 25.4, 25.4),
        ]
        step = min(7.2, 30 / len(box.colours))
        for slot, name in enumerate(box.colours * has_spots):
            middle, radius = (31.6, 2 + (slot + 0.5) * step), step * 0.43
            shapes += (
                [self._ring(*middle, radius)]
                if name in out
                else self._artist.bead(self._kit.colours[name], *middle, radius)
            )
        return Group(x, 0, shapes)

    def _card_with_bead(self, draw: Draw, x: float) -> Shape:
        box = self._kit.by_id[draw.box]
        # Only a pawns' board has no moves at its foot. On any other, the bead lies under the spots, or in their place.
        place = (16, 28, 5.4) if self._pupils.has_pawns else (31.6, 28, 3.6)
        has_spots = self._pupils.has_pawns or len(box.colours) <= 3
        card = self._card(box, 0, [draw.colour] * (max(box.start) == 1), has_spots)
        return Group(x, 0, [card, *self._bead(draw.colour, *place)])


class MatPanels(Panels):
    """The words suit the mat and labelled cups alike, as both have the pictures."""

    def _find_words(self) -> str:
        blocked = (" " + tr("None? If it's blocked, you win.")) * self._pupils.has_pawns
        return tr("Which picture matches?") + blocked

    def _shake_words(self) -> str:
        return tr("Shake that picture's {beads}. Pick one, eyes shut. Put the rest back.", **self._gaps)

    def _move_words(self) -> str:
        return tr("Play that colour. Leave the {bead} on the picture.", **self._gaps)

    def _going_back_words(self) -> str:
        return tr("Game over? Other {beads} return to their spots.", **self._gaps)


class DicePanels(MatPanels):
    """The die stays on the move that it chose, as a drawn bead stays by its box."""

    def _find_words(self) -> str:
        return tr("Which picture matches your game? Look before you pick up the die.")

    def _choose(self) -> Panel:
        x, wide = 38 + move_place(self._box, self._colour, 44), 44 / len(self._box.moves)
        picture = [placed(self._die(self._draws[0]), 6, 8, 18), *_then(27.5), self._strip(self._box, 38, 9.5, 44)]
        picture.append(Rect(x - wide / 2, 9, wide, 16, "", INK, 1.0, 1.8))
        return Panel(tr("Roll"), picture, tr("Find your number under the picture. Missing or crossed out? Roll again."))

    def _move(self) -> Panel:
        picture = [*self._strip_with_die(self._draws[0], 0), *_then(43), self._moved()]
        return Panel(tr("Move"), picture, tr("Play that letter's arrow. Park the die on that letter."))

    def _after_a_loss(self) -> Panel:
        picture = [placed(machine("oops", self._on), 0, 5, 24), *self._strip_with_die(self._draws[-1], 27, True)]
        picture.append(placed(pencil(), 68, 7, 16))
        return Panel(tr("Machine lost? Cross out!"), picture, tr("Cross out where the die is parked."))

    def _after_a_win(self) -> Panel:
        return Panel("", [placed(machine("happy", self._on), 0, 5, 24)], tr("Machine won? Cross out nothing."), 24)

    def _giving_up(self) -> Panel:
        box = self._empty
        picture = [self._strip(box, 0, 13, 40, box.colours), centred(20, 32, box.id, 5, True)]
        picture.append(placed(machine("oops", self._on), 41, 10, 19))
        for draw in self._before_it:
            picture += self._strip_with_die(draw, 61, True)
        words = tr("All crossed out? Machine lost! Cross out where the die is parked.")
        return Panel("", picture, words, 61 + 41 * len(self._before_it))

    def _die(self, draw: Draw) -> Sequence[Shape]:
        return die(faces_for(self._kit.by_id[draw.box], draw.colour)[0])

    def _strip(self, box: Box, x: float, y: float, width: float, gone: Sequence[str] = ()) -> Shape:
        return Group(x, y, dice_strip(self._artist, box, gone, width))

    def _strip_with_die(self, draw: Draw, x: float, crossed: bool = False) -> list[Shape]:
        box = self._kit.by_id[draw.box]
        parked = placed(self._die(draw), x + move_place(box, draw.colour, 40) - 5.5, 2.6, 11)
        return [self._strip(box, x, 13, 40, [draw.colour] * crossed), parked, centred(x + 20, 32, box.id, 5, True)]
