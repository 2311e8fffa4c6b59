"""A coach on paper, for one machine and a queue of challengers: the moves that find each mistake and punish it."""

import random
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

from kitgen.games import other
from kitgen.kits.kit import Box, Kit
from kitgen.learning.cards import CardStep, moves_that_must_go
from kitgen.learning.opponents import liked_children
from kitgen.learning.state import MachineChoice, MachineState, state_of

#: More would not fit on two sheets.
_MOST_TARGETS = 16
_LESSONS = 400


class Target(NamedTuple):
    """A box whose mistakes must go. Challengers follow its steps until they have."""

    box: Box
    colours: tuple[str, ...]
    steps: tuple[CardStep, ...]


def has_one_bead_a_move(state: MachineState) -> bool:
    """Whether one loss removes a move for good. Only then can a spot, a pencil stroke or a tick stand for a bead."""
    most = max(max(*box.start, *state.counts(box)) for box in state.kit.boxes)
    return state.rule.last_only and state.rule.empty == "resign" and most == 1


def targets(machine: MachineChoice) -> list[Target]:
    """In the order to take them. There are none if there would be too many, or if a good move has gone by mistake."""
    state = state_of(machine)
    kit, colours = state.kit, dict[Box, tuple[str, ...]]()
    if not has_one_bead_a_move(state):
        return []
    for box, slot in moves_that_must_go(kit):
        if state.counts(box)[slot]:
            colours[box] = (*colours.get(box, ()), box.colours[slot])
    good_left = (
        held
        for box in kit.boxes
        for held, loses in zip(state.counts(box), kit.losing_moves[box.id], strict=True)
        if not loses
    )
    if len(colours) > _MOST_TARGETS or not all(good_left):
        return []
    return [Target(box, colours[box], _steps(kit, box)) for box in sorted(colours, key=kit.boxes.index)]


@lru_cache(maxsize=4 * _MOST_TARGETS)
def _steps(kit: Kit, box: Box) -> tuple[CardStep, ...]:
    graph, target = kit.graph, kit.nodes_of[box.id]
    # The way there counts only on good moves, as the others may have gone by then.
    reach = dict.fromkeys(target, 1.0)
    # After a mistake, the best reply is the one that leaves the fewest beads to be taken before the blame gets back.
    losses: dict[int, float] = {}
    for number in reversed(graph.forwards):
        node, onward = graph.nodes[number], kit.onward(number)
        if graph.values[number] < 0:
            after = [losses[child] for child in onward if child in losses]
            losses[number] = 0 if node.outcome else sum(after) + len(after) if node.side == kit.side else min(after)
        elif onward and number not in target:
            chances = [reach.get(child, 0.0) for child in onward]
            reach[number] = sum(chances) / len(chances) if node.side == kit.side else max(chances)

    steps, waiting = [], [0]
    for number in waiting:
        node, onward = graph.nodes[number], kit.onward(number)
        if node.outcome:
            continue
        if node.side == kit.side:
            wanted = [n for n in onward if (n in losses if number in target or number in losses else reach.get(n))]
        elif number in losses:
            wanted = [min((child for child in onward if child in losses), key=losses.__getitem__)]
        else:
            wanted = [max(onward, key=lambda child: reach.get(child, 0.0))]
        if node.side != kit.side:
            steps.append(CardStep(node.position, node.moves[node.children.index(wanted[0])]))
        waiting += [child for child in dict.fromkeys(wanted) if child not in waiting]
    return tuple(steps)


def games_with_coaching(machine: MachineChoice) -> tuple[int, int]:
    """The games until every target's mistakes have gone, in half of the simulated lessons, and in nine out of ten.

    Each challenger follows the first target that is left, and otherwise plays casually.
    """
    state = state_of(machine)
    kit, graph, dice = state.kit, state.kit.graph, random.Random(1)
    casual = [liked_children(kit, "casual", number) for number in range(len(graph.nodes))]
    plans = []
    for target in targets(state):
        ways = list(casual)
        for position, move in target.steps:
            node = graph.nodes[number := graph.number(position, other(kit.side))]
            ways[number] = [node.children[node.moves.index(move)]]
        plans.append((target.box.id, ways))

    def lesson() -> int:
        held = {box.id: list(compress(range(len(box.moves)), state.counts(box))) for box in kit.boxes}
        games = 0
        for target, ways in plans:
            while any(kit.losing_moves[target][slot] for slot in held[target]):
                games, number, last = games + 1, 0, None
                while True:
                    box, children = kit.box_nodes.get(number, (None, ways[number]))
                    if not (choices := held[box.id] if box else range(len(children))):
                        break
                    slot = dice.choice(choices)
                    number, last = children[slot], (box.id, slot) if box else last
                if last and graph.values[number] < 0:
                    held[last[0]].remove(last[1])
        return games

    counts = sorted(lesson() for _ in range(_LESSONS))
    return counts[_LESSONS // 2], counts[_LESSONS * 9 // 10]
