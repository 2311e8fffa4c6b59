"""Text, tables and pictures that flow down pages. Users' text is never read as markup."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from kitgen.canvas.shapes import INK, RULE, SOFT_INK, TINT, Group, Page, Point, Rect, Shape, Text, segment
from kitgen.canvas.type import centred, shortened, size_to_fit, text_width, wrapped
from kitgen.languages.catalogue import small_print, tr

BODY = 3.6
#: 12 point, the least for anything that a pupil must read.
PUPIL = 4.25
#: As a marker, it is drawn as a box.
TICK_BOX = "☐"
_LEADING = 1.4
_MARGIN = 14
_TOP, _FOOT = 12, 16
_BANNER, _BANNER_RISE = 16, 4

_Item = TypeVar("_Item")
#: Text, or a picture drawn from the middle of the cell's left edge.
Cell = str | list[Shape]


class Document:
    HEADING = 8.0

    def __init__(self, paper: Point, footer: str, always: str = "") -> None:
        """`always` ends the footer, and is never the part that is cut short."""
        self._paper, self._footer, self._always = paper, footer, f" · {always}" * bool(always)
        self._accent = INK
        self._pages: list[Page] = []
        self._waiting: tuple[str, float] | None = None
        self.width = paper[0] - 2 * _MARGIN
        self._y = self._bottom = paper[1] - _FOOT
        #: The height that a page has left after `banner`.
        self.under_a_banner = self._bottom - _TOP + _BANNER_RISE - _BANNER

    @property
    def room(self) -> float:
        """The height that is left on this page."""
        return self._bottom - self._y - (self._waiting[1] if self._waiting else 0)

    def new_page(self) -> None:
        self._pages.append(Page(*self._paper, []))
        self._y = _TOP

    def put(self, shapes: Sequence[Shape] | Callable[[], Sequence[Shape]], height: float, gap: float = 0) -> None:
        """A picture as wide as the text, on the next page if it doesn't fit on this one."""
        if height > self.room + 1e-6:
            self.new_page()
        if self._waiting:
            (text, space), self._waiting = self._waiting, None
            self.put(
                [Text(0, space - 2.2, text, size_to_fit(text, self.width, 4.8, True), True, fill=self._accent)], space
            )
        self._pages[-1].shapes.append(Group(_MARGIN, self._y, shapes))
        self._y += height + gap

    def title(self, text: str, aside: str = "", new_page: bool = True) -> None:
        self._waiting = None
        self._y += 6
        if new_page or self.room < 60:
            self.new_page()
        aside = shortened(aside, self.width * 0.45, BODY)
        size = size_to_fit(text, self.width - text_width(aside, BODY) - 4, 7, True)
        words = [Text(0, 7, text, size, True), Text(self.width, 7, aside, BODY, anchor="end", fill=SOFT_INK)]
        self.put([*words, segment(0, 10, self.width, 10, INK, 0.5)], 13)

    def banner(self, text: str, aside: str, picture: Sequence[Shape], accent: str = INK) -> None:
        """Start a page with a character beside its title. `accent` colours the title and the headings under it."""
        self._waiting, self._accent = None, accent
        self.new_page()
        self._y -= _BANNER_RISE
        small = max(3.0, size_to_fit(aside, self.width * 0.4, 4.6, True))
        aside = shortened(aside, self.width * 0.4, small, True)
        wide = text_width(aside, small, True) + 7 if aside else 0
        size = size_to_fit(text, self.width - wide - 20, 8, True)
        shapes: list[Shape] = [Group(0, 0, picture, 14), Text(17, 7.5 + size * 0.36, text, size, True, fill=accent)]
        if aside:
            shapes.append(Rect(self.width - wide, 2.5, wide, 10, "", accent, 0.5, 5))
            shapes.append(centred(self.width - wide / 2, 7.5, aside, small, True))
        self.put(shapes, _BANNER)

    def heading(self, text: str) -> None:
        """Add a heading. It is drawn with the next thing put, so that it is never left alone at the foot of a page."""
        self._waiting = text, self.HEADING

    def paragraph(self, text: str, lead: str = "", marker: str = "", size: float = BODY) -> None:
        """`lead` is a few bold words to start with; `marker` is a bullet or a number to hang the text from."""
        left = size * 1.8 if marker else 0
        indent = text_width(f"{lead} ", size, True) if lead else 0
        lines = wrapped(text, self.width - left, size, indent=indent)
        if self.room < min(len(lines), 4) * size * _LEADING:
            self.new_page()
        # A screen reader takes words in the order in which they are drawn, so these come before the first line.
        starts: list[Shape] = [Text(x, size, bold, size, True) for x, bold in ((0, marker), (left, lead)) if bold]
        if marker == TICK_BOX:
            starts[0] = Rect(0.1, size * 0.15, size * 0.9, size * 0.9, "", INK, 0.25, 0.4)
        for number, line in enumerate(lines):
            words = Text(left + (0 if number else indent), size, line, size)
            self.put([words] if number else [*starts, words], size * _LEADING)
        self._y += size * (0.3 if marker else 0.55)

    def items(self, texts: Sequence[str], marker: str = "", size: float = BODY) -> None:
        """A list, numbered unless a marker is given."""
        for number, text in enumerate(texts, 1):
            self.paragraph(text, marker=marker or f"{number}.", size=size)

    def table(
        self,
        headings: Sequence[str],
        rows: Sequence[Sequence[Cell]],
        shares: Sequence[float],
        left: int = 1,
        size: float = 3.3,
    ) -> None:
        """The first `left` columns are set left, and the others, being numbers, right."""
        height = 6.4
        edges = [self.width * sum(shares[:n]) / sum(shares) for n in range(len(shares) + 1)]

        def line(cells: Sequence[Cell], bold: bool) -> list[Shape]:
            shapes: list[Shape] = [Rect(0, 0, self.width, height, TINT)] if bold else []
            for number, cell in enumerate(cells):
                start, end = edges[number] + 1.5, edges[number + 1] - 1.5
                if isinstance(cell, str):
                    fitted = max(2.3, size_to_fit(cell, end - start, size, bold))
                    text = shortened(cell, end - start, fitted, bold)
                    x = start if number < left else end
                    shapes.append(Text(x, 4.4, text, fitted, bold, "start" if number < left else "end"))
                else:
                    shapes.append(Group(start, height / 2, cell))
            return [*shapes, segment(0, height, self.width, height, RULE, 0.15)]

        for number, row in enumerate(rows):
            if not number or self.room < height:
                self.put(line(headings, True), 2 * height, -height)
            self.put(line(row, False), height)
        self._y += 3

    def tiles(
        self, items: Sequence[_Item], draw: Callable[[_Item], Sequence[Shape]], columns: int, height: float
    ) -> None:
        """A picture for each item, in rows. Each is drawn only when its page is written."""

        def row(first: int) -> list[Shape]:
            some = items[first : first + columns]
            return [Group(n * self.width / columns, 0, draw(item)) for n, item in enumerate(some)]

        for first in range(0, len(items), columns):
            self.put(partial(row, first), height)

    def pages(self) -> list[Page]:
        foot = self._paper[1] - 9
        for number, page in enumerate(self._pages, 1):
            where = tr("Print at 100%, on one side · page {page} of {pages}", page=number, pages=len(self._pages))
            room = self.width - text_width(where, 2.6) - 5
            name = shortened(self._footer, max(20, room - text_width(self._always, 2.6)), 2.6) + self._always
            page.shapes.append(Text(_MARGIN, foot, name, size_to_fit(name, room, 2.6), fill=SOFT_INK))
            page.shapes.append(Text(_MARGIN + self.width, foot, where, 2.6, anchor="end", fill=SOFT_INK))
            if credit := small_print():
                page.shapes.append(Text(_MARGIN, foot + 3, shortened(credit, self.width, 2.2), 2.2, fill=SOFT_INK))
        return self._pages
