"""The room as it will look: a laid table, a class that is the machine, a pair with a die, and a stall."""

from collections.abc import Sequence

from kitgen.canvas.shapes import INK, RULE, SOFT_INK, WHITE, Circle, Group, Line, Rect, Shape
from kitgen.canvas.type import centred, size_to_fit
from kitgen.kits.kit import Box
from kitgen.languages.catalogue import tr
from kitgen.pictures.boards import grid
from kitgen.pictures.characters import PALE, die, placed
from kitgen.pictures.props import child, container, laptop, pencil
from kitgen.pictures.pupil_boards import PupilArtist
from kitgen.pictures.storyboards import Picture

WIDTH, HEIGHT = 180.0, 78.0
_SHIRTS = ("#ffd45c", "#8fd0e0", "#f7a98a", "#b8dd9a")
_WOOD = "#f6e7cd"
_SHEET_WIDTH, _SHEET_HEIGHT = 27.0, 37.0


class Scenes:
    def __init__(self, pupils: PupilArtist) -> None:
        self._pupils, self._kit, self._mono = pupils, pupils.kit, pupils.labels.mono

    def table(self) -> Picture:
        jobs = (tr("Player"), tr("Finder"), tr("Shaker"), tr("Scorer"))
        shapes = [*self._children(jobs), self._table(), self._board(11, 36)]
        shapes += [Group(42 + n * 28.5, 35, self._mat(boxes, True)) for n, boxes in enumerate(self._sheets())]
        shapes += [self._container(127, 41, 18), Group(145, 35, self._team_sheet())]
        words = tr(
            "Four pupils at a table, with a board, the mat and its {beads}, a cup and a team sheet.",
            **self._kit.words.gaps,
        )
        return Picture(WIDTH, HEIGHT, shapes, words)

    def pair(self) -> Picture:
        shapes = [*self._children((tr("Player"), tr("Roller"))), self._table(), self._board(20, 36)]
        shapes += [Group(54 + n * 28.5, 35, self._mat(boxes, False)) for n, boxes in enumerate(self._sheets()[-2:])]
        shapes += [placed(die(5), 115, 40, 9), placed(pencil(), 113, 54, 13), Group(133, 35, self._team_sheet())]
        return Picture(WIDTH, HEIGHT, shapes, tr("Two pupils, with a board, the paper machine, a die and a pencil."))

    def class_of_keepers(self) -> Picture:
        shapes: list[Shape] = []
        for place, box in enumerate(self._kit.boxes[:12]):
            row, column = divmod(place, 6)
            x, y = 58 + column * 20 + row % 2 * 3, 6 + row * 33
            shapes += [self._child(place + row, x, y, 19), self._container(x + 1.5, y + 14, 16)]
            shapes.append(
                centred(
                    x + (9.5 if self._kit.recipe.on == "cup" else 8.2),
                    y + 23,
                    box.id,
                    size_to_fit(box.id, 7, 3.6, True),
                    True,
                )
            )
        shapes += [*self._children([tr("Challenger")], 56), self._table(56), self._board(14.5, 36)]
        words = tr("A challenger at the board, and the class, each holding a {box}.", **self._kit.words.gaps)
        return Picture(WIDTH, HEIGHT, shapes, words)

    def stall(self) -> Picture:
        shapes = [*self._children((tr("Visitor"), tr("Volunteer")), 100), self._table(), self._board(14, 36)]
        shapes.append(placed(laptop(), 56, 32, 38))
        colours = list(self._kit.colours.values())
        if self._kit.recipe.on == "cup":
            shapes += [self._container(101 + n % 5 * 14, 29 + n // 5 * 14, 14) for n in range(15)]
        else:
            for row, column in (divmod(n, 6) for n in range(54)):
                x, y, colour = 102 + column * 11.5, 6 + row * 6.8, colours[(3 * row + 5 * column) % len(colours)]
                shapes.append(Rect(x, y, 11.5, 6.8, self._paint(PALE), INK, 0.35))
                shapes.append(Circle(x + 5.75, y + 3.4, 1.3, self._paint(colour.hex), INK, 0.2))
        words = tr("A visitor and a volunteer, with a board, a laptop and the {boxes}.", **self._kit.words.gaps)
        return Picture(WIDTH, HEIGHT, shapes, words)

    def _paint(self, colour: str) -> str:
        return WHITE if self._mono else colour

    def _child(self, look: int, x: float, y: float, size: float) -> Shape:
        return placed(child(look % 4, self._paint(_SHIRTS[(look + look // 4) % 4])), x, y, size)

    def _container(self, x: float, y: float, size: float) -> Shape:
        return placed(container(self._kit.recipe.on, self._paint(PALE)), x, y, size)

    def _children(self, jobs: Sequence[str], width: float = WIDTH) -> list[Shape]:
        shapes: list[Shape] = []
        step = (width - 12) / len(jobs)
        for n, job in enumerate(jobs):
            x = 6 + (n + 0.5) * step
            shapes += [centred(x, 3, job, size_to_fit(job, step - 2, 4.6, True), True), self._child(n, x - 13, 6, 26)]
        return shapes

    def _table(self, width: float = WIDTH) -> Shape:
        return Line(((7, 31), (width - 7, 31), (width - 0.5, 77), (0.5, 77)), INK, 0.7, self._paint(_WOOD))

    def _board(self, x: float, y: float) -> Shape:
        start = self._pupils.position(self._kit.game.start)
        return Group(x, y - 1, [_sheet(), self._pupils.fitted(start, 1.5, 1.5, _SHEET_WIDTH - 3, _SHEET_HEIGHT - 3, 0)])

    def _sheets(self) -> list[list[Box]]:
        sheets = [list(self._kit.boxes)] if self._pupils.is_heap else list(self._kit.turns.values())
        return [boxes[:12] for boxes in sheets[:3]]

    def _mat(self, boxes: list[Box], with_beads: bool) -> list[Shape]:
        shapes: list[Shape] = [_sheet()]
        for place, box in enumerate(boxes):
            x, y = 1.2 + place % 3 * 8.3, 1.3 + place // 3 * 8.7
            shapes += [Rect(x, y, 7.9, 8.3, "", RULE, 0.15, 0.6), Group(x + 0.7, y + 0.6, grid(3, 3, 0.08), 1.5)]
            for slot, name in enumerate(box.colours[:3] if with_beads else ()):
                shapes.append(
                    Circle(x + 1.5 + slot * 2.5, y + 6.7, 1.2, self._paint(self._kit.colours[name].hex), INK, 0.15)
                )
        return shapes

    def _team_sheet(self) -> list[Shape]:
        """The machine loses at first, and then wins."""
        bars = (Rect(2.2 + n * 2.8, 20 - 6 * won, 2.3, 6, SOFT_INK) for n, won in enumerate((0, 0, 1, 0, 1, 1, 1, 1)))
        lines = (Rect(3, y, wide, 0.7, RULE) for y, wide in ((4, 14), (7.5, 20), (31, 20)))
        return [_sheet(), *lines, *bars, Rect(1.5, 19.9, 24, 0.25, INK)]


def _sheet() -> Shape:
    return Rect(0, 0, _SHEET_WIDTH, _SHEET_HEIGHT, WHITE, INK, 0.35, 0.5)
