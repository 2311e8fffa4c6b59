"""paper-machine.pdf: a whole eat-last machine on paper, with a die in place of the sweets."""

import math

from kitgen.drawing.shapes import RULE, Page, Rect, Shape, Text
from kitgen.drawing.type import centred, size_to_fit
from kitgen.kits.kit import Box, Kit
from kitgen.printing.job import Job

_MOST_BOXES = 120
_FACES = 6
_SMALLEST_SQUARE = 6.3


def fits_on_paper(kit: Kit) -> bool:
    """A die and a pencil can only stand in for one bead a move, taken away for good."""
    simple = all(len(box.moves) <= _FACES and set(box.start) == {1} for box in kit.boxes)
    return kit.rule.last_only and kit.rule.empty == "resign" and len(kit.boxes) <= _MOST_BOXES and simple


def die_faces(moves: int) -> list[str]:
    """The throws for each move. Every move gets as many, and any left over are thrown again."""
    each = _FACES // moves
    return [f"{n * each + 1}–{(n + 1) * each}" if each > 1 else str(n + 1) for n in range(moves)]


def paper_machine_pages(job: Job) -> list[Page]:
    kit, artist = job.kit, job.artist
    if not fits_on_paper(kit):
        return []
    document = job.document("Paper machine")
    document.title(f"{kit.title} on paper", "Team: ______________________")
    thing = "arrow" if artist.move_squares == 2 else "move"
    mirror = ", or its mirror image" if len(kit.scope.symmetries) > 1 else ""
    for lead, text in (
        (
            "The machine's turn:",
            f"find the board{mirror}, roll a die, and play the {thing} with that number. If the number is missing or "
            f"crossed out, roll again. If every {thing} is crossed out, the machine gives up and loses.",
        ),
        ("When it loses,", f"cross out the last {thing} that it played. {' '.join(kit.limits())}"),
    ):
        document.paragraph(text, lead, size=3.2)

    def square_with(columns: int) -> float:
        rows = math.ceil(len(kit.boxes) / columns)
        return min((document.width / columns - 3.5) / artist.size[0], (document.room / rows - 15) / artist.size[1])

    columns = max(range(2, 9), key=square_with)
    if (square := square_with(columns)) < _SMALLEST_SQUARE:
        columns = int(document.width // (_SMALLEST_SQUARE * artist.size[0] + 3.5))
        square = (document.width / columns - 3.5) / artist.size[0]
    width, board = document.width / columns, square * artist.size[1]

    def draw(box: Box) -> list[Shape]:
        shapes: list[Shape] = [
            Rect(0.4, 0.4, width - 0.8, board + 14.2, "", RULE, 0.2, 1.5),
            Text(2, 4.6, box.id, 4, True),
            artist.fitted(artist.label_board(box), 1.75, 5.6, width - 3.5, board),
        ]
        step = min(10, (width - 3) / len(box.moves))
        for place, (name, faces) in enumerate(zip(box.colours, die_faces(len(box.moves)), strict=True)):
            x = width / 2 + (place - (len(box.moves) - 1) / 2) * step
            shapes += artist.bead(kit.colours[name], x, board + 8.3, min(2, step * 0.45))
            shapes.append(centred(x, board + 12.4, faces, size_to_fit(faces, step - 0.6, 3.1, True), True))
        return shapes

    document.tiles(kit.boxes, draw, columns, board + 15)
    return document.pages()
