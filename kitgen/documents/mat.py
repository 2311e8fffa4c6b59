"""The mat: every box's picture, with a spot beside it for each bead, so that a table needs only one cup."""

from kitgen.canvas.document import PUPIL, Document
from kitgen.canvas.shapes import INK, SOFT_INK, WHITE, Group, Rect, Shape
from kitgen.canvas.type import centred, lines_of_text
from kitgen.documents.card_rows import card_rows
from kitgen.languages.catalogue import tr
from kitgen.learning.state import MachineState
from kitgen.pictures.characters import PALE, arrow, machine, placed
from kitgen.pictures.machine_cards import mat_card, spot
from kitgen.pictures.props import container
from kitgen.pictures.pupil_boards import PupilArtist
from kitgen.pictures.storyboards import Picture, captions_below, game_frames

#: A card of a third of the page has room for this many spots.
_MOST_SPOTS = 4
_ROWS = 4


class Mat:
    """Laid out once, and put in each team's set."""

    def __init__(self, state: MachineState, pupils: PupilArtist, width: float, height: float) -> None:
        self._kit, self._pupils, self._artist, self._width = pupils.kit, pupils, pupils.labels, width
        self._accent = self._artist.accent
        is_small = max(len(box.moves) for box in self._kit.boxes) <= _MOST_SPOTS and self._artist.size[0] < 4
        self._row = height / _ROWS - 0.01
        self._sections = card_rows(state, self._artist, mat_card, 3 if is_small else 2, width, self._row)
        self._laying_out = self._how_to_lay_out(state.beads)
        frames = game_frames(pupils, "mat")
        self._example = captions_below(pupils, frames, width, PUPIL, height / 6.6, -(-len(frames) // 2))

    def put(self, document: Document, aside: str) -> None:
        def new_sheet(title: str) -> None:
            document.banner(title, aside, machine("thinking", self._kit.recipe.on), self._accent)

        new_sheet(tr("Lay out your machine"))
        document.put(self._laying_out.shapes, self._laying_out.height, 3)
        for number, (rows, _) in enumerate(self._sections):
            for place, row in enumerate(rows):
                # A later turn starts a sheet of its own unless all of it fits on this one.
                if document.room < self._row * (len(rows) if number and not place else 1):
                    new_sheet(tr("The machine"))
                document.put(row, self._row)
            if not number and len(self._sections) > 1 and self._example_fits(document):
                document.put([], 4)
                document.heading(tr("An example game"))
                document.put(self._example.shapes, self._example.height)

    def _example_fits(self, document: Document) -> bool:
        """It takes only room that the next turn can't use."""
        return self._example.height + 4 + Document.HEADING <= document.room < len(self._sections[1].rows) * self._row

    def _how_to_lay_out(self, beads: int) -> Picture:
        kit, artist, gaps = self._kit, self._artist, self._kit.words.gaps
        name = kit.boxes[0].colours[0]
        bead, fill = artist.bead(kit.colours[name], -17, 13, 5.5), WHITE if artist.mono else PALE
        sheets = (Rect(x, 3, 14, 20, WHITE, INK, 0.4, 0.5) for x in (-23, -7, 9))
        letters = (centred(x, 13, letter, 8, True, self._accent) for x, letter in zip((-16, 0, 16), "ABC", strict=True))
        steps: list[tuple[list[Shape], str]] = [
            (
                [*bead, *arrow((-9.5, 13), (1, 13), 1, SOFT_INK), *spot(artist, name, 12, 13)],
                tr("Put a {bead} of the right colour on each of the {count} spots.", count=beads, **gaps),
            ),
            ([placed(container("cup", fill), -12, 1, 24)], tr("Keep one empty cup for shaking.")),
        ]
        if len(self._sections) > 1:
            steps.insert(0, ([*sheets, *letters], tr("Lay this sheet beside the next ones. Don't cut them.")))
        empty = tr("When a {bead} is {taken}, its spot stays empty.", **gaps)
        steps.append(([placed(machine("thinking", kit.recipe.on), -24, 2, 22), *spot(artist, name, 12, 13)], empty))
        step, tallest = self._width / len(steps), 0.0
        shapes: list[Shape] = []
        for place, (picture, words) in enumerate(steps):
            x = (place + 0.5) * step
            text, height = lines_of_text(words, x, 27, step - 4, PUPIL, anchor="middle")
            shapes += [Group(x, 3, picture, 0.85), *text]
            tallest = max(tallest, height)
        return Picture(self._width, 30 + tallest, shapes)
