"""The whole machine as one picture: rows of boxes, and a line from each move to the boxes that can follow."""

from itertools import accumulate, pairwise
from statistics import fmean
from typing import NamedTuple

from kitgen.canvas.shapes import INK, SOFT_INK, WHITE, Circle, Group, Line, Point, Qr, Rect, Shape, Text, segment, tint
from kitgen.canvas.type import CAP_HEIGHT, centred, size_to_fit, text_width
from kitgen.kits.kit import Box, Kit
from kitgen.languages.catalogue import tr
from kitgen.learning.state import MachineState
from kitgen.pictures.boards import Artist

# Past these, boards get too small to read and the lines too many to follow.
_MOST_ROWS, _MOST_IN_A_ROW, _MOST_IN_THE_LAST_ROW = 5, 20, 40
#: The share of its ink that a faded thing keeps, which is enough to survive a photocopier.
_FADED = 0.3
_FADED_LINE, _FADED_TEXT = "#b4b4b4", "#808080"
_PAD = 0.05
#: The height of a line of small print, as a share of the ID's.
_SMALL_PRINT = 0.72
_LANE = 1.2
#: A colour with this much green is too light for a line without an edge, above all in grey.
_LIGHT = 150


class Move(NamedTuple):
    box: Box
    slot: int


#: A place in a row: a box's card, or a lane, which is a gap where a move's line passes on to a later row.
Place = Box | Move


def tree_shapes(state: MachineState, artist: Artist, width: float, height: float) -> list[Shape]:
    """The machine, or a big one's first turns, and a key, filling a space in mm."""
    return _Tree(state, artist).shapes(width, height)


def boxes_in_tree(kit: Kit) -> list[Box]:
    return [box for row in _rows(kit) for box in row]


def boxes_after(kit: Kit, number: int) -> list[Box]:
    """The boxes that the machine can need next, from a node of the graph."""
    if number in kit.box_nodes:
        return [kit.box_nodes[number][0]]
    return list(dict.fromkeys(box for child in kit.graph.nodes[number].children for box in boxes_after(kit, child)))


def _links(kit: Kit, boxes: list[Box]) -> dict[Move, list[Box]]:
    """Where each move can lead among these boxes. A box's moves come after all the moves that lead to it."""
    shown, links = set(boxes), dict[Move, list[Box]]()
    for box, children in (kit.box_nodes[number] for number in kit.graph.forwards if number in kit.box_nodes):
        for slot, child in enumerate(children if box in shown else ()):
            known = links.pop(Move(box, slot), [])
            links[Move(box, slot)] = known + [
                one for one in boxes_after(kit, child) if one in shown and one not in known
            ]
    return links


def _rows(kit: Kit) -> list[list[Box]]:
    """The boxes in rows, for as many turns as fit.

    A box lies below all that lead to it, so in Nim its row may be lower than its turn.
    """
    first, *later = kit.turns.values()
    rows = [first[:_MOST_IN_THE_LAST_ROW]]
    for turn in later:
        if len(turn) > _MOST_IN_THE_LAST_ROW:
            break
        depths = dict.fromkeys([*(box for row in rows for box in row), *turn], 0)
        for move, boxes in _links(kit, list(depths)).items():
            depths |= {box: max(depths[box], depths[move.box] + 1) for box in boxes}
        more = [[box for box in depths if depths[box] == depth] for depth in range(max(depths.values()) + 1)]
        if len(more) > _MOST_ROWS or any(len(row) > _MOST_IN_A_ROW for row in more[:-1]):
            break
        rows = more
    return rows


def faded(shapes: list[Shape]) -> list[Shape]:
    def pale(colour: str) -> str:
        return colour and tint(colour, _FADED)

    def fade(shape: Shape) -> Shape:
        if isinstance(shape, Group):
            return shape._replace(shapes=faded(list(shape.members())))
        if isinstance(shape, Text):
            return shape._replace(fill=_FADED_TEXT)  # Darker than any faded colour, so marks can still be read.
        return shape if isinstance(shape, Qr) else shape._replace(fill=pale(shape.fill), stroke=pale(shape.stroke))

    return list(map(fade, shapes))


def _curve(start: Point, end: Point) -> list[Point]:
    """Points on an S-shaped curve that leaves and arrives going straight down."""
    (left, top), (right, bottom) = start, end
    return [
        (left + (right - left) * t * t * (3 - 2 * t), top + (bottom - top) * t * (1.5 - 1.5 * t + t * t))
        for t in (step / 24 for step in range(25))
    ]


