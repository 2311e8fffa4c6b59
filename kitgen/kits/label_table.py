"""The label table, a row a move: writing a kit's, and checking its owner's against the game."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from kitgen.base.text import counted, folded, listed, sentence, tidy
from kitgen.errors import KitgenError
from kitgen.kits.colours import NAMED, Colour, colour_meant, make_colours
from kitgen.kits.enumerator import Node
from kitgen.kits.kit import Box, Kit
from kitgen.kits.labels import Label
from kitgen.kits.recipe import Recipe
from kitgen.spreadsheets.csv_files import csv_text
from kitgen.spreadsheets.tables import TableRow, read_table

_COLUMNS = ("id", "position", "move", "colour")
_OTHER_HEADINGS = {"box": "id", "cup": "id", "matchbox": "id", "board": "position", "color": "colour"}


def label_table_csv(kit: Kit) -> str:
    rows = ((box.id, box.position, *pair) for box in kit.boxes for pair in zip(box.moves, box.colours, strict=True))
    return csv_text([_COLUMNS, *rows])


def _role(heading: str) -> str:
    word = folded(heading).rstrip(":")
    return word if word in _COLUMNS else _OTHER_HEADINGS.get(word, "")


def with_table_in(recipe: Recipe, path: Path) -> Recipe:
    """The recipe with the labels in a spreadsheet."""
    rows = read_table(path, "label table", _role, _COLUMNS)
    return _Check(recipe, rows).recipe(f"The label table {path}")


def with_labels_checked(recipe: Recipe) -> Recipe:
    """For a table that is written out in the kit file."""
    rows = [
        TableRow(f"Label {label.id[:20]}", dict(zip(_COLUMNS, (label.id, label.position, *pair), strict=True)))
        for label in recipe.labels
        for pair in label.colours
    ]
    return _Check(recipe, rows).recipe("`labels`")


class _Check:
    """Finds every problem, and not just the first. Where a row is bad, what follows from that is not reported too."""

    def __init__(self, recipe: Recipe, rows: Sequence[TableRow]) -> None:
        self._recipe, self._game, self._word = recipe, recipe.scope.game, recipe.words.box
        self._colours = {colour.name: colour for colour in recipe.colours}
        self._problems: list[str] = []
        #: By ID: the board, the first row, and for each move its colour and its row.
        self._boards: dict[str, str] = {}
        self._places: dict[str, str] = {}
        self._moves: dict[str, dict[str, tuple[str, str]]] = {}
        self._ids: dict[str, str] = {}
        #: The boards that have a bad row.
        self._spoilt: set[str] = set()
        above: dict[str, str] = {}
        for row in rows:
            # People write a box's ID and board only on its first row.
            same_box = row.cells.get("id", above.get("id")) == above.get("id")
            above = {**({key: above[key] for key in _COLUMNS[:2] if key in above} if same_box else {}), **row.cells}
            try:
                self._take(row._replace(cells=above))
            except KitgenError as error:
                self._problems.append(f"{row.place}: {error}")

    def _take(self, row: TableRow) -> None:
        position = self._game.read_position(row.cells["position"]) if "position" in row.cells else ""
        try:
            if row.problem or (blank := [column for column in _COLUMNS if column not in row.cells]):
                raise KitgenError(row.problem or f"It has no {listed(blank, 'or')}.")
            self._take_move(self._box(row, position), row)
        except KitgenError:
            self._spoilt.add(position)
            raise

    def _box(self, row: TableRow, position: str) -> str:
        if not (typed := re.fullmatch(r"([A-Z])[ -]?0*([1-9][0-9]{0,5})", tidy(row.cells["id"]).upper())):
            raise KitgenError(f"{row.cells['id'][:40]!r} can't be an ID, which is a letter and a number, such as B7.")
        box = typed[1] + typed[2]
        if self._boards.get(box, position) != position:
            where = self._places[box].lower()
            raise KitgenError(f"{box} is on two boards: {position} here, and {self._boards[box]} in {where}.")
        if (other := self._ids.get(position, box)) != box:
            where = self._places[other].lower()
            raise KitgenError(f"{position} has two IDs: {box} here, and {other} in {where}.")
        self._boards[box], self._ids[position] = position, box
        self._places.setdefault(box, row.place)
        self._moves.setdefault(box, {})
        return box

    def _take_move(self, box: str, row: TableRow) -> None:
        game, side, position, moves = self._game, self._recipe.scope.side, self._boards[box], self._moves[box]
        move, colour = game.read_move(row.cells["move"]), self._colour(row.cells["colour"])
        if move not in game.moves(position, side):
            why = game.why_illegal(position, move, side)
            raise KitgenError(f"{move} is not legal for {side} on {position}: {why}.")
        if move in moves:
            raise KitgenError(f"{box} has the move {move} in {moves[move][1].lower()} too.")
        if places := [place for other, place in moves.values() if other == colour]:
            raise KitgenError(f"{box} has {colour} in {places[0].lower()} too. Each move needs a colour of its own.")
        moves[move] = colour, row.place

    def _colour(self, text: str) -> str:
        if (name := folded(text).replace(" ", "-")) in self._colours:
            return name
        marked = [colour.name for colour in NAMED.values() if colour.mark.lower() == name]
        try:
            (colour,) = make_colours(marked or [text])
        except KitgenError:
            if meant := colour_meant(text, list(self._colours.values())):
                return meant
            raise
        return self._colours.setdefault(colour.name, colour).name

    def recipe(self, source: str) -> Recipe:
        labels = tuple(self._label(box) for box in self._boards)
        recipe = replace(self._recipe, colours=self._in_order(labels), bag="", ids_from=None).with_labels(labels)
        self._check_against_game(Kit(recipe, tuple(map(_unfilled, labels))))
        if self._problems:
            lines = "".join(f"\n  {problem}" for problem in self._problems)
            raise KitgenError(f"{source} has {counted(len(self._problems), 'problem')}:{lines}")
        return recipe

    def _label(self, box: str) -> Label:
        """With its moves in the game's order, so that the order of the rows changes nothing."""
        position, moves = self._boards[box], self._moves[box]
        legal = self._game.moves(position, self._recipe.scope.side)
        return Label(box, position, tuple((move, moves[move][0]) for move in legal if move in moves))

    def _in_order(self, labels: Iterable[Label]) -> tuple[Colour, ...]:
        """The colours in use. If each always means one square, they go in the squares' order."""
        pairs = {(self._game.colour_slot(move), name) for label in labels for move, name in label.colours}
        used, squares = {name for _, name in pairs}, {square: name for square, name in pairs if square is not None}
        names = sorted(used, key=lambda name: (list(NAMED).index(name) if name in NAMED else len(NAMED), name))
        if len(pairs) == len(used) == len(squares):
            names = [squares[square] for square in sorted(squares)]
        return make_colours([self._colours[name].spec for name in names])

    def _check_against_game(self, kit: Kit) -> None:
        ways, word = self._game.symmetries, self._word
        used: set[str] = set()
        for node in (node for node in kit.graph.nodes if node.has_box):
            twins = [way.position(node.position) for way in ways]
            found = kit.at(node.position)
            box = found.box.id if found else next((self._ids[twin] for twin in twins if twin in self._ids), "")
            if not self._spoilt.isdisjoint(twins):
                used.update(self._ids.get(twin, "") for twin in twins)
                continue
            if not box:
                problem = f"No {word} has the board {node.position}, any way round. It needs {listed(node.moves)}."
            elif not found:
                problem = f"{self._places[box]}: {box} has a move that the kit leaves out. {' '.join(kit.limits())}"
            else:
                missing = listed(map(found.symmetry.move, self._missing(node, list(found.moves.values()))))
                problem = missing and f"{self._places[box]}: {box} has no row for {missing}."
            if problem and not (box and box in used):
                self._problems.append(problem)
            used.add(box)
        self._problems += [
            f"{self._places[box]}: {sentence(word)} {box} would never be opened, as no game of this kit needs a "
            f"{word} for {position}. Check the board, or delete its rows."
            for box, position in self._boards.items()
            if box not in used and position not in self._spoilt
        ]

    def _missing(self, node: Node, labelled: list[str]) -> list[str]:
        game = self._game
        ways = game.symmetries if self._recipe.merge_moves else game.symmetries[:1]
        reached = {way.position(game.play(node.position, move, node.side)) for move in labelled for way in ways}
        return [move for move in node.moves if game.play(node.position, move, node.side) not in reached]


def _unfilled(label: Label) -> Box:
    """Enough of a box to look a board up by."""
    moves, colours = (tuple(pair[place] for pair in label.colours) for place in (0, 1))
    return Box(label.id, 0, label.position, "", moves, colours, ())
