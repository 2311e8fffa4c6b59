"""Every board that can stand on the table, with its moves and its picture. The page knows no rules and no symmetry."""

from collections.abc import Hashable
from functools import cache
from typing import Any, Generic, TypeVar

from kitgen.canvas.shapes import Shape
from kitgen.canvas.svg import elements
from kitgen.games import other
from kitgen.games.grid import GridGame
from kitgen.kits.kit import Found, Kit
from kitgen.kits.rule import Winner
from kitgen.languages.catalogue import tr, tr_later
from kitgen.learning.opponents import liked_children
from kitgen.learning.referee import Referee, ending_text
from kitgen.pictures.boards import Artist
from kitgen.pictures.move_arrows import Crossing

_Item = TypeVar("_Item", bound=Hashable)
#: Why a game ended, without the winner, whom the heading above names. Other endings use the referee's sentence.
_REASONS: dict[tuple[Winner, str], str] = {
    ("machine", "reached the far row"): tr_later("One of its pawns has reached the far row."),
    ("human", "reached the far row"): tr_later("A pawn has reached the machine's row."),
    ("machine", "took every pawn"): tr_later("It has taken every pawn."),
    ("human", "took every pawn"): tr_later("The machine has no pawns left."),
    ("machine", "left the other side no move"): tr_later("The other side is blocked, and can't move."),
    ("human", "left the other side no move"): tr_later("The machine is blocked, and can't move."),
    ("machine", "made three in a line"): tr_later("It has three in a line."),
    ("human", "made three in a line"): tr_later("That is three in a line."),
    ("machine", "took the last stick"): tr_later("It took the last stick."),
    ("human", "took the last stick"): tr_later("That was the last stick."),
    ("draw", "the board is full"): tr_later("The board is full."),
}


class _Numbered(Generic[_Item]):
    """Gives each different item a number, so that the page holds it only once."""

    def __init__(self) -> None:
        self.items: dict[_Item, int] = {}

    def __call__(self, item: _Item) -> int:
        return self.items.setdefault(item, len(self.items))


def table_boards(kit: Kit) -> list[tuple[str, str]]:
    """Every position and side to move, any way round, in topological order; then labels that never come up as is."""
    nodes = (kit.graph.nodes[number] for number in kit.graph.forwards)
    boards = [(symmetry.position(node.position), node.side) for node in nodes for symmetry in kit.scope.symmetries]
    return list(dict.fromkeys([*boards, *((box.position, kit.side) for box in kit.boxes)]))


class BoardTable:
    def __init__(self, kit: Kit) -> None:
        self._kit, self._artist = kit, Artist(kit)
        self.number_of = {board: number for number, board in enumerate(table_boards(kit))}
        self._box_numbers = {box.id: number for number, box in enumerate(kit.boxes)}
        self._moves, self._shapes = _Numbered[str](), _Numbered[Shape]()
        self._endings, self._marks = _Numbered[tuple[Winner, str]](), _Numbered[tuple[str, str, int, Crossing]]()
        self._has_limits = bool(kit.limits())
        # Boards that are turned or mirrored copies of each other share a node.
        self._liked = cache(lambda style, node: liked_children(kit, style, node))

    def data(self) -> dict[str, Any]:
        game, artist = self._kit.game, self._artist
        pictures = {position: artist.position(position) for position, _ in self.number_of}
        backdrop = set.intersection(*map(set, pictures.values()))
        boards = [
            self._board(position, side, [shape for shape in pictures[position] if shape not in backdrop])
            for position, side in self.number_of
        ]
        return {
            "size": artist.size,
            "squares": game.square_names,
            "moveSquares": artist.move_squares,
            "moves": [[move, move.split("-") * bool(artist.move_squares)] for move in self._moves.items],
            "endings": [winner for winner, _ in self._endings.items],
            "backdrop": elements([shape for shape in pictures[game.start] if shape in backdrop]),
            "shapes": [elements([shape]) for shape in self._shapes.items],
            "marks": [self._mark(*mark) for mark in self._marks.items],
            "boards": boards,
        }

    def words(self) -> dict[str, Any]:
        """The words for each move and ending, in the language being printed. Call `data` first, which finds them."""
        game = self._kit.game
        return {
            "moves": {move: game.describe(move) for move in self._moves.items},
            "squares": {square: game.describe(square) for square in game.square_names if isinstance(game, GridGame)},
            "endings": [tr(_REASONS[end]) if end in _REASONS else ending_text(*end) for end in self._endings.items],
        }

    def _board(self, position: str, side: str, shapes: list[Shape]) -> list[object]:
        kit, game, turn = self._kit, self._kit.game, Referee(self._kit, position, side)
        onward = [(game.play(position, move, side), other(side)) for move in turn.allowed]
        extra: dict[str, object] = {}
        if outcome := game.outcome(position, side):
            extra = {"e": self._endings((kit.winner(outcome), outcome.reason))}
        elif turn.found:
            extra = self._box(turn, turn.found)
        elif not turn.machines_turn:
            node, children = kit.graph.number(position, side), [kit.graph.number(*board) for board in onward]
            for key, style in (("c", "casual"), ("f", "perfect")):
                extra[key] = [n for n, child in enumerate(children) if child in self._liked(style, node)]
            if self._has_limits and (left_out := [m for m in game.moves(position, side) if m not in turn.allowed]):
                extra["x"] = list(map(self._moves, left_out))
        if sticks := "".join(game.picture(position)).count("|"):
            extra["n"] = sticks
        return [
            "/".join(game.picture(position)) if game.square_names else position,
            list(map(self._shapes, shapes)),
            list(map(self._moves, turn.allowed)),
            [self._number(*board) for board in onward],
            extra,
        ]

    def _number(self, position: str, side: str) -> int:
        twins = ((symmetry.position(position), side) for symmetry in self._kit.symmetries)
        return next(self.number_of[twin] for twin in twins if twin in self.number_of)

    def _box(self, turn: Referee, found: Found) -> dict[str, object]:
        shown, has_captions = found.moves, not self._artist.move_squares
        crossings = self._artist.crossings(shown)
        # Only a merged move, which is not on the label, needs the referee to say its colour.
        colours = {move: name for name, move in shown.items()}
        twins = [
            (name, turn.allowed.index(found.symmetry.move_back(square)))
            for name, (square, _) in self._kit.twin_colours(found.box).items()
        ]
        return {
            **({"w": twins} if twins else {}),
            "b": self._box_numbers[found.box.id],
            "s": [found.box.colours.index(colours.get(m) or turn.move(m).draws[0].colour) for m in turn.allowed],
            **({"t": [turn.allowed.index(move) for move in shown.values()]} if len(shown) < len(turn.allowed) else {}),
            "a": [
                self._marks((move, name, place * has_captions, crossings.get(name, "")))
                for place, (name, move) in enumerate(shown.items())
            ],
        }

    def _mark(self, move: str, name: str, place: int, crossing: Crossing) -> dict[str, object]:
        artist, colour = self._artist, self._kit.colours[name]
        layers = [layer for gone in (False, True) for layer in artist.move_layers(move, colour, place, gone, crossing)]
        if not artist.move_squares:  # The page writes captions itself, in the language that is chosen.
            layers[0] = layers[2] = []
        return {
            "layers": list(map(elements, layers)),
            "at": [round(length, 3) for length in artist.bead_place(move, place, crossing)],
            "onTop": crossing == "over",
        }
