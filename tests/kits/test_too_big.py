from dataclasses import dataclass
from itertools import product

import pytest

from kitgen import load_kit
from kitgen.errors import LimitError
from kitgen.games import O, Pawns, X
from kitgen.kits.enumerator import Graph, Scope


@pytest.mark.parametrize("size", [(2, 3), (2, 9), (3, 3), (3, 5), (4, 3), (4, 4), (5, 3)], ids=str)
@pytest.mark.parametrize("limited", [0, 1, 2], ids=["whole game", "openings", "answers"])
@pytest.mark.slow
def test_the_quick_count_is_exactly_the_boxes_after_the_first_two_moves(size, limited):
    answer = f"a{size[1]}-a{size[1] - 1}"
    limits = [{}, {"openings": ("a1-a2",)}, {"answers": (("b1-b2", (answer,)),)}][limited]
    for side, symmetric, box_for_one_move in product((X, O), (True, False), (True, False)):
        scope = Scope(Pawns(*size), side, symmetric, box_for_one_move, **limits)
        assert scope.least_boxes(10**6) == sum(node.has_box and node.ply >= 2 for node in scope.graph.nodes)


@pytest.mark.parametrize("size", ["5x5", "9x9", "4x6", "8x3"])
def test_a_board_that_is_too_big_is_refused_without_being_enumerated(size, monkeypatch):
    monkeypatch.delattr(Graph, "_add")
    with pytest.raises(LimitError, match="more than 50,000 boxes"):
        load_kit(f"pawns-{size}")


def test_a_users_variant_of_pawns_is_counted_by_its_own_rules():
    @dataclass(frozen=True)
    class OneMove(Pawns):
        def moves(self, position, side):
            return super().moves(position, side)[:1]

    assert len(Scope(OneMove(5, 5), X, symmetric=False).graph.nodes) < 100
