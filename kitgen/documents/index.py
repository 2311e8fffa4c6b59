"""index.pdf: from any board, as it stands on the table, to its box."""

from functools import partial
from itertools import groupby

from kitgen.canvas.document import Document
from kitgen.canvas.shapes import INK, SOFT_INK, Group, Page, Rect, Shape, Text
from kitgen.canvas.type import centred, size_to_fit
from kitgen.documents.job import Job
from kitgen.documents.printable import Listed, Printable, Use
from kitgen.kits.kit import Found
from kitgen.languages.catalogue import tr, tr_count, tr_later
from kitgen.pictures.boards import grid, piece
from kitgen.pictures.colour_key import put_colour_key

# A section longer than this gets a signpost at each new top row.
_LONGEST_WITHOUT_SIGNPOSTS = 40
_SEARCH_ORDER = str.maketrans("XO.", "abc")


def index_pages(job: Job) -> list[Page]:
    return _Index(job).pages()


class _Index:
    def __init__(self, job: Job) -> None:
        self.job, self.kit, self.artist = job, job.kit, job.artist
        self.document: Document = job.document(tr("Index"))
        game, boards = job.kit.game, list(job.kit.boards())
        if game.square_names:
            boards.sort(key=lambda found: (self._pieces(found), found.position.translate(_SEARCH_ORDER)))
            boards.sort(key=lambda found: abs(self._pieces(found) - self._count(game.start)))
        self.boards = boards
        # If each colour always means one square of a label, the index prints a key grid for each way of turning the
        # board, in place of the colours on every board.
        self.keyed = job.kit.colours_mean_squares and job.kit.ways_round > 1
        square = 3.7 if self.keyed else 8.5 if len(boards) < 60 else 6.4
        self.columns = int(self.document.width // (square * self.artist.size[0] + 4))
        self.width = self.document.width / self.columns
        self.board_height = self.artist.height_for(self.width - 4)
        self.height = self.board_height + (5.6 if self.keyed else 8)

    def _count(self, position: str) -> int:
        return sum(kind != "." for row in self.kit.game.picture(position) for kind in row)

    def _pieces(self, found: Found) -> int:
        return self._count(found.position) if self.kit.game.square_names else 0

    def pages(self) -> list[Page]:
        document = self.document
        self._start_page(self._advice())
        for pieces, section in groupby(self.boards, self._pieces):
            entries = self._with_signposts(list(section))
            for first in range(0, len(entries), self.columns):
                if document.room < self.height + (0 if first else 10):
                    self._start_page()
                    document.heading(self._heading(pieces, continued=first > 0))
                elif not first:
                    document.heading(self._heading(pieces, continued=False))
                document.tiles(entries[first : first + self.columns], self._entry, self.columns, self.height)
        return document.pages()

    def _advice(self) -> str:
        order = tr(
            "Count the pieces to find the section. In a section, boards are in order of their top row, then the next "
            "row, and so on: X comes first, then O, then an empty square."
        )
        under = tr("Under each board is its {box}.", **self.kit.words.gaps)
        if self.keyed:
            under = tr(
                "Under each board is its {box}, and the number of the key grid that shows where each colour goes on "
                "the table.",
                **self.kit.words.gaps,
            )
        return f"{order} {under}" if self.kit.game.square_names else under

    def _heading(self, pieces: int, continued: bool) -> str:
        if not self.kit.game.square_names:
            return tr("Every position, continued") if continued else tr("Every position")
        if continued:
            return tr_count("{count} piece on the board, continued", "{count} pieces on the board, continued", pieces)
        return tr_count("{count} piece on the board", "{count} pieces on the board", pieces)

    def _with_signposts(self, section: list[Found]) -> list[Found | str]:
        entries: list[Found | str] = []
        for top_row, boards in groupby(section, lambda found: self.kit.game.picture(found.position)[0]):
            entries += [top_row] * (len(section) > _LONGEST_WITHOUT_SIGNPOSTS)
            entries += boards
        return entries

    def _start_page(self, advice: str = "") -> None:
        self.document.title(tr("Which {box}?", **self.kit.words.gaps), self.kit.title)
        if advice:
            self.document.paragraph(advice, size=3.3)
            put_colour_key(self.document, self.artist, 3.3)
        if self.keyed:
            count = self.kit.ways_round
            side = min(20, self.document.width / count - 3.5)
            self.document.tiles(range(count), partial(self._key_grid, side), count, self.artist.height_for(side) + 5)

    def _key_grid(self, side: float, number: int) -> list[Shape]:
        game, symmetry, colours = self.kit.game, self.kit.symmetries[number], self.kit.recipe.colours
        shapes: list[Shape] = [*grid(*map(int, self.artist.size))]
        for square in game.square_names:
            place = game.colour_slot(symmetry.move(square))
            if place is not None and place < len(colours) and colours[place].name in self.kit.colours:
                shapes += self.artist.move_layers(square, colours[place])[1]
        board = self.artist.fitted(shapes, 0, 4.4, side, self.artist.height_for(side))
        return [Text(0, 3.2, tr("Key {number}", number=number + 1), 3.2, True), board]

    def _entry(self, entry: Found | str) -> list[Shape]:
        width, height = self.width - 4, self.board_height
        if isinstance(entry, str):
            row = [*grid(len(entry), 1), *(s for x, kind in enumerate(entry) for s in piece(kind, x + 0.5, 0.5, 0.29))]
            square = (width - 1) / len(entry)
            return [
                Rect(-0.8, 0, width + 1.6, self.height - 1.6, "#d4d4d4", radius=1),
                centred(width / 2, 3, tr("Top row"), size_to_fit(tr("Top row"), width + 1, 2.5, True), True),
                Rect(0.5, 6, width - 1, square, "#ffffff"),
                Group(0.5, 6, row, square),
            ]
        if not self.keyed:
            board = self.artist.fitted(self.artist.board(entry.position, entry.moves), 0, 0, width, height)
            return [board, centred(width / 2, height + 2.8, entry.box.id, 3.8, True)]
        key = str(self.kit.symmetries.index(entry.symmetry) + 1)
        return [
            self.artist.fitted(self.artist.position(entry.position), 0, 0, width, height),
            Text(0, height + 2.9, entry.box.id, 2.8, True, fill=INK),
            Text(width, height + 2.9, key, 2.8, anchor="end", fill=SOFT_INK),
        ]


PRINTABLE = Printable(
    Listed("index.pdf", Use.BUILDING, tr_later("Index"), tr_later("Finds the {box} for any board.")),
    index_pages,
    grows_with_the_kit=True,
)
