"""The enumerator: it finds every position that a kit allows, and the moves between them."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import cached_property
from typing import NamedTuple

from kitgen.errors import KitgenError, LimitError
from kitgen.games import IDENTITY, Game, O, Outcome, Pawns, Symmetry, X, other
from kitgen.kits.pawn_count import count_boxes

MAX_BOXES = 50_000
_MOST_TURNS = 26
# A game could have few boxes and still too many other positions to hold.
_MAX_POSITIONS = 8 * MAX_BOXES


@dataclass(frozen=True)
class Scope:
    """The part of a game that a kit covers, and which boards it treats as one."""

    game: Game
    side: str
    symmetric: bool = True
    box_for_one_move: bool = True
    openings: tuple[str, ...] = ()
    answers: tuple[tuple[str, tuple[str, ...]], ...] = ()
    #: Some twins have a box each, so no two boards can be treated as one.
    twins_apart: bool = False

    def __getstate__(self) -> dict[str, object]:
        """A pickle leaves out the graph and the symmetries, which are worked out again."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @cached_property
    def symmetries(self) -> tuple[Symmetry, ...]:
        return self.game.symmetries if self.symmetric and not self.twins_apart else (IDENTITY,)

    @cached_property
    def _limited_moves(self) -> dict[tuple[str, str], set[str]]:
        game, first = self.game, self.game.first
        limits = [(game.start, first, self.openings)] if self.openings else []
        limits += [(game.play(game.start, move, first), other(first), moves) for move, moves in self.answers]
        limited: dict[tuple[str, str], set[str]] = {}
        for position, side, moves in limits:
            for symmetry in game.symmetries if self.symmetric else (IDENTITY,):
                limited.setdefault((symmetry.position(position), side), set()).update(map(symmetry.move, moves))
        return limited

    def moves(self, position: str, side: str) -> list[str]:
        """The legal moves that the kit allows."""
        moves = self.game.moves(position, side)
        allowed = self._limited_moves.get((position, side))
        return moves if allowed is None else [move for move in moves if move in allowed]

    def leaves_out_any(self, position: str, moves: Iterable[str]) -> bool:
        """Of these legal moves of the machine's."""
        allowed = self._limited_moves.get((position, self.side))
        return allowed is not None and not allowed.issuperset(moves)

    def least_boxes(self, enough: int) -> int:
        """A number of boxes that the kit is sure to need, found quickly. Counting stops at `enough`."""
        game = self.game
        if type(game) is not Pawns:  # A subclass may have other rules.
            return 0
        # `openings` and `answers` limit the first two moves, and after those every move is allowed.
        positions = [game.start]
        for side in (O, X):
            after = (game.play(position, move, side) for position in positions for move in self.moves(position, side))
            positions = [position for position in after if not game.outcome(position, other(side))]
        return count_boxes(game, positions, self.side, self.symmetric, 1 if self.box_for_one_move else 2, enough)

    @cached_property
    def graph(self) -> "Graph":
        return Graph(self)


class Node(NamedTuple):
    """A position, the way round that it is printed. `children[i]` is the node that `moves[i]` leads to."""

    position: str
    side: str
    ply: int
    outcome: Outcome | None
    has_box: bool
    moves: list[str]
    children: list[int]

    @property
    def turn(self) -> int:
        """The earliest of its own turns at which `side` can face this position, from 1."""
        return self.ply // 2 + 1


def _too_big(game: Game) -> LimitError:
    return LimitError(
        f"A kit for {game.title} would need more than {MAX_BOXES:,} boxes, which is the limit. Choose a smaller board."
    )


class Graph:
    """Every position in a scope, up to symmetry. Node 0 is the start."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.nodes: list[Node] = []
        self._numbers: dict[str, dict[str, int]] = {X: {}, O: {}}
        self._boxes = 0
        game = scope.game
        if scope.least_boxes(MAX_BOXES + 1) > MAX_BOXES:
            raise _too_big(game)
        self._add(game.start, game.first, 0)
        # The list grows as it is walked, breadth first, so each node is met at its earliest turn.
        for position, side, ply, outcome, _, moves, children in self.nodes:
            if not (outcome or moves):
                moves += scope.moves(position, side)
                if not moves:
                    raise KitgenError(f"In {game.title}, {side} has no move at {position}, yet the game is not over.")
            following = other(side)
            known = self._numbers[following]
            for move in moves:
                after = game.play(position, move, side)
                children.append(known[after] if after in known else self._add(after, following, ply + 1))

    def _add(self, position: str, side: str, ply: int) -> int:
        scope = self.scope
        twins = [symmetry.position(position) for symmetry in scope.symmetries]
        label = max(twins)
        outcome = scope.game.outcome(label, side)
        has_box = side == scope.side and not outcome
        # List the moves now only if they decide whether there is a box. Leaving the rest for later lets a board past
        # the limit be refused sooner.
        moves = scope.moves(label, side) if has_box and not scope.box_for_one_move else []
        has_box = has_box and len(moves) != 1
        self._boxes += has_box
        if has_box and ply // 2 >= _MOST_TURNS:
            raise LimitError(
                f"A kit may have {MAX_BOXES:,} boxes and {_MOST_TURNS} turns at most, one for each letter, and "
                f"{scope.game.title} has more turns. Choose a shorter game."
            )
        if self._boxes > MAX_BOXES or len(self.nodes) > _MAX_POSITIONS:
            raise _too_big(scope.game)
        number = len(self.nodes)
        self.nodes.append(Node(label, side, ply, outcome, has_box, moves, []))
        self._numbers[side].update(dict.fromkeys(twins, number))
        return number

    def number(self, position: str, side: str) -> int:
        """The node for a reachable position, any way round."""
        return self._numbers[side][position]

    def node_at(self, position: str, side: str) -> Node | None:
        number = self._numbers[side].get(position)
        return None if number is None else self.nodes[number]

    @cached_property
    def forwards(self) -> list[int]:
        """The nodes in an order in which each comes before all that it leads to."""
        waiting = [0] * len(self.nodes)
        for node in self.nodes:
            for child in node.children:
                waiting[child] += 1
        order = [] if waiting[0] else [0]
        for number in order:
            for child in self.nodes[number].children:
                waiting[child] -= 1
                if not waiting[child]:
                    order.append(child)
        if len(order) < len(self.nodes):
            raise KitgenError(f"In {self.scope.game.title} a position can come round again, so it may not end.")
        return order

    @cached_property
    def values(self) -> list[int]:
        """Each node's result for the machine under best play: 1 won, 0 drawn, -1 lost."""
        values = [0] * len(self.nodes)
        for number in reversed(self.forwards):
            node = self.nodes[number]
            if node.outcome is None:
                best = max if node.side == self.scope.side else min
                values[number] = best(values[child] for child in node.children)
            elif node.outcome.winner:
                values[number] = 1 if node.outcome.winner == self.scope.side else -1
        return values

    def sequences(self) -> int:
        """How many sequences of moves end at a box: the boxes needed if nothing were shared."""
        ways = [1] + [0] * (len(self.nodes) - 1)
        for number in self.forwards:
            for child in self.nodes[number].children:
                ways[child] += ways[number]
        return sum(count for count, node in zip(ways, self.nodes, strict=True) if node.has_box)
