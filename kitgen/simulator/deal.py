"""The deal: which challenge cards are on each pair's set, chosen so that a small class finishes."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np

from kitgen.kits.kit import Kit
from kitgen.learning.cards import GAMES_A_CARD, Card, challenge_cards, moves_that_must_go
from kitgen.simulator.tables import LOST, Floats, KitTables

CARDS_A_SET = 3
GAMES_A_SET = CARDS_A_SET * GAMES_A_CARD
#: The smallest class that is meant to finish on one set each. Its sets are chosen together.
CORE_SETS = 6
#: After this many, the sets start again.
_DIFFERENT_SETS = 30
_MOST_NODES = 300
_FRESH_STARTS = 16
#: The chance that a pair misses even what its cards make all but certain, so that no mistake is left to one pair.
_DOUBT = 0.03
#: How much a lesson that ends a card early counts, beside a whole one.
_SHORT_LESSON = 0.01

Hand = tuple[int, ...]


class Deal(NamedTuple):
    """Teams, sets and cards are all counted from 0."""

    cards: list[Card]
    hands: tuple[Hand, ...]

    def hand(self, team: int) -> Hand:
        """The cards on a set, in the order of play. It is the same in a class of any size."""
        return self.hands[team % len(self.hands)] if self.hands else ()

    def card(self, team: int, games_played: int, teams: int) -> int:
        """A pair that finishes a set keeps its machine, and takes the cards of the next unused set."""
        sets_finished, games = divmod(games_played, GAMES_A_SET)
        return self.hand(team + sets_finished * teams)[games // GAMES_A_CARD]


@lru_cache(maxsize=16)
def deal(kit: Kit) -> Deal:
    cards = challenge_cards(kit)
    count = len(cards)
    if count < 2 or not _worth_a_search(kit):
        firsts = range(0, count * CARDS_A_SET, CARDS_A_SET)
        return Deal(cards, tuple(tuple((first + n) % count for n in range(CARDS_A_SET)) for first in firsts))
    # A card may come twice, as the hardest mistakes take many games to find. Three times would be dull.
    hands = [hand for hand in product(range(count), repeat=CARDS_A_SET) if len(set(hand)) > 1]
    *_, short, full = _chances_of_staying(kit, cards, hands)
    staying = _DOUBT + (1 - _DOUBT) * np.concatenate([short, full])
    weights = np.repeat([_SHORT_LESSON, 1], len(full))
    return Deal(cards, tuple(hands[number] for number in _best_sets(staying, weights)))


def _worth_a_search(kit: Kit) -> bool:
    """Only where one loss removes a move for good, and a class can hope to find every mistake."""
    return (
        kit.rule.last_only
        and all(max(box.start) == 1 for box in kit.boxes)
        and len(kit.graph.nodes) <= _MOST_NODES
        and bool(moves_that_must_go(kit))
    )


def _chances_of_staying(kit: Kit, cards: list[Card], hands: list[Hand]) -> Iterator[Floats]:
    """After each card: by move that must go and by hand, about the chance that casual players have left it.

    It takes the beads to go independently of each other. That is close enough to choose by, and needs no dice.
    """
    tables = KitTables(kit)
    # For each of the human's nodes: each place to go, and the chance of going there with each card.
    liked = [tables.liked("casual", card) for card in cards]
    replies = {
        number: {
            child: np.array([rows[number].count(child) / len(rows[number]) for rows in liked])
            for child in dict.fromkeys(node.children)
        }
        for number, node in enumerate(kit.graph.nodes)
        if not node.has_box
    }
    beads = {box.id: [np.full(len(hands), float(count)) for count in box.start] for box in kit.boxes}
    held = {number: beads[box.id] for number, (box, _) in kit.box_nodes.items()}
    for in_hand in np.array(hands).T:
        ways = {number: [(to, chance[in_hand]) for to, chance in row.items()] for number, row in replies.items()}
        for _ in range(GAMES_A_CARD):
            _play(tables, held, ways, len(hands))
        yield np.array([beads[box.id][slot] for box, slot in moves_that_must_go(kit)])


def _play(
    tables: KitTables, held: dict[int, list[Floats]], replies: dict[int, list[tuple[int, Floats]]], hands: int
) -> None:
    """One game with every hand. `held` is the chance that each bead is still there, and the game lowers it."""
    kit, ways = tables.kit, dict(replies)
    # The chance of losing from a node before another bead is drawn, which costs the bead that led there.
    losing, reach = np.zeros((2, len(kit.graph.nodes), hands))
    losing[tables.result[:-1] == LOST] = reach[0] = 1
    for number in reversed(kit.graph.forwards):
        if beads := held.get(number):
            losing[number] = prod(1 - bead for bead in beads)
            share = (1 - losing[number]) / np.maximum(sum(beads), 1e-9)
            ways[number] = [(to, bead * share) for to, bead in zip(kit.box_nodes[number][1], beads, strict=True)]
        else:
            for to, chance in ways[number]:
                losing[number] += chance * losing[to]
    for number in kit.graph.forwards:
        for slot, (to, chance) in enumerate(ways[number]):
            reach[to] += reach[number] * chance
            if number in held:
                held[number][slot] -= reach[number] * chance * losing[to]


def _best_sets(staying: Floats, weights: Floats) -> list[int]:
    """The hands that leave the fewest mistakes in the pooled machine: the core, then each best one to add.

    Sums and products are taken row by row, as NumPy's own may round differently from one version to the next.
    """

    def with_each_hand(sets: list[int]) -> Floats:
        left = prod((staying[:, hand] for hand in sets), start=weights)
        return sum((row * chance for row, chance in zip(staying, left, strict=True)), np.zeros(staying.shape[1]))

    def best_to_add(sets: list[int]) -> int:
        return int(with_each_hand(sets).argmin())

    def core_from(first: int) -> list[int]:
        sets = [first]
        # Once there are enough, the oldest makes way for the best that could take its place.
        for _ in range(4 * CORE_SETS):
            others = sets[1 - CORE_SETS :]
            sets = [*others, best_to_add(others)]
        return sets

    cores = map(core_from, range(0, staying.shape[1], 1 + staying.shape[1] // _FRESH_STARTS))
    sets = min(cores, key=lambda core: float(with_each_hand(core[1:])[core[0]]))
    while len(sets) < _DIFFERENT_SETS:
        sets.append(best_to_add(sets))
    return sets
