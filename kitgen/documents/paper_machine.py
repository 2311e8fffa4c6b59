"""paper-machine.pdf: a whole eat-last machine on paper, with a die in place of the sweets."""

import math
from collections.abc import Sequence
from functools import partial

from kitgen.canvas.document import PUPIL, Document
from kitgen.canvas.shapes import INK, SOFT_INK, WHITE, Circle, Group, Page, Rect, Shape, Text
from kitgen.canvas.type import centred, lines_of_text, wrapped
from kitgen.documents.job import Job
from kitgen.documents.printable import Listed, Printable, Use, once
from kitgen.kits.kit import Box, Kit
from kitgen.languages.catalogue import tr, tr_later
from kitgen.pictures.characters import arrow, die, icon, machine, placed
from kitgen.pictures.colour_key import colour_key
from kitgen.pictures.pupil_boards import FACES, PupilArtist
from kitgen.pictures.storyboards import Step, icon_steps

_MOST_BOXES = 120
_SMALLEST_SQUARE = 9.0
_ID_HEIGHT, _KEY_LINE = 5.4, 4.2
_KEY_SIZE = 3.3


def fits_on_paper(kit: Kit) -> bool:
    """Whether the kit can have a paper machine.

    A die and a pencil can only stand in for one bead a move, taken away for good.
    """
    simple = all(len(box.moves) <= FACES and set(box.start) == {1} for box in kit.boxes)
    return kit.rule.last_only and kit.rule.empty == "resign" and len(kit.boxes) <= _MOST_BOXES and simple


def turn_steps(artist: PupilArtist) -> list[Step]:
    mirrored = len(artist.kit.scope.symmetries) > 1
    find = tr("1. Find the picture that looks like your game. Look before you pick up the die.")
    if mirrored:
        find = tr("1. Find the matching picture. If it is mirrored or turned, so is the move.")
    return [
        (icon("find"), find),
        (icon("roll"), tr("2. Roll. Find that die in the picture. Not there, or crossed out? Roll again.")),
        (artist.move_icon, tr("3. Play that move. Put your die by the picture. Don't turn it.")),
    ]


def last_steps(artist: PupilArtist) -> list[Step]:
    on, otherwise = artist.kit.recipe.on, tr("The machine wins? Cross out nothing. Play again.")
    if artist.kit.can_draw:
        otherwise = tr("The machine wins, or it is a draw? Cross out nothing. Play again.")
    return [
        (icon("cross out"), tr("You win? Cross out the machine's last move: the die on its arrow.")),
        (
            machine("oops", on),
            tr("Every die in the picture is crossed out? You win! Cross out its move before, by your die."),
        ),
        (machine("happy", on), otherwise),
    ]


def paper_machine_pages(job: Job) -> list[Page]:
    if not fits_on_paper(job.kit):
        return []
    document = job.document(tr("Paper machine"))
    PaperMachine(PupilArtist(job.kit), document.width).put(document, tr("Team: ________"))
    return document.pages()