class _Cards:
    """Draws boxes as cards one unit wide: the ID on top, the board, and a tray of beads for lines to leave from."""

    def __init__(
        self, state: MachineState, artist: Artist, row: list[Box], has_lines: bool, counted: bool, wide: bool
    ) -> None:
        """A `wide` card has its tray beside the board, and not below it."""
        self.state, self.artist, self.counted = state, artist, counted
        # A spot on a square is large enough to be its own bead, and to hold its count.
        self.on_squares = artist.move_squares == 1
        self.has_tray = has_lines or not self.on_squares
        board_width, tray_width = (0.5, 0.42) if wide else (1 - 2 * _PAD, 0.96)
        self.tray_middle = 0.98 - tray_width / 2
        self.step = min(0.28 if artist.move_squares else 0.45, tray_width / max(len(box.moves) for box in row))
        # The ID, the largest bead and a line of small print are all in proportion to this.
        self.tab = 0.2 if artist.move_squares else 0.1 if wide else 0.16
        self.radius = min(self.tab * 0.58, self.step * 0.47)
        self.square = board_width / artist.board_size[0]
        self.board_top = self.tab + 0.03 * (not wide)
        self.bottom = self.board_top + self.square * artist.board_size[1]
        small_print = ((not artist.move_squares) + (counted and not self.on_squares)) * self.tab * _SMALL_PRINT
        if not wide:
            self.bottom += 0.03 + small_print + self.radius if self.has_tray else _PAD
        self.print_top = self.bottom - self.radius - small_print - 0.015
        self.height = self.bottom + self.radius * self.has_tray

    def bead_across(self, move: Move) -> float:
        return self.tray_middle + (move.slot - (len(move.box.moves) - 1) / 2) * self.step

    def card(self, box: Box, reached: bool) -> list[Shape]:
        ink, tab = self.artist.accent, self.tab
        half = max(tab, text_width(box.id, tab * 0.82, True) / 2 + tab * 0.35)
        shapes: list[Shape] = [
            Rect(0, tab / 2, 1, self.bottom - tab / 2, WHITE, ink, tab * 0.06, tab * 0.3),
            Rect(0.5 - half, 0, 2 * half, tab, ink if reached else WHITE, ink, tab * 0.06, tab / 2),
            Group(_PAD, self.board_top, self._board(box), self.square),
        ]
        for slot in range(len(box.moves) * self.has_tray):
            shapes += self._bead(Move(box, slot))
        name = centred(0.5, tab / 2, box.id, tab * 0.82, True, WHITE if reached else SOFT_INK)
        return [*(shapes if reached else faded(shapes)), name]

    def _board(self, box: Box) -> list[Shape]:
        artist, under, over = self.artist, self.artist.position(box.position), []
        crossings = artist.crossings(dict(zip(box.colours, box.moves, strict=True)))
        moves = zip(box.moves, box.colours, self.state.drawable(box), strict=True)
        for move, name, count in sorted(moves, key=lambda one: crossings.get(one[1]) == "over"):
            if artist.move_squares:
                gone, crossing = self.on_squares and not count, crossings.get(name, "")
                arrow, mark = artist.move_layers(move, artist.kit.colours[name], gone=gone, crossing=crossing)
                mark = self._with_count(mark, count) if self.on_squares and self.counted and count else mark
                under += arrow if count else faded(arrow)
                over += mark if count else faded(mark)
        return under + over

    def _with_count(self, spot: list[Shape], count: int) -> list[Shape]:
        body, mark = spot
        assert isinstance(body, Rect) and isinstance(mark, Text)
        x, y, words = mark.x, body.y + body.height / 2, str(count)
        return [
            body._replace(x=x - 0.43, y=y - 0.43, width=0.86, height=0.86),
            centred(x, y - 0.22, mark.text, 0.29, False, mark.fill),
            centred(x, y + 0.16, words, size_to_fit(words, 0.76, 0.42, True), True, mark.fill),
        ]

    def _bead(self, move: Move) -> list[Shape]:
        (box, slot), artist, x = move, self.artist, self.bead_across(move)
        count = self.state.drawable(box)[slot]
        lines = [] if artist.move_squares else [artist.game.describe(box.moves[slot])]
        lines += [f"×{count}"] if count > 1 and not self.on_squares else []
        shapes = artist.bead(artist.kit.colours[box.colours[slot]], x, self.bottom, self.radius)
        for line, words in enumerate(lines):
            size = size_to_fit(words, self.step * 0.82, self.tab * 0.58)
            shapes.append(centred(x, self.print_top + (line + 0.5) * self.tab * _SMALL_PRINT, words, size))
        return shapes if count else _gone(shapes, x, self.bottom, self.radius)


def _gone(bead: list[Shape], x: float, y: float, radius: float) -> list[Shape]:
    reach = radius * 0.8
    return [*faded(bead), segment(x - reach, y + reach, x + reach, y - reach, INK, radius * 0.13)]


class _Spot(NamedTuple):
    """Where a card or a lane is: its middle across, its top, and its width."""

    x: float
    y: float
    width: float


