"""What every game must do. To check a game of your own, add it to GAMES."""

import pytest
from support import ROOT

from kitgen.base.plugins import run_python_file
from kitgen.errors import UnreadableError
from kitgen.games import IDENTITY, Nim, Noughts, Pawns, other

TwoHeaps = run_python_file(ROOT / "templates" / "examples" / "two_heaps.py").TwoHeaps
GAMES = [Pawns(), Pawns(4, 3), Pawns(2, 5), Pawns(3, 4), Noughts(), Nim(), Nim(21, 3), TwoHeaps()]
pytestmark = pytest.mark.parametrize("game", GAMES, ids=repr)


def reachable(game):
    seen, waiting = set(), [(game.start, game.first)]
    while waiting:
        position, side = state = waiting.pop()
        if state not in seen and not game.outcome(position, side):
            waiting += [(game.play(position, move, side), other(side)) for move in game.moves(position, side)]
        seen.add(state)
    return seen


def test_an_unfinished_game_has_moves_that_read_back_and_can_be_drawn(game):
    kinds_of_move = set()
    for position, side in reachable(game):
        if not game.outcome(position, side):
            moves = game.moves(position, side)
            assert moves and len(set(moves)) == len(moves)
            assert [game.read_move(move.upper()) for move in moves] == moves
            assert all(game.describe(move) and " " not in move for move in moves)
            kinds_of_move |= {len(game.squares_of(move)) for move in moves}
    assert len(kinds_of_move) == 1


def test_positions_read_back_and_have_their_own_numbers_and_even_pictures(game):
    positions = {position for position, _ in reachable(game)}
    assert all(game.read_position(position) == position for position in positions)
    assert len({game.position_number(position) for position in positions}) == len(positions)
    assert len({(len(picture), *map(len, picture)) for picture in map(game.picture, positions)}) == 1
    assert {kind for position in positions for kind in "".join(game.picture(position))} <= set("XO|.")
    with pytest.raises(UnreadableError):
        game.read_position("what?")


def test_symmetries_map_moves_as_they_map_positions(game):
    assert game.symmetries[0] is IDENTITY
    for position, side in reachable(game):
        for symmetry in game.symmetries:
            twin = symmetry.position(position)
            assert game.outcome(twin, side) == game.outcome(position, side)
            for move in [] if game.outcome(position, side) else game.moves(position, side):
                assert symmetry.move(move) in game.moves(twin, side)
                assert symmetry.move_back(symmetry.move(move)) == move
                assert game.play(twin, symmetry.move(move), side) == symmetry.position(game.play(position, move, side))