class PaperMachine:
    """Laid out once, and put on each pair's sheet."""

    def __init__(self, artist: PupilArtist, width: float) -> None:
        self._artist, self._kit = artist, artist.kit
        self._columns = max(2, min(3 if artist.is_heap else 6, int(width // (_SMALLEST_SQUARE * artist.size()[0] + 3))))
        self._step = width / self._columns
        self._rows, self._colour_key = self._laid_out(), colour_key(artist.labels, width, PUPIL)

    def put(self, document: Document, aside: str) -> None:
        document.banner(tr("The machine"), aside, machine("thinking", self._kit.recipe.on))
        for shapes, height in self._rows:
            document.put(shapes, height)
        if document.room >= self._colour_key.height:  # Skip the key if it won't fit: the board's page has it.
            document.put(self._colour_key.shapes, self._colour_key.height)

    def _laid_out(self) -> list[tuple[list[Shape], float]]:
        """Each turn starts a row, behind a sign. The reminders fill the gap in the first row, if there is one."""
        kit, columns, rows = self._kit, self._columns, []
        groups: list[list[Box | int]] = [[turn, *boxes] for turn, boxes in kit.turns.items()]
        if self._artist.is_heap:  # A heap is found by its size, on whatever turn.
            by_size = sorted(kit.boxes, key=lambda box: -"".join(kit.game.picture(box.position)).count("|"))
            groups = [[*by_size]]
        for cells in groups:
            rows += [self._row(cells[first : first + columns]) for first in range(0, len(cells), columns)]
        spare = columns - len(groups[0])
        if spare * self._step > 85:
            tips = icon_steps(self._reminders(), spare * self._step - 4, PUPIL, 1)
            rows[0] = (
                [*rows[0][0], Group((columns - spare) * self._step + 4, 0.5, tips.shapes)],
                max(rows[0][1], tips.height),
            )
            return rows
        tips = icon_steps(self._reminders(), columns * self._step, PUPIL, min(2, len(self._reminders())))
        return [(tips.shapes, tips.height + 1), *rows]

    def _reminders(self) -> list[Step]:
        steps: list[Step] = [
            (icon("roll"), tr("Only one move is left? Just turn your die to its number.")),
            (
                machine("oops", self._kit.recipe.on),
                tr(
                    "No picture fits? If the machine is blocked, you win. Cross out its last move. If not, start again."
                ),
            ),
        ]
        steps = steps if self._artist.has_pawns else steps[:1]
        if self._artist.is_heap:
            return steps
        if not self._kit.scope.box_for_one_move:
            steps.append((self._artist.move_icon, tr("A turn with only one move has no picture. Just play it.")))
        return [
            *steps,
            (icon("find"), tr("Under a picture: the name of each move, and where to look after your turn.")),
        ]

    def _row(self, cells: Sequence[Box | int]) -> tuple[list[Shape], float]:
        artist, boxes = self._artist, [cell for cell in cells if isinstance(cell, Box)]
        moves = max((len(box.moves) for box in boxes), default=1)
        across, down = artist.size(moves)
        board = (self._step - (9 if artist.is_heap else 3)) * down / across
        lines = max((self._key_lines(box) for box in boxes), default=0)
        height = _ID_HEIGHT + board + lines * _KEY_LINE + (4 if artist.is_heap else 2.2)
        draw = partial(self._cell, board=board, height=height)
        return [Group(place * self._step, 0, draw(cell)) for place, cell in enumerate(cells)], height

    def _key_lines(self, box: Box) -> int:
        if self._artist.is_heap:
            return 0
        following = next_boxes(self._kit, box)
        return sum(len(self._id_lines(ids)) for ids in following) if any(following) else math.ceil(len(box.moves) / 3)

    def _id_lines(self, ids: list[str]) -> list[str]:
        return wrapped(" ".join(ids), self._step - 13, _KEY_SIZE)

    def _cell(self, cell: Box | int, board: float, height: float) -> list[Shape]:
        width, artist = self._step, self._artist
        if isinstance(cell, int):
            words = tr("The machine's turn {number}", number=cell)
            return [
                Circle(width / 2, _ID_HEIGHT + 8, 8, INK),
                centred(width / 2, _ID_HEIGHT + 8, self._kit.turns[cell][0].id[0], 11, True, WHITE),
                *lines_of_text(words, width / 2, _ID_HEIGHT + 17, width - 4, PUPIL, True, "middle")[0],
            ]
        shapes: list[Shape] = [Text(1.8, _ID_HEIGHT - 0.9, cell.id, 4.6, True)]
        picture = artist.with_dice(cell.position, list(cell.moves))
        if artist.is_heap:
            square = (width - 9) / artist.size()[0]
            shapes += [
                Rect(0.3, 0, width - 1.6, height - 2, "", SOFT_INK, 0.3, 2),
                Group(1.5, _ID_HEIGHT + 1, picture, square),
            ]
            for place, colour in enumerate(cell.colours):
                y = _ID_HEIGHT + 1 + square * (artist.size(place)[1] + artist.size(place + 1)[1]) / 2
                shapes += artist.labels.bead(self._kit.colours[colour], width - 5, y, 2.6)
            return shapes
        return [
            *shapes,
            artist.fitted(picture, 1.5, _ID_HEIGHT, width - 3, board),
            *self._key(cell, _ID_HEIGHT + board + 0.7),
        ]

    def _key(self, box: Box, top: float) -> list[Shape]:
        """Each move's die and mark, and the boxes that can follow it."""
        shapes: list[Shape] = []
        following = next_boxes(self._kit, box)
        row = 0
        for place, (colour, ids) in enumerate(zip(box.colours, following, strict=True)):
            row, column = (row, 0) if any(following) else divmod(place, 3)
            x, y = 1.6 + column * (self._step - 3) / 3, top + row * _KEY_LINE
            shapes += [
                placed(die(place + 1), x, y, 3.6),
                *self._artist.labels.bead(self._kit.colours[colour], x + 6.1, y + 1.8, 1.95),
            ]
            shapes += arrow((x + 8.8, y + 1.8), (x + 11.3, y + 1.8), 0.35) if ids else []
            for line in self._id_lines(ids):
                shapes += [Text(x + 12, top + row * _KEY_LINE + 3.05, line, _KEY_SIZE)] if line else []
                row += 1
        return shapes


def next_boxes(kit: Kit, box: Box) -> list[list[str]]:
    """For each of a box's moves, the boxes that the human's replies lead to."""
    _, children = kit.box_nodes[kit.graph.number(box.position, kit.side)]
    replies = (
        {kit.box_nodes[n][0] for n in kit.graph.nodes[child].children if n in kit.box_nodes} for child in children
    )
    return [[box.id for box in sorted(boxes, key=kit.boxes.index)] for boxes in replies]


PRINTABLE = Printable(
    Listed(
        "paper-machine.pdf",
        Use.LESSON,
        tr_later("Paper machine"),
        tr_later("The whole machine, for a die and a pencil."),
    ),
    paper_machine_pages,
    to_print=lambda job, sheets: once(sheets, tr("the class's machine")),
)
