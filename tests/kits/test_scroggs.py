"""Cabinets that have Matthew Scroggs's labels."""

import pytest
from support import kit

import kitgen
from kitgen import KitgenError, Odds, Referee

KEY = ["white", "lilac", "silver", "black", "gold", "green", "amber", "red", "pink"]
SQUARES = [f"{file}{rank}" for rank in "321" for file in "abc"]


def twins(position):
    rows = [list(row) for row in position.split("/")]
    for _ in range(4):
        rows = [list(row) for row in zip(*rows[::-1], strict=True)]
        for one in (rows, rows[::-1]):
            yield "/".join(map("".join, one))


def worth(position):
    return sum(".OX".index(piece) * 3**number for number, piece in enumerate("".join(position.split("/")[::-1])))


@pytest.mark.parametrize(("name", "boards"), [("scroggs-labels", 2201), ("scroggs-labels-second", 2097)])
def test_every_boards_box_lies_by_the_rule_and_each_colour_names_a_free_square(name, boards):
    scroggs = kitgen.load_kit(name, colours=KEY)
    faced = {twin for box in scroggs.boxes for twin in twins(box.position)}
    assert len(faced) == boards
    for position in faced:
        found, pieces = scroggs.find(position), dict(zip(SQUARES, position.replace("/", ""), strict=True))
        assert found.box.position == max(twins(position), key=worth)
        assert {pieces[square] for square in found.moves.values()} == {"."}
        assert found.box.colours == tuple(KEY[SQUARES.index(square)] for square in found.box.moves)


def test_o_starts_and_the_ids_follow_his_sheets():
    first, second = kit("scroggs-labels"), kit("scroggs-labels-second")
    assert (first.side, first.machine_starts, second.side, second.machine_starts) == ("O", True, "X", False)
    assert [first.by_id[box].position for box in ("B1", "B2", "B3")] == ["..X/.../O..", ".X./.../.O.", "..X/O../..."]


@pytest.mark.parametrize(
    ("name", "like"), [("scroggs-labels", "menace-scroggs"), ("scroggs-labels-second", "menace-second")]
)
def test_the_beads_and_the_rule_are_those_of_our_own_kit(name, like):
    assert (len(kit(name).boxes), kit(name).beads, kit(name).rule) == (
        len(kit(like).boxes),
        kit(like).beads,
        kit(like).rule,
    )
    assert Odds(kit(name)).random == pytest.approx(Odds(kit(like)).random)


def test_a_twin_squares_bead_is_played_on_its_own_square_and_counted_with_its_twin(book):
    game = Referee.start(scroggs := kit("scroggs-labels")).draw("black")
    assert (game.position, game.draws[0].colour) == (".../.../..O", "red")
    assert book.new("m", scroggs).count("A1", "red=2 black=3 blue=1").contents()["A1"] == {
        "red": 5,
        "orange": 8,
        "blue": 1,
    }
    with pytest.raises(KitgenError, match="has no 'black' bead"):
        Referee.start(kit("menace-scroggs")).draw("black")
