"""Examples for teaching, found by playing the kit's own game, so that each is one that can happen."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from kitgen.kits.kit import Box, Kit
from kitgen.learning.cards import moves_that_must_go
from kitgen.learning.events import Draw
from kitgen.learning.opponents import liked_children
from kitgen.learning.referee import Referee

_MOST_POSITIONS = 3000


class Turn(NamedTuple):
    """One move of a game."""

    before: Referee
    after: Referee

    @property
    def move(self) -> str:
        return self.after.entries[-1]


@lru_cache(maxsize=2)
def early_turns(kit: Kit) -> list[Turn]:
    """The moves from the positions that a new machine can meet, nearest the start first, up to a limit."""
    return list(islice(_turns(kit), _MOST_POSITIONS))


def _turns(kit: Kit) -> Iterator[Turn]:
    games, seen = [Referee.start(kit)], {0}
    for game in games:
        for move in game.found.moves.values() if game.found else game.allowed:
            yield Turn(game, after := game.move(move))
            if (node := kit.graph.number(after.position, after.side)) not in seen:
                seen.add(node)
                games.append(after)


def turns_of(game: Referee) -> list[Turn]:
    turns, before = [], Referee.start(game.kit)
    for entry in game.entries:
        turns.append(Turn(before, before := before.enter(entry)))
    return turns


@lru_cache(maxsize=2)
def worked_game(kit: Kit) -> Referee:
    """A short example game, which the machine loses if it can.

    Preferably it draws two beads or more, and the human passes up no win.
    """

    def faults(game: Referee) -> tuple[bool, bool, bool, bool, int]:
        crossing = any(_has_crossing(kit, draw.box) for draw in game.draws)
        return not _is_lost(game), len(game.draws) < 2, _passes_up_a_win(game), crossing, len(game.entries)

    turns = early_turns(kit)
    game = min((turn.after for turn in turns if turn.after.ending), key=faults, default=turns[-1].after)
    while not game.ending:
        game = game.move(next(iter(game.found.moves.values())) if game.found else game.allowed[0])
    return game


def _is_lost(game: Referee) -> bool:
    return game.ending is not None and game.ending.winner == "human"


def _passes_up_a_win(game: Referee) -> bool:
    graph = game.kit.graph
    chances = (graph.node_at(turn.before.position, turn.before.side) for turn in turns_of(game)[:-1])
    theirs = (node for node in chances if node and node.side != game.kit.side)
    return any(graph.nodes[n].outcome and graph.values[n] < 0 for node in theirs for n in node.children)


def game_to_give_up(kit: Kit) -> Referee | None:
    """A game at a box that has only losing moves, and so can run empty. A bead has been drawn before it."""
    games = (turn.after for turn in early_turns(kit) if turn.after.draws)
    stuck = [(game, found.box) for game in games if (found := game.found) and all(kit.losing_moves[found.box.id])]
    return min(stuck, key=lambda pair: _has_crossing(kit, pair[1].id))[0] if stuck else None


def _has_crossing(kit: Kit, box_id: str) -> bool:
    """Whether two of a box's arrows cross, by having the same middle. That is too hard for a first example."""
    paths = [kit.game.squares_of(move) for move in kit.by_id[box_id].moves]
    middles = [tuple(map(sum, zip(*path, strict=True))) for path in paths if path]
    return len(set(middles)) < len(middles)


def move_name(kit: Kit, draw: Draw) -> str:
    """`B1 R`, as pupils write it. A line never breaks inside it."""
    return f"{draw.box}\u00a0{kit.colours[draw.colour].mark}"


def losing_colours(kit: Kit, box: Box) -> list[str]:
    return [colour for colour, loses in zip(box.colours, kit.losing_moves[box.id], strict=True) if loses]


def blind_spots(kit: Kit) -> dict[Box, list[str]]:
    """The losing moves that can still beat the machine, and that players who only try to win never punish."""
    graph = kit.graph
    onward = {
        number: kit.onward(number) if node.side == kit.side else liked_children(kit, "casual", number)
        for number, node in enumerate(graph.nodes)
    }
    met, can_lose = {0}, set()
    for number in graph.forwards:
        met.update(onward[number] if number in met else ())
    for number in reversed(graph.forwards):
        node = graph.nodes[number]
        # Under eat-last, the blame goes back past a box only once that box is empty.
        passes = all if node.has_box and kit.rule.last_only else any
        if graph.values[number] < 0 if node.outcome else passes(n in can_lose for n in onward[number]):
            can_lose.add(number)
    spots: dict[Box, list[str]] = {}
    for box, slot in moves_that_must_go(kit):
        if not any(number in met and kit.box_nodes[number][1][slot] in can_lose for number in kit.nodes_of[box.id]):
            spots.setdefault(box, []).append(box.colours[slot])
    return spots
