"""Challenge cards: each steers the game to a box that holds both good and losing moves."""

from functools import lru_cache
from typing import NamedTuple

from kitgen.kits.kit import Box, Kit
from kitgen.kits.load import KitChoice, as_kit
from kitgen.learning.odds import Odds
from kitgen.learning.opponents import liked_children
from kitgen.learning.referee import Referee
from kitgen.learning.state import MachineState

GAMES_A_CARD = 4
MOST_CARDS = 12
_MOST_NEEDED_CARDS = 16
_MOST_STEPS = 4


class CardStep(NamedTuple):
    """If the board is `position`, the human plays `move`."""

    position: str
    move: str


class Card(NamedTuple):
    box: Box
    steps: tuple[CardStep, ...]
    #: The chance that the steps lead a new machine to the box.
    reach: float


def mixed_boxes(kit: Kit) -> list[Box]:
    """The boxes that have both good and losing moves, and so something for the machine to learn."""
    return [box for box in kit.boxes if any(kit.losing_moves[box.id]) and not all(kit.losing_moves[box.id])]


def moves_that_must_go(kit: Kit) -> list[tuple[Box, int]]:
    """The losing moves, by box and slot, that good moves can lead to. Without them a machine is unbeatable.

    There are none for a side that loses against best play, as nothing makes that unbeatable.
    """
    graph, moves = kit.graph, []
    reached = {0} if graph.values[0] >= 0 else set()
    for number in graph.forwards:
        if number in reached:
            reached.update(child for child in kit.onward(number) if graph.values[child] >= 0)
            if number in kit.box_nodes:
                box, _ = kit.box_nodes[number]
                moves += [(box, slot) for slot, loses in enumerate(kit.losing_moves[box.id]) if loses]
    return list(dict.fromkeys(moves))


def challenge_cards(kit: KitChoice) -> list[Card]:
    """A card for each mixed box, the hardest to learn from first.

    A kit with too many gets cards for the boxes with a move that must go, or if those are too many, the busiest.
    """
    return list(_cards(as_kit(kit)))


@lru_cache(maxsize=4)  # Nearly every document of a pack asks for them.
def _cards(kit: Kit) -> list[Card]:
    boxes, needed = set(mixed_boxes(kit)), {box for box, _ in moves_that_must_go(kit)}
    most = MOST_CARDS
    if len(boxes) > most and 0 < len(needed) <= _MOST_NEEDED_CARDS:
        boxes, most = needed, len(needed)
    busiest = [box for box in Odds(MachineState.new(kit)).busiest_boxes() if box in boxes][:most]
    return sorted((_card(kit, box) for box in busiest), key=lambda card: _ease(kit, card))


def _ease(kit: Kit, card: Card) -> float:
    """Roughly the chance that one game with the card punishes the box's losing move that is hardest to punish."""
    graph = kit.graph

    def shown_up(mistake: int) -> float:
        replies = liked_children(kit, "casual", mistake) or [mistake]
        # A reply that doesn't win at once counts for less: the next box must be emptied before this one is blamed.
        return sum((graph.values[n] < 0) / (1 + len(graph.nodes[n].children)) for n in replies) / len(replies)

    _, children = kit.box_nodes[kit.nodes_of[card.box.id][0]]
    return card.reach * min(shown_up(child) for child in children if graph.values[child] < 0) / len(children)


def _card(kit: Kit, target: Box) -> Card:
    graph = kit.graph
    chances = dict.fromkeys(kit.nodes_of[target.id], 1.0)
    for number in reversed(graph.forwards):
        node = graph.nodes[number]
        if number in chances or node.outcome:
            continue
        onward = [chances.get(child, 0.0) for child in kit.onward(number)]
        chances[number] = sum(onward) / len(onward) if node.has_box else max(onward)

    def chance(game: Referee) -> float:
        return chances.get(graph.number(game.position, game.side), 0.0)

    steps: dict[int, CardStep] = {}
    games = [Referee.start(kit)]
    for game in games:
        number = graph.number(game.position, game.side)
        if not chance(game) or number in steps or (game.found and game.found.box == target):
            continue
        if game.machines_turn:
            games += map(game.move, game.found.moves.values() if game.found else game.allowed)
        elif len(steps) < _MOST_STEPS:
            best = max(map(game.move, game.allowed), key=chance)
            steps[number] = CardStep(game.position, best.entries[-1])
            games.append(best)
    return Card(target, tuple(steps.values()) or _winning_replies(kit, target), chances[0])


def _winning_replies(kit: Kit, target: Box) -> tuple[CardStep, ...]:
    """The winning reply to each of a box's losing moves, for a box that comes before the human has moved."""

    def value(game: Referee) -> int:
        return kit.graph.values[kit.graph.number(game.position, game.side)]

    at_box = Referee(kit, kit.graph.nodes[kit.nodes_of[target.id][0]].position, kit.side)
    mistakes = [game for game in map(at_box.draw, target.colours) if value(game) < 0 and not game.ending]
    replies = (CardStep(game.position, min(map(game.move, game.allowed), key=value).entries[-1]) for game in mistakes)
    return tuple(replies)[:_MOST_STEPS]
