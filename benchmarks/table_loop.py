"""The simulator's baseline: MENACE against a random player in a tight plain-Python loop over tables."""

import random
import time

from kitgen.kits.load import load_kit


def games_a_second(runs: int = 500, games: int = 220) -> float:
    kit = load_kit("menace")
    nodes = kit.graph.nodes
    children = [node.children for node in nodes]
    reward = [kit.rule.reward(kit.winner(node.outcome)) if node.outcome else None for node in nodes]
    slots = {number: following for number, (_, following) in kit.box_nodes.items()}
    chance = random.Random(1).random
    began = time.perf_counter()
    for _ in range(runs):
        contents = {number: list(box.start) for number, (box, _) in kit.box_nodes.items()}
        for _ in range(games):
            node, drawn = 0, []
            while (change := reward[node]) is None:
                if (beads := contents.get(node)) is None:
                    node = children[node][int(chance() * len(children[node]))]
                elif total := sum(beads):
                    slot, bead = 0, int(chance() * total)
                    while (bead := bead - beads[slot]) >= 0:
                        slot += 1
                    drawn.append((beads, slot))
                    node = slots[node][slot]
                else:
                    change = -1
                    break
            for beads, slot in drawn:
                beads[slot] += change
    return runs * games / (time.perf_counter() - began)


if __name__ == "__main__":
    print(f"{games_a_second():,.0f} games a second")
