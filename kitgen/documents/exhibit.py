"""exhibit.pdf: a poster, a card for a new volunteer, a map of the cabinet, and checklists for each day."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from kitgen.canvas.document import Document
from kitgen.canvas.shapes import (
    INK,
    RULE,
    SOFT_INK,
    TINT,
    WHITE,
    Circle,
    Group,
    Line,
    Page,
    Rect,
    Shape,
    Text,
    segment,
)
from kitgen.canvas.type import centred, size_to_fit, wrapped
from kitgen.documents.job import Job
from kitgen.documents.printable import Listed, Printable, Use
from kitgen.documents.purposes import Purpose
from kitgen.kits.kit import Box, Found, id_order
from kitgen.languages.catalogue import one_of, tr, tr_later
from kitgen.learning.thinning import MATCHBOX_MM
from kitgen.pictures.characters import ACCENT, PALE, WARM, Mood, arrow, icon, machine, placed, player
from kitgen.pictures.colour_key import colour_key
from kitgen.pictures.labels import label, sticker
from kitgen.pictures.props import container

_LEADING = 1.3
_GAP = 4
#: Rows of ten, so that a number says where its box is.
_BOXES_IN_A_ROW = 10
_DAYS = 5
_MATCHBOX_YELLOW = "#ffd45c"


def exhibit_pages(job: Job) -> list[Page]:
    if job.on != "matchbox" and job.purpose is not Purpose.EXHIBIT:
        return []
    exhibit = _Exhibit(job)
    exhibit.poster()
    exhibit.volunteers_card()
    exhibit.cabinet()
    exhibit.checklists()
    return exhibit.document.pages()


def _words(
    text: str, x: float, y: float, width: float, height: float, size: float, bold: bool = False, fill: str = INK
) -> list[Shape]:
    """Text wrapped into a space from its top left corner, and made smaller if it must be."""
    size = min(size_to_fit(word, width, size, bold) for word in text.split())
    while len(lines := wrapped(text, width, size, bold)) * size * _LEADING > height:
        size *= 0.96
    return [Text(x, y + size * (1 + n * _LEADING), line, size, bold, fill=fill) for n, line in enumerate(lines)]


def _in_the_middle(shapes: list[Shape], x: float) -> list[Shape]:
    return [shape._replace(x=x, anchor="middle") for shape in shapes if isinstance(shape, Text)]


class _Exhibit:
    def __init__(self, job: Job) -> None:
        self.job, self.kit, self.artist, self.rule = job, job.kit, job.artist, job.state.rule
        self.gaps = job.words.gaps
        self.document: Document = job.document(tr("Exhibit"))
        self.width = self.document.width
        self.accent, self.warm, self.pale = (INK, INK, TINT) if job.artist.mono else (ACCENT, WARM, PALE)
        self.example = next((box for box in self.kit.boxes if box.position != self.kit.game.start), self.kit.boxes[0])
        self.colour = self.example.colours[0]

    def poster(self) -> None:
        kit, width = self.kit, self.width
        self.document.new_page()
        height = self.document.room
        question = tr("Can you beat {count} {boxes}?", count=len(kit.boxes), **self.gaps)
        name = tr("{title}: a machine that learns", title=kit.title)
        history = tr("In 1961 Donald Michie built MENACE, which learns noughts and crosses, from 304 matchboxes.")
        stage = height - 138
        shapes: list[Shape] = [
            Rect(0, 0, width, 68, self.accent, radius=6),
            *_in_the_middle(_words(question, 0, 3.5, width - 16, 50, 19, True, WHITE), width / 2),
            centred(width / 2, 59.5, name, size_to_fit(name, width - 16, 6.5), fill=WHITE),
            Group(0, 73, self._stage(stage)),
            Group(0, 80 + stage, self._how_it_learns()),
            segment(0, height - 9, width, height - 9, RULE, 0.3),
            centred(width / 2, height - 4, history, size_to_fit(history, width, 4.2)),
        ]
        self.document.put(shapes, height)

    def _stage(self, height: float) -> list[Shape]:
        """The character, calling out in front of a wall of drawers."""
        width, colours = self.width, list(self.kit.colours.values())
        across, rows = width / 8, round(height / 11)
        down = height / rows
        shapes: list[Shape] = []
        for row in range(rows):
            for column in range(8):
                x, y, colour = column * across, row * down, colours[(3 * row + 5 * column + row // 2) % len(colours)]
                knob = WHITE if self.artist.mono else colour.hex
                shapes.append(Rect(x + 0.6, y + 0.6, across - 1.2, down - 1.2, self.pale, RULE, 0.25, 1))
                shapes.append(Circle(x + across / 2, y + down / 2, 1.7, knob, SOFT_INK, 0.2))
        middle, left = height / 2, width - 3 * across
        size = min(height, left) * 0.84
        tail = ((left + 4.6, middle - 20), (left - 9, middle - 2), (left + 4.6, middle - 9))
        call = _words(tr("I learn by playing. Come and teach me!"), 0, middle - 47, 3 * across - 17, 42, 7.6, True)
        body = WHITE if self.artist.mono else _MATCHBOX_YELLOW
        return [
            *shapes,
            Circle(left / 2, middle, min(height, left) / 2 - 0.5, WHITE, self.accent, 1),
            placed(machine("happy", self.job.on, body), (left - size) / 2, middle - size * 0.55, size),
            Rect(left + 4, middle - 52, 3 * across - 8, 50, WHITE, INK, 1, 7),
            Line(tail, "", 0, WHITE),
            Line(tail, INK, 1),
            *_in_the_middle(call, left + 1.5 * across),
        ]

    def _how_it_learns(self) -> list[Shape]:
        gaps, step = self.gaps, self.width / 3
        learning = tr("When I lose, I lose {beads}. So I change!", **gaps)
        if self.rule.rewards[-1] == 0:
            learning = tr("When I win, I get more {beads}. So I change!", **gaps)
        steps: tuple[tuple[list[Shape], str], ...] = (
            ([self._board(self.example, 0, 0, 26, 26)], tr("I have a {box} for each board.", **gaps)),
            (self._drawing(0, 0, 26), tr("A {bead}, picked by chance, is my move.", **gaps)),
            ([placed(machine("thinking", self.job.on), 0, 0, 26)], learning),
        )
        return [
            shape
            for n, (picture, words) in enumerate(steps)
            for shape in (
                Group((n + 0.5) * step - 13, 0, picture),
                *_in_the_middle(_words(words, 0, 29, step - 6, 18, 5, True, self.accent), (n + 0.5) * step),
            )
        ]

    def _board(self, box: Box, x: float, y: float, width: float, height: float) -> Shape:
        return self.artist.fitted(self.artist.label_board(box), x, y, width, height)

    def _drawing(self, x: float, y: float, size: float) -> list[Shape]:
        """An open box, and the bead that has come out of it."""
        beads = [self.kit.colours[name] for name in self.example.colours]
        if self.job.on == "cup":
            return [
                Group(x, y, [placed(container(), 0.15, 0.3, 0.7), *self.artist.bead(beads[0], 0.5, 0.17, 0.16)], size)
            ]
        shapes: list[Shape] = [Rect(0.3, 0.6, 0.68, 0.32, WHITE, INK, 0.025, 0.02)]
        for n, x_in in enumerate((0.66, 0.86)):
            shapes += self.artist.bead(beads[(n + 1) % len(beads)], x_in, 0.76, 0.09)
        shapes.append(Rect(0.02, 0.56, 0.52, 0.4, self.pale, INK, 0.025, 0.02))
        shapes += [*arrow((0.76, 0.55), (0.76, 0.39), 0.035, head=2.4), *self.artist.bead(beads[0], 0.76, 0.19, 0.17)]
        return [Group(x, y, shapes, size)]

    def volunteers_card(self) -> None:
        kit, document = self.kit, self.document
        document.title(tr("Run it in one minute"), kit.title)
        # The rows' heights fit Letter paper. On A4, which is taller, they share out the spare room.
        key = colour_key(self.artist, self.width, 3.4)
        spare = document.room - 227 - key.height
        document.put(self._who_starts(), 15, 2)
        self._row(self._turn(), 61 + spare / 3)
        document.put(key.shapes, key.height, 2)
        document.heading(tr("After the game"))
        self._row(self._results(), 40 + spare / 3)
        document.heading(tr("What if…"))
        troubles = self._troubles()
        for first in (0, 2):
            self._row(troubles[first : first + 2], 39 + spare / 6)

    def _row(self, panels: Sequence[list[Shape]], height: float) -> None:
        width = self._panel_width(len(panels))
        frame = Rect(0, 0, width, height, "", RULE, 0.3, 3)
        self.document.put([Group(n * (width + _GAP), 0, [frame, *p]) for n, p in enumerate(panels)], height, 3)

    def _panel_width(self, panels: int) -> float:
        return (self.width - _GAP * (panels - 1)) / panels

    def _who_starts(self) -> list[Shape]:
        kit, game, artist = self.kit, self.kit.game, self.artist
        sentences = [tr("The game is {game}.", game=game.title)]
        sentences += [tr("The machine goes first.") if kit.machine_starts else tr("The visitor goes first.")]
        sentences += [tr("The machine plays {side}.", side=kit.side)] if game.square_names else []
        sentences.append(tr("You move for it. Tap every move into the referee page: it keeps the record."))
        shapes: list[Shape] = []
        left = self.width
        if kit.scope.openings:
            sentences.append(tr("Games start only as shown here."))
            for move in reversed(kit.scope.moves(game.start, game.first)[:5]):
                left -= 17
                opening = artist.board(game.start, {"": move})
                if artist.move_squares != 2:
                    opening = artist.position(game.play(game.start, move, game.first))
                shapes.append(artist.fitted(opening, left + 2, 0, 15, 15))
        words = _words(" ".join(sentences), 17, 1.5, left - 19, 13, 4.6)
        return [placed(machine("happy", self.job.on), 0, 0, 14), *words, *shapes]

    def _box_to_find(self, width: float) -> Shape:
        artist, box, stock = self.artist, self.example, self.job.stock
        if self.kit.recipe.is_adopted:
            return Group((width - 34) / 2, 18, sticker(artist, box, 34, 13, 0))
        scale = min((width - 4) / stock.label_width, 27 / stock.label_height)
        outline = Rect(0, 0, stock.label_width, stock.label_height, WHITE, INK, 0.3, 1.5)
        corner = (width - stock.label_width * scale) / 2, 24.5 - stock.label_height * scale / 2
        return Group(*corner, [outline, *label(artist, box, self.job.layout)], scale)

    def _turn(self) -> list[list[Shape]]:
        """One turn of the machine's, with a real label."""
        artist, box, gaps = self.artist, self.example, self.gaps
        width = self._panel_width(4)
        moved = artist.board(box.position, {self.colour: box.moves[0]})
        to_move = tr("Play that colour's move with a piece. Then the visitor plays.")
        if key := self.kit.recipe.colour_key:
            moved = artist.board(self.kit.game.start, key)
            to_move = tr("The key gives that colour's square on the label. Play there.")
        steps: list[tuple[str, Sequence[Shape], Shape, str]] = [
            (
                tr("Look"),
                player(),
                artist.fitted(artist.position(box.position), 3, 12, width - 6, 25),
                tr("It is the machine's turn. Look at the game.")
                if self.kit.scope.box_for_one_move
                else tr("Look at the game. Only one move left? Just make it."),
            ),
            (
                tr("Find"),
                icon("find"),
                self._box_to_find(width),
                tr("referee.html or index.pdf names the {box} with this picture.", **gaps),
            ),
            (
                tr("Pick"),
                icon("draw"),
                Group(0, 0, self._drawing((width - 26) / 2, 11.5, 26)),
                tr("Shake. Pick a {bead} without looking. Leave it by its {box}.", **gaps),
            ),
            (
                tr("Move"),
                icon("move"),
                artist.fitted(moved, 3, 12, width - 6, 25),
                to_move,
            ),
        ]
        return [
            [
                Circle(6, 5.8, 3.4, self.accent),
                centred(6, 5.8, str(number), 4.4, True, WHITE),
                Text(11, 7.5, name, size_to_fit(name, width - 22, 4.8, True), True, fill=self.accent),
                placed(sign, width - 10, 2.3, 7),
                picture,
                *_words(words, 3, 39, width - 5, 21.5, 4.1),
            ]
            for number, (name, sign, picture, words) in enumerate(steps, 1)
        ]

    def _results(self) -> list[list[Shape]]:
        names: list[tuple[str, Mood]] = [
            (tr("Machine won"), "happy"),
            (tr("A draw"), "thinking"),
            (tr("Machine lost"), "oops"),
        ]
        results = list(zip(names, self.rule.rewards, strict=True))[:: 1 if self.kit.can_draw else 2]
        width = self._panel_width(len(results))
        return [
            [
                placed(machine(mood, self.job.on), 2, 2, 18),
                Text(22, 7.5, name, size_to_fit(name, width - 25, 4.4, True), True),
                *self.artist.bead(self.kit.colours[self.colour], 26, 15, 3.6),
                Text(31.5, 18, f"{reward:+}".replace("-", "−"), 8, True, fill=self.warm if reward < 0 else self.accent),
                *_words(f"{self._treatment(reward)} {self._exception() * (reward < 0)}", 3, 21.5, width - 5, 18, 4.2),
            ]
            for (name, mood), reward in results
        ]

    def _treatment(self, reward: int) -> str:
        gaps = self.gaps
        if reward == 0:
            return tr("Put each {bead} back in its {box}.", **gaps)
        if reward > 0:
            return tr("Put each {bead} back, with {more} more of its colour.", more=reward, **gaps)
        if self.rule.last_only:
            return tr("{Take} the last {bead} picked. Put the others back.", **gaps)
        if reward == -1:
            return tr("Don't put the picked {beads} back.", **gaps)
        return tr("{Take} each {bead} picked, and {more} more of its colour.", more=-reward - 1, **gaps)

    def _exception(self) -> str:
        """The sentence on keeping a box's last bead, if the rule does.

        It goes with the steps after a loss, since that is when the bead must go back.
        """
        if self.rule.empty == "keep-last":
            return tr("If a {box} is now empty, return its {bead}.", **self.gaps)
        if self.rule.empty == "keep-first":
            ids = one_of(box.id for box in self.kit.turns[self.kit.first_turn])
            return tr("If {ids} is now empty, return its {bead}.", ids=ids, **self.gaps)
        return ""

    def _troubles(self) -> list[list[Shape]]:
        gaps, width = self.gaps, self._panel_width(2)
        empty: list[Shape] = [
            Rect(9, 9, 15, 10, WHITE, INK, 0.6, 0.5),
            Rect(1, 8, 11, 12, self.pale, INK, 0.6, 0.5),
            centred(18, 14, "0", 6, True),
        ]
        if self.job.on == "cup":
            empty = [placed(container(), 1, 2, 22), centred(12, 15, "0", 6, True)]
        troubles: list[tuple[str, list[Shape], str]] = [
            (
                tr("I can't find the {box}", **gaps),
                [placed(icon("find"), 3, 4, 19)],
                tr(
                    "Find the board in index.pdf, or tap the moves into referee.html. "
                    "Then find its ID, such as {id}, on the map.",
                    id=self.example.id,
                ),
            ),
            self._turned_label(),
            (tr("The {box} is empty", **gaps), empty, self._empty_box()),
            (
                tr("The visitor walks off"),
                [placed(player(), 0, 5, 16), *arrow((16, 13), (25, 13), 1.1)],
                tr(
                    "Put the {beads} back. The game doesn't count. In referee.html's menu, choose “Abandon”.",
                    **gaps,
                ),
            ),
        ]
        return [
            [
                Text(3, 7, name, size_to_fit(name, width - 6, 4.4, True), True, fill=self.warm),
                Group(3, 10, picture, 1.05),
                *_words(words, 35, 9.5, width - 37, 29, 4.1),
            ]
            for name, picture, words in troubles
        ]

    def _turned_label(self) -> tuple[str, list[Shape], str]:
        artist = self.artist
        turned = next((found for found in self.kit.boards() if found.position != found.box.position), None)
        if not turned:
            words = tr("Put the pieces back, and play the move again. In referee.html, choose “Undo”.")
            return tr("I made a wrong move"), [placed(machine("oops", self.job.on), 1, 2, 23)], words
        picture: list[Shape] = []
        views = (
            (tr("Label"), Found(turned.box.position, turned.box, self.kit.symmetries[0])),
            (tr("Table"), turned),
        )
        for n, (name, found) in enumerate(views):
            colour = found.box.colours[0]
            board = artist.board(found.position, {colour: found.moves[colour]})
            picture.append(artist.fitted(board, n * 15, 4, 13, 13))
            picture.append(centred(n * 15 + 6.5, 20, name, size_to_fit(name, 12.5, 3.2)))
        if self.kit.ways_round == 2:
            words = tr(
                "It is the right {box}. Mirror the move too. referee.html shows it as on the table.", **self.gaps
            )
            return tr("The label is mirrored"), picture, words
        words = tr(
            "It is the right {box}. Turn or mirror the move too, as index.pdf and referee.html show.",
            **self.gaps,
        )
        return tr("The label is turned or mirrored"), picture, words

    def _empty_box(self) -> str:
        gaps = self.gaps
        if self.rule.refills:
            return tr("Give it its starting {beads} again, and play on. referee.html says which.", **gaps)
        if self.rule.empty == "keep-last":
            return tr("It never should be: after a loss, the last {bead} in a {box} always stays.", **gaps)
        return tr("The machine gives up, and has lost. Deal with the {beads} already picked as after any loss.", **gaps)

    def cabinet(self) -> None:
        document, turns = self.document, self.kit.turns
        rows = sum(ceil(len(boxes) / _BOXES_IN_A_ROW) for boxes in turns.values())
        _, drawer_width, drawer_height = self.job.box_size or MATCHBOX_MM
        has_cabinet = self.job.on == "matchbox"
        document.title(tr("Map of the cabinet") if has_cabinet else tr("Map of the table"), self.kit.title)
        document.paragraph(
            tr("Set out the {boxes} like this, with their IDs facing you.", **self.gaps)
            if not has_cabinet
            else tr(
                "Set out the {boxes} like this, with their IDs facing you. They take about {width} cm across and "
                "{height} cm up. Fill any gaps with spare {boxes}.",
                width=ceil(drawer_width * min(_BOXES_IN_A_ROW, max(map(len, turns.values()))) / 10),
                height=ceil(drawer_height * rows / 10),
                **self.gaps,
            )
        )
        height = min(12, max(6, (document.room - 2.5 * len(turns)) / rows))
        for shade, (turn, boxes) in enumerate(turns.items()):
            boxes = sorted(boxes, key=lambda box: id_order(box.id))
            for first in range(0, len(boxes), _BOXES_IN_A_ROW):
                name = "" if first else tr("Turn {turn}", turn=turn)
                row = partial(self._shelf, name, boxes[first : first + _BOXES_IN_A_ROW], height, shade % 2 == 0)
                document.put(row, height, 2.4 * (first + _BOXES_IN_A_ROW >= len(boxes)))

    def _shelf(self, name: str, boxes: list[Box], height: float, shaded: bool) -> list[Shape]:
        left = 20
        step = (self.width - left) / _BOXES_IN_A_ROW
        shapes: list[Shape] = []
        if name:
            shapes.append(
                centred(left / 2 - 1, height / 2, name, size_to_fit(name, left - 3, 4.4, True), True, self.accent)
            )
        for n, box in enumerate(boxes):
            x, size = left + n * step, size_to_fit(box.id, step - 3, min(4.6, height * 0.58), True)
            shapes.append(
                Rect(x + 0.3, 0.3, step - 0.6, height - 0.6, self.pale if shaded else WHITE, self.accent, 0.25, 0.8)
            )
            shapes.append(centred(x + step / 2, height / 2, box.id, size, True))
        return shapes

    def checklists(self) -> None:
        document, gaps = self.document, self.gaps
        document.title(tr("Every day"), self.kit.title)
        self._checklist(
            tr("Packing up"),
            "thinking",
            [
                tr("Finish the last game, and deal with its {beads}.", **gaps),
                tr("If you use referee.html, choose “Download results” in its menu. Keep a copy of that file."),
                tr("If you use kitgen serve, count the {boxes} that kitgen report --recount lists.", **gaps),
                tr("Write the number of games in the table below."),
                tr("Look for {beads} on the floor: they can choke young children. Put strays with the spares.", **gaps),
                tr("Close every {box}, and put it in its place. Don't empty any: the {beads} are its memory.", **gaps),
                *[tr("Carry the cabinet level, with the drawers held shut.")] * (self.job.on == "matchbox"),
            ],
        )
        self._checklist(
            tr("In the morning"),
            "happy",
            [
                tr("Check the {boxes} against the map.", **gaps),
                tr("Start kitgen serve. Or open referee.html, and choose “Continue” or “Load a results file”."),
                tr(
                    "Count {id}, and any {box} that has spilt. If the page differs, tap it under “Look inside”.",
                    id=self.kit.turns[self.kit.first_turn][0].id,
                    **gaps,
                ),
                tr("Set out the board, the pieces, index.pdf and the spare {beads}.", **gaps)
                if max(self.rule.rewards) > 0 or self.rule.refills
                else tr("Set out the board, the pieces and index.pdf."),
                tr("Put up the poster, and give each new volunteer the one-minute card."),
            ],
        )
        headings = [tr("Day"), tr("Date"), tr("Games so far"), tr("Packed up by")]
        height = min(10, (document.room - 8) / _DAYS)
        document.put(self._days(headings, height), 7 + _DAYS * height)

    def _checklist(self, name: str, mood: Mood, jobs: list[str]) -> None:
        """A list of jobs, each with a box to tick for each day."""
        step, height = 8, 13
        left = self.width - _DAYS * step
        day = tr("Day")
        head: list[Shape] = [
            placed(machine(mood, self.job.on), 0, 0, 12),
            Text(15, 9, name, size_to_fit(name, left - 35, 6, True), True, fill=self.accent),
            Text(left - 1, 10, day, size_to_fit(day, 16, 3.6), anchor="end", fill=SOFT_INK),
            *(Text(left + (n + 0.5) * step, 10, str(n + 1), 3.6, True, "middle") for n in range(_DAYS)),
        ]
        self.document.put(head, 13)
        for words in jobs:
            lines = _words(words, 0, 0, left - 4, height - 2, 4)
            shapes: list[Shape] = [
                segment(0, 0, self.width, 0, RULE, 0.2),
                Group(0, (height - len(lines) * 4 * _LEADING) / 2, lines),
                *(Rect(left + n * step + 1.4, height / 2 - 2.6, 5.2, 5.2, "", INK, 0.3, 0.8) for n in range(_DAYS)),
            ]
            self.document.put(shapes, height, 4 * (words is jobs[-1]))

    def _days(self, headings: list[str], height: float) -> list[Shape]:
        edges = [share * self.width for share in (0, 0.1, 0.35, 0.6, 1)]
        bottom = 7 + _DAYS * height
        shapes: list[Shape] = [Rect(0, 0, self.width, 7, self.pale), Rect(0, 0, self.width, bottom, "", SOFT_INK, 0.3)]
        for heading, left, right in zip(headings, edges, edges[1:], strict=False):
            shapes.append(Text(left + 2, 4.9, heading, size_to_fit(heading, right - left - 4, 3.6, True), True))
            shapes.append(segment(left, 0, left, bottom, SOFT_INK, 0.2))
        for day in range(_DAYS):
            top = 7 + day * height
            shapes += [
                segment(0, top, self.width, top, SOFT_INK),
                centred(edges[1] / 2, top + height / 2, str(day + 1), 4),
            ]
        return shapes


PRINTABLE = Printable(
    Listed(
        "exhibit.pdf", Use.EXHIBIT, tr_later("Exhibit"), tr_later("A poster, a volunteer's card, a map and checklists.")
    ),
    exhibit_pages,
)
