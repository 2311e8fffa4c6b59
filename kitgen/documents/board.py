"""board.pdf: the board and its pieces, paper tokens, and a sign for each turn's boxes."""

import math
from collections import Counter

from kitgen.base.text import sentence
from kitgen.canvas.document import PUPIL, Document
from kitgen.canvas.shapes import INK, RULE, SOFT_INK, Circle, Group, Line, Page, Rect, Shape, Text
from kitgen.canvas.type import centred, size_to_fit, text_width
from kitgen.documents.job import Job
from kitgen.documents.printable import Listed, Printable, Use
from kitgen.games import O, X
from kitgen.kits.kit import Kit
from kitgen.languages.catalogue import tr, tr_count, tr_later
from kitgen.pictures.boards import grid, piece
from kitgen.pictures.characters import icon, machine, pawn, placed, player
from kitgen.pictures.pupil_boards import PupilArtist
from kitgen.pictures.storyboards import Picture

_CUT = (1.6, 1.2)
#: The room for the words that say whose side of the board it is, and for those over the pieces.
_SIDE, _SCISSORS = 10.0, 9.0


def board_pages(job: Job) -> list[Page]:
    document = job.document(tr("Board, tokens and signs"))
    pupils = PupilArtist(job.kit, job.options.mono)
    BoardPage(pupils, document.width, document.under_a_banner, names_squares=True).put(document, "")
    _tokens(job, document)
    _signs(job, document)
    return document.pages()


def pieces_needed(kit: Kit) -> Counter[str]:
    """The most of each kind that any position has."""
    pieces: Counter[str] = Counter()
    for node in kit.graph.nodes:
        pieces |= Counter("".join(kit.game.picture(node.position)).replace(".", ""))
    return pieces


def _ghost(drawn: Group) -> Group:
    """The piece with its black turned grey, to show where it starts. The grey is dark enough to photocopy."""

    def grey(colour: str) -> str:
        return RULE if colour == INK else colour

    parts = (shape for shape in drawn.members() if isinstance(shape, Line | Circle))
    return drawn._replace(shapes=[part._replace(fill=grey(part.fill), stroke=grey(part.stroke)) for part in parts])