class _Tree:
    def __init__(self, state: MachineState, artist: Artist) -> None:
        self.state, self.artist, self.kit = state, artist, state.kit
        self.rows = _rows(self.kit)
        self.depth = {box: depth for depth, row in enumerate(self.rows) for box in row}
        self.links = _links(self.kit, list(self.depth))
        self.counted = any(max(state.drawable(box)) > 1 for box in self.depth)
        wide = not artist.move_squares and max(map(len, self.rows)) <= 3
        self.cards = [_Cards(state, artist, row, row is not self.rows[-1], self.counted, wide) for row in self.rows]
        self.reached = self._reached()
        self.places = self._ordered()

    def _reached(self) -> set[Box]:
        """The boxes that the machine can still reach.

        The whole graph is walked, as a box in the picture may be reached through one that is not.
        """
        kit, reached = self.kit, {0}
        for number in kit.graph.forwards:
            if number in reached and number in kit.box_nodes:
                box, children = kit.box_nodes[number]
                reached.update(child for child, count in zip(children, self.state.drawable(box), strict=True) if count)
            elif number in reached:
                reached.update(kit.graph.nodes[number].children)
        return {box for number, (box, _) in kit.box_nodes.items() if number in reached}

    def _is_live(self, move: Move) -> bool:
        return move.box in self.reached and self.state.drawable(move.box)[move.slot] > 0

    def _below(self, move: Move, depth: int) -> list[Place]:
        """Where a move's lines go in the row at this depth."""
        boxes = self.links[move]
        lane = [move] if any(self.depth[box] > depth for box in boxes) else []
        return [*(box for box in boxes if self.depth[box] == depth), *lane]

    def _leaving(self, place: Place) -> list[Move]:
        return [place] if isinstance(place, Move) else [Move(place, slot) for slot in range(len(place.moves))]

    def _ordered(self) -> list[list[Place]]:
        """Each row in the order of the moves that lead to it, which keeps most lines from crossing."""
        rows: list[list[Place]] = [[*self.rows[0]]]
        for depth in range(1, len(self.rows)):
            sources: dict[Place, list[int]] = {}
            for number, move in enumerate(move for place in rows[-1] for move in self._leaving(place)):
                for place in self._below(move, depth):
                    sources.setdefault(place, []).append(number)
            sources |= {box: [0] for box in self.rows[depth] if box not in sources}
            rows.append(sorted(sources, key=lambda place: fmean(sources[place])))
        return rows

    def shapes(self, width: float, height: float) -> list[Shape]:
        size = min(3.8, width / 62)
        key, key_height = self._key(width, size)
        spots = self._spots(width, height - key_height - size)
        cards = [
            Group(spot.x - spot.width / 2, spot.y, cards.card(place, place in self.reached), spot.width)
            for row, cards in zip(spots, self.cards, strict=True)
            for place, spot in row.items()
            if isinstance(place, Box)
        ]
        return [*self._lines(spots), *cards, Group(0, height - key_height, key)]

    def _spots(self, width: float, height: float) -> list[dict[Place, _Spot]]:
        last = len(self.rows[-1])
        # A long last row can have larger cards if it is staggered on two levels, like bricks. Lines to the lower cards
        # pass between the upper ones.
        choices = [False, True] if last > 2 else [False]
        sizes = {bricks: self._card_widths(width, height, bricks) for bricks in choices}
        bricks = min(sizes.get(True, [0])) > 1.15 * min(sizes[False])
        heights = self._heights(sizes[bricks], bricks)
        spare = height - sum(heights)
        gap = min(spare / max(1, len(heights) - 1), height * 0.34)
        first = (spare - gap * (len(heights) - 1)) / 2
        tops = accumulate((tall + gap for tall in heights), initial=first)
        spots = []
        for row, card, top, cards in zip(self.places, sizes[bricks], tops, self.cards, strict=False):
            if bricks and row is self.places[-1]:
                step, drop = width / (last + 1), card * (cards.height + 0.08)
                spots.append({box: _Spot((n + 1) * step, top + n % 2 * drop, card) for n, box in enumerate(row)})
            else:
                spots.append(self._spread(row, card, top, width))
        return spots

    def _spread(self, row: list[Place], card: float, top: float, width: float) -> dict[Place, _Spot]:
        """Space a row's cards and lanes evenly.

        If the tree has lanes, rows are packed towards the middle, or a lane would stray far from a short row.
        """
        widths = [card if isinstance(place, Box) else _LANE for place in row]
        gap = (width - sum(widths)) / len(row)
        if any(isinstance(place, Move) for places in self.places for place in places):
            gap = min(gap, card * 0.4)
        left = (width - sum(widths) - gap * len(row)) / 2
        edges = accumulate((wide + gap for wide in widths), initial=left)
        return {place: _Spot(fmean(sides), top, card) for place, sides in zip(row, pairwise(edges), strict=True)}

    def _heights(self, widths: list[float], bricks: bool) -> list[float]:
        heights = [width * cards.height for width, cards in zip(widths, self.cards, strict=True)]
        return [*heights[:-1], 2 * heights[-1] + 0.08 * widths[-1]] if bricks else heights

    def _card_widths(self, width: float, height: float, bricks: bool) -> list[float]:
        """Each row's card width: the largest that leaves room for the lines. A short row's may be a little larger."""
        across = [
            0.92 * (width - _LANE * (len(places) - len(row))) / len(row)
            for row, places in zip(self.rows, self.places, strict=True)
        ]
        if bricks:
            across[-1] = 0.86 * 2 * width / (len(self.rows[-1]) + 1)
        for_cards = height * (1 - min(0.33, 0.17 + 0.05 * (len(self.rows) - 1)))
        longest, usual = max(map(len, self.rows)), width / 3
        while True:
            most = [usual * min(1.5, (longest / len(row)) ** 0.2) for row in self.rows]
            widths = [min(fits, wanted, 2.6 * min(across)) for fits, wanted in zip(across, most, strict=True)]
            if sum(self._heights(widths, bricks)) <= for_cards:
                return widths
            usual *= 0.98

    def _lines(self, spots: list[dict[Place, _Spot]]) -> list[Shape]:
        pen = min(0.7, min(spot.width for row in spots for spot in row.values()) / 40)
        gone: list[Shape] = []
        live: list[Shape] = []
        for depth, (row, next_row) in enumerate(pairwise(spots)):
            cards, top = self.cards[depth], min(spot.y for spot in next_row.values())
            moves = [(place, move) for place in row for move in self._leaving(place)]
            for target, end in next_row.items():
                arriving = [(place, move) for place, move in moves if target in self._below(move, depth + 1)]
                # Lines arrive side by side, so that none hides another.
                apart = min(pen * 1.5, end.width * 0.13 / max(1, len(arriving)))
                for number, (place, move) in enumerate(arriving):
                    (x, y, width), right = row[place], end.x + (number - (len(arriving) - 1) / 2) * apart
                    if isinstance(place, Box):
                        start = x + width * (cards.bead_across(move) - 0.5), y + width * cards.bottom
                    else:
                        start = x, y
                    points = (start, *_curve((start[0], y + width * cards.height), (right, top)), (right, end.y))
                    if self._is_live(move):
                        live += self._line(move, points, pen)
                    else:
                        gone.append(Line(points, _FADED_LINE, pen * 0.6, dash=(pen, pen * 1.8)))
        return gone + live

    def _line(self, move: Move, points: tuple[Point, ...], pen: float) -> list[Shape]:
        colour = self.kit.colours[move.box.colours[move.slot]]
        if self.artist.mono:
            return [Line(points, INK, pen * 0.7)]
        if colour.rgb[1] < _LIGHT:
            return [Line(points, colour.hex, pen)]
        return [Line(points, SOFT_INK, pen * 1.2), Line(points, colour.hex, pen * 0.75)]

    def _key(self, width: float, size: float) -> tuple[list[Shape], float]:
        """The key's shapes and its height. It explains only what is in the picture."""
        kit, gaps = self.kit, self.kit.words.gaps
        bead = self.artist.bead(next(iter(kit.colours.values())), 0.7, 0, 0.7)
        line: list[Shape] = [Line(tuple(_curve((0.1, -0.6), (1.2, 0.5))), INK, 0.14), Circle(1.2, 0.5, 0.2, INK)]
        entries = [(bead, tr("A {bead} is a move.", **gaps)), (line, tr("Lines lead to the next {box}.", **gaps))]
        if self.counted:
            entries.append(([centred(0.7, 0, "3", 1.2, True)], tr("Numbers count {beads}.", **gaps)))
        if not all(map(self._is_live, self.links)):
            entries.append((_gone(bead, 0.7, 0, 0.7), tr("Faded: gone, or out of reach.")))
        shapes: list[Shape] = []
        x = 0.0
        for picture, words in entries:
            shapes += [Group(x, 0, picture), Text(x + 1.9, CAP_HEIGHT / 2, words, 1)]
            x += 1.9 + text_width(words, 1) + 2
        scale = min(size, width / (x - 1.5))
        key: list[Shape] = [Group((width - scale * (x - 2)) / 2, size * 0.8, shapes, scale)]
        if len(self.depth) == len(kit.boxes):
            return key, size * 1.6
        note = tr(
            "These are the first turns only: {shown} of the machine's {total} {boxes}.",
            shown=len(self.depth),
            total=len(kit.boxes),
            **gaps,
        )
        return [*key, centred(width / 2, size * 2.5, note, size_to_fit(note, width, size, True), True)], size * 3.3
