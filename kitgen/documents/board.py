"""board.pdf: the board and its pieces, paper tokens, and a mat that groups the boxes by turn."""

import math
from collections import Counter

from kitgen.base.text import sentence
from kitgen.canvas.document import Document
from kitgen.canvas.shapes import INK, RULE, SOFT_INK, Circle, Group, Line, Page, Rect, Shape, Text
from kitgen.canvas.type import centred, size_to_fit
from kitgen.documents.job import Job
from kitgen.documents.paper_machine import fits_on_paper
from kitgen.documents.printable import Listed, Printable, Use
from kitgen.games import O, X
from kitgen.kits.kit import Box, Kit
from kitgen.languages.catalogue import tr, tr_count, tr_later
from kitgen.pictures.boards import grid, piece
from kitgen.pictures.characters import pawn, placed

_MOST_CUPS_ON_A_MAT = 40
# A cup is about 70 mm wide at its rim.
_RING_WIDTH, _RING_GAP = 72, 3


def board_pages(job: Job) -> list[Page]:
    document = job.document(tr("Board, tokens and mat"))
    _board(job, document)
    _tokens(job, document)
    (_mat if job.on == "cup" and len(job.kit.boxes) <= _MOST_CUPS_ON_A_MAT else _signs)(job, document)
    return document.pages()


def _piece(job: Job, kind: str, x: float, y: float, size: float) -> Group:
    """A piece centred on the point. It is drawn as a pawn in a game whose pieces move, and otherwise as an X or O."""
    picture = pawn(kind) if job.artist.move_squares == 2 else piece(kind, 0.5, 0.5, 0.36)
    return placed(picture, x - size / 2, y - size / 2, size)


def _ghost(drawn: Group) -> Group:
    """The piece with its black turned grey, to show where it starts. The grey is dark enough to photocopy."""

    def grey(colour: str) -> str:
        return RULE if colour == INK else colour

    parts = (shape for shape in drawn.members() if isinstance(shape, Line | Circle))
    return drawn._replace(shapes=[part._replace(fill=grey(part.fill), stroke=grey(part.stroke)) for part in parts])


def pieces_needed(kit: Kit) -> Counter[str]:
    """The most of each kind that any position has."""
    pieces: Counter[str] = Counter()
    for node in kit.graph.nodes:
        pieces |= Counter("".join(kit.game.picture(node.position)).replace(".", ""))
    return pieces


def _board(job: Job, document: Document) -> None:
    game = job.kit.game
    pieces = pieces_needed(job.kit)
    document.title(sentence(game.title), tr("The machine is {side}", side=job.kit.side) if game.square_names else "")
    side = 30.0
    if game.square_names:
        start = game.picture(game.start)
        columns, rows = len(start[0]), len(start)
        square = min(48, document.width / columns, 150 / rows)
        left, side = (document.width - square * columns) / 2, min(side, square * 0.8)
        shapes: list[Shape] = [Group(left, 1, grid(columns, rows, 0.018), square)]
        for name, (column, row) in game.square_names.items():
            x, y = left + column * square, 1 + row * square
            shapes.append(Text(x + square * 0.05, y + square * 0.94, name, square * 0.12, True, fill=SOFT_INK))
            if start[row][column] in (X, O):
                shapes.append(_ghost(_piece(job, start[row][column], x + square / 2, y + square / 2, square * 0.52)))
        document.put(
            [*shapes, centred(document.width / 2, rows * square + 6, tr("The human sits on this side"), 3.6)],
            rows * square + 9,
        )
    document.heading(tr("Pieces to cut out (print on one side)"))
    width, height = (side, side) if "|" not in pieces else (document.width / 10, 50)

    def draw(kind: str) -> list[Shape]:
        stick = Rect(width * 0.3, 3, width * 0.4, height - 6, INK if job.options.mono else "#8a5a2b", radius=2)
        face = stick if kind == "|" else _piece(job, kind, width / 2, height / 2, side * 0.84)
        return [Rect(0, 0, width, height, "", RULE), face]

    kinds, across = sorted(pieces.elements(), reverse=True), int(document.width / width + 1e-6)
    for first in range(0, len(kinds), across):
        document.put([Group(n * width, 0, draw(kind)) for n, kind in enumerate(kinds[first : first + across])], height)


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


def _mat(job: Job, document: Document) -> None:
    height = _RING_WIDTH + _RING_GAP
    columns = int(document.width // height)
    x, y = document.width / columns / 2, height / 2

    def draw(box: Box) -> list[Shape]:
        return [Circle(x, y, _RING_WIDTH / 2, "", SOFT_INK, 0.4), centred(x, y, box.id, 16, True, SOFT_INK)]

    for turn, boxes in job.kit.turns.items():
        for first in range(0, len(boxes), columns):
            new_page = (turn, first) == (job.kit.first_turn, 0) or document.room < height + (0 if first else 10)
            if new_page:
                document.title(tr("Mat"), tr("Stand each {box} on its own ring", **job.words.gaps))
            if new_page or not first:
                document.heading(tr("The machine's turn {turn}", turn=turn))
            document.tiles(boxes[first : first + columns], draw, columns, height)


def _signs(job: Job, document: Document) -> None:
    words, width = job.words, document.width
    document.title(tr("Mat"), job.kit.title)
    document.paragraph(
        tr("Print on one side, cut out the strips, and stack each turn's {boxes} behind its own.", **words.gaps)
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


def _to_print(job: Job, sheets: int) -> str:
    return tr("page 1: what you play with") if fits_on_paper(job.kit) else tr("page 1: a large board")


PRINTABLE = Printable(
    Listed("board.pdf", Use.BUILDING, tr_later("Board and pieces"), tr_later("What you play with, and paper tokens.")),
    board_pages,
    to_print=_to_print,
)