class BoardPage:
    """A board that fills the page, with its pieces at the foot, where they come off with one cut."""

    def __init__(self, pupils: PupilArtist, width: float, height: float, names_squares: bool = False) -> None:
        self._pupils, self._kit, self._game, self._width = pupils, pupils.kit, pupils.game, width
        pieces = self._pieces()
        room = height - pieces.height - _SCISSORS - 0.01
        board = self._board(room, names_squares) if self._game.square_names else self._heap(room)
        cut = tr("Cut out the pieces.")
        scissors: list[Shape] = [placed(icon("cut"), 0, room + 1, 7), Text(9, room + 6, cut, PUPIL)]
        self._page = Picture(width, height - 0.01, [*board, *scissors, Group(0, room + _SCISSORS, pieces.shapes)])

    def put(self, document: Document, aside: str) -> None:
        accent = self._pupils.labels.accent
        document.banner(sentence(self._game.title), aside, player(), accent)
        document.put(self._page.shapes, self._page.height)

    def _piece(self, kind: str, x: float, y: float, size: float) -> Group:
        """A piece centred on the point: a pawn in a game whose pieces move, and otherwise an X or an O."""
        picture = pawn(kind) if self._pupils.has_pawns else piece(kind, 0.5, 0.5, 0.36)
        return placed(picture, x - size / 2, y - size / 2, size)

    def _board(self, room: float, names_squares: bool) -> list[Shape]:
        start = self._game.picture(self._game.start)
        square = min(self._width / len(start[0]), (room - 2 * _SIDE) / len(start))
        left, top = (self._width - square * len(start[0])) / 2, (room - square * len(start)) / 2
        shapes: list[Shape] = self._side(machine(on=self._kit.recipe.on), tr("The machine's side"), top - _SIDE)
        shapes.append(Group(left, top, grid(len(start[0]), len(start), 0.018), square))
        for name, (column, row) in self._game.square_names.items():
            x, y = left + column * square, top + row * square
            if names_squares:
                shapes.append(Text(x + square * 0.05, y + square * 0.94, name, square * 0.1, True, fill=SOFT_INK))
            if start[row][column] in (X, O):
                # In a ring, so that it is a place to stand on, and not another piece.
                shapes.append(Circle(x + square / 2, y + square / 2, square * 0.2, "", RULE, 0.5))
                shapes.append(_ghost(self._piece(start[row][column], x + square / 2, y + square / 2, square * 0.22)))
            if name in self._barred_squares():
                never = tr("Don't move this one first.")
                shapes.append(placed(icon("no"), x + square * 0.42, y + square * 0.08, square * 0.16))
                shapes.append(centred(x + square / 2, y + square * 0.8, never, size_to_fit(never, square - 4, PUPIL)))
        return shapes + self._side(player(), tr("The player's side"), top + square * len(start) + 1)

    def _barred_squares(self) -> set[str]:
        """The squares of the human's pawns that the kit doesn't let start a game."""
        game = self._game
        if self._kit.machine_starts or not self._pupils.has_pawns:
            return set()
        legal, allowed = (
            {game.squares_of(move)[0] for move in rules.moves(game.start, game.first)}
            for rules in (game, self._kit.scope)
        )
        return {name for name, square in game.square_names.items() if square in legal - allowed}

    def _side(self, face: tuple[Shape, ...], words: str, top: float) -> list[Shape]:
        left = (self._width - text_width(words, 5, True) - 11) / 2
        return [placed(face, left, top, 8.5), Text(left + 11, top + 6.3, words, 5, True)]

    def _heap(self, room: float) -> list[Shape]:
        start = self._pupils.position(self._game.start)
        words = tr("Start each game like this picture.")
        return [
            Rect(0.5, 0.5, self._width - 1, room - 3, "", SOFT_INK, 0.8, 6),
            centred(self._width / 2, 12, words, size_to_fit(words, self._width - 10, 5.5, True), True),
            self._pupils.fitted(start, 10, 20, self._width - 20, room - 30, 0),
        ]

    def _pieces(self) -> Picture:
        needed, rows = pieces_needed(self._kit), self._game.picture(self._game.start)
        kinds = sorted(needed.elements(), reverse=True)
        wide = high = min(30, max(20, self._width / len(kinds)), 150 / max(len(rows), len(rows[0])))
        if "|" in needed:
            wide, high = self._width / max(12, -(-len(kinds) // 2)), 50
        across = int(self._width / wide + 1e-6)
        outline = Line(((0, 0), (wide, 0), (wide, high), (0, high), (0, 0)), SOFT_INK, 0.25, dash=_CUT)
        stick = Rect(wide * 0.3, 3, wide * 0.4, high - 6, INK if self._pupils.labels.mono else "#8a5a2b", radius=2)
        shapes: list[Shape] = []
        for place, kind in enumerate(kinds):
            face = stick if kind == "|" else self._piece(kind, wide / 2, high / 2, wide * 0.84)
            shapes.append(Group(place % across * wide, place // across * high, [outline, face]))
        return Picture(self._width, high * -(-len(kinds) // across), shapes)


def _tokens(job: Job, document: Document) -> None:
    kit = job.kit
    needed: Counter[str] = Counter()
    for box in kit.boxes:
        needed.update(dict(zip(box.colours, box.start, strict=True)))
    document.title(tr("Paper tokens"), tr("In place of {beads}", **kit.words.gaps))
    columns = 9 if needed.total() <= 80 else 14
    side = document.width / columns
    room = columns * int((document.room - 14) // side)
    copies = math.ceil(needed.total() / (room - len(needed)))
    # Any room left over goes to spares, in the same proportions.
    tokens = [
        name for name in kit.colours for _ in range(math.ceil(needed[name] * (room - len(needed)) / needed.total()))
    ]
    document.paragraph(
        tr_count(
            "{count} copy of this sheet fills one machine. Print on one side, on card if you can, and cut along "
            "the lines.",
            "{count} copies of this sheet fill one machine. Print on one side, on card if you can, and cut along "
            "the lines.",
            copies,
        )
    )

    def draw(name: str) -> list[Shape]:
        return [Rect(0, 0, side, side, "", RULE), *job.artist.bead(kit.colours[name], side / 2, side / 2, side * 0.38)]

    document.tiles(tokens, draw, columns, side)


def _signs(job: Job, document: Document) -> None:
    words, width = job.words, document.width
    document.title(tr("Signs"), job.kit.title)
    document.paragraph(
        tr("Print on one side, cut out the strips, and stand each turn's {boxes} behind its own.", **words.gaps)
    )

    def draw(turn: int) -> list[Shape]:
        boxes = job.kit.turns[turn]
        ids = tr("{first} to {last}", first=boxes[0].id, last=boxes[-1].id) if boxes[1:] else boxes[0].id
        put_here = tr("The {bead} drawn", **words.gaps)
        return [
            Rect(0, 0, width, 54, "", RULE),
            Text(8, 21, tr("Turn {turn}", turn=turn), 13, True),
            Text(8, 35, ids, 9, True, fill=SOFT_INK),
            Text(8, 45, tr_count("{count} {box}", "{count} {boxes}", len(boxes), **words.gaps), 4.5),
            Circle(width - 29, 27, 22, "", INK, 0.4),
            centred(width - 29, 27, put_here, size_to_fit(put_here, 38, 4), fill=SOFT_INK),
        ]

    document.tiles(list(job.kit.turns), draw, 1, 54)


PRINTABLE = Printable(
    Listed("board.pdf", Use.BUILDING, tr_later("Board and pieces"), tr_later("What you play with, and paper tokens.")),
    board_pages,
)
