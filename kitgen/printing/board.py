"""board.pdf: the board and its pieces, paper tokens, and a mat that groups the boxes by turn."""

import math
from collections import Counter

from kitgen.drawing.boards import grid, piece
from kitgen.drawing.shapes import INK, RULE, SOFT_INK, Circle, Group, Page, Rect, Shape, Text
from kitgen.drawing.type import centred, size_to_fit
from kitgen.kits.kit import Box
from kitgen.printing.document import Document
from kitgen.printing.job import Job
from kitgen.text import counted, sentence

_MOST_CUPS_ON_A_MAT = 40


def board_pages(job: Job) -> list[Page]:
    document = job.document("Board, tokens and mat")
    _board(job, document)
    _tokens(job, document)
    (_mat if job.on == "cup" and len(job.kit.boxes) <= _MOST_CUPS_ON_A_MAT else _signs)(job, document)
    return document.pages()


def _board(job: Job, document: Document) -> None:
    game = job.kit.game
    pieces: Counter[str] = Counter()
    for node in job.kit.graph.nodes:
        pieces |= Counter("".join(game.picture(node.position)).replace(".", ""))
    document.title(sentence(game.title), f"The machine is {job.kit.side}" if game.square_names else "")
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
            if start[row][column] != ".":
                shapes.append(centred(x + square / 2, y + square / 2, start[row][column], square * 0.4, fill="#d0d0d0"))
        document.put(
            [*shapes, centred(document.width / 2, rows * square + 6, "The human sits on this side", 3.6)],
            rows * square + 9,
        )
    document.heading("Pieces to cut out")
    width, height = (side, side) if "|" not in pieces else (document.width / 10, 50)

    def draw(kind: str) -> list[Shape]:
        stick = Rect(width * 0.3, 3, width * 0.4, height - 6, INK if job.options.mono else "#8a5a2b", radius=2)
        face = [stick] if kind == "|" else piece(kind, width / 2, height / 2, side * 0.3)
        return [Rect(0, 0, width, height, "", RULE), *face]

    kinds, across = sorted(pieces.elements(), reverse=True), int(document.width / width + 1e-6)
    for first in range(0, len(kinds), across):
        document.put([Group(n * width, 0, draw(kind)) for n, kind in enumerate(kinds[first : first + across])], height)


def _tokens(job: Job, document: Document) -> None:
    kit = job.kit
    needed: Counter[str] = Counter()
    for box in kit.boxes:
        needed.update(dict(zip(box.colours, box.start, strict=True)))
    document.title("Paper tokens", f"In place of {kit.words.beads}")
    columns = 9 if needed.total() <= 80 else 14
    side = document.width / columns
    room = columns * int((document.room - 14) // side)
    copies = math.ceil(needed.total() / (room - len(needed)))
    # Any room left over goes to spares, in the same proportions.
    tokens = [
        name for name in kit.colours for _ in range(math.ceil(needed[name] * (room - len(needed)) / needed.total()))
    ]
    document.paragraph(
        f"{counted(copies, 'copy')} of this sheet {'fills' if copies == 1 else 'fill'} one machine. Print on card if "
        "you can, and cut along the lines."
    )

    def draw(name: str) -> list[Shape]:
        return [Rect(0, 0, side, side, "", RULE), *job.artist.bead(kit.colours[name], side / 2, side / 2, side * 0.38)]

    document.tiles(tokens, draw, columns, side)


def _mat(job: Job, document: Document) -> None:
    side = document.width / 4

    def draw(box: Box) -> list[Shape]:
        return [
            Circle(side / 2, side / 2, side / 2 - 2, "", SOFT_INK, 0.4),
            centred(side / 2, side / 2, box.id, 11, True, SOFT_INK),
        ]

    for turn, boxes in job.kit.turns.items():
        if turn == job.kit.first_turn or document.room < math.ceil(len(boxes) / 4) * side + 10:
            document.title("Mat", f"Stand each {job.words.box} on its own ring")
        document.heading(f"The machine's turn {turn}")
        document.tiles(boxes, draw, 4, side)


def _signs(job: Job, document: Document) -> None:
    words, width = job.words, document.width
    document.title("Mat", job.kit.title)
    document.paragraph(f"Cut out the strips, and stack each turn's {words.boxes} behind its own.")

    def draw(turn: int) -> list[Shape]:
        boxes = job.kit.turns[turn]
        ids = f"{boxes[0].id} to {boxes[-1].id}" if boxes[1:] else boxes[0].id
        put_here = f"The {words.bead} drawn"
        return [
            Rect(0, 0, width, 54, "", RULE),
            Text(8, 21, f"Turn {turn}", 13, True),
            Text(8, 35, ids, 9, True, fill=SOFT_INK),
            Text(8, 45, words.of_boxes(len(boxes)), 4.5),
            Circle(width - 29, 27, 22, "", INK, 0.4),
            centred(width - 29, 27, put_here, size_to_fit(put_here, 38, 4), fill=SOFT_INK),
        ]

    document.tiles(list(job.kit.turns), draw, 1, 54)
