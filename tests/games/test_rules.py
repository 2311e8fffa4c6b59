import pytest

from kitgen.errors import UnreadableError
from kitgen.games import Noughts, Pawns
from kitgen.kits.enumerator import Scope


def test_numbers_of_positions():
    assert len({node.position for node in Scope(Pawns(), "X", symmetric=False).graph.nodes}) == 135
    assert len(Scope(Noughts(), "X", symmetric=False).graph.nodes) == 5478
    assert len(Scope(Noughts(), "X").graph.nodes) == 765


@pytest.mark.parametrize(
    ("position", "side", "winner", "reason"),
    [
        ("O../.../...", "X", "O", "reached the far row"),
        (".../.O./O..", "X", "O", "took every pawn"),
        (".X./.O./...", "X", "O", "left the other side no move"),
        (".X./.O./...", "O", "X", "left the other side no move"),
        (".../.../.X.", "O", "X", "reached the far row"),
    ],
)
def test_pawn_endings_come_in_order(position, side, winner, reason):
    assert Pawns().outcome(position, side) == (winner, reason)


@pytest.mark.parametrize("typed", ["xxx/o../.oo", "XXX O-- -OO", "xxx0___00", " XXX / O.. / .OO ", "XXX/O–./.OO"])
def test_positions_as_people_type_them(typed):
    assert Pawns().read_position(typed) == "XXX/O../.OO"


@pytest.mark.parametrize("typed", ["b3-a2", "B3A2", "b3xa2", "b3 a2", "2-4", "24", "b3–a2"])
def test_moves_as_people_type_them(typed):
    assert Pawns().read_move(typed) == "b3-a2"


@pytest.mark.parametrize("typed", ["", "XXXX/O./.OO", "XXX/O../.O", "XXX/Q../.OO"])
def test_unreadable_positions(typed):
    with pytest.raises(UnreadableError):
        Pawns().read_position(typed)
