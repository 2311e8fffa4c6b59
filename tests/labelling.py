"""Kits with their owners' label tables."""

import csv
import random
from pathlib import Path

from support import kit

import kitgen
from kitgen.kits.colours import NAMED

PAWNS = 'game = "pawns"\n'


def rows_of(a_kit):
    return [[box.id, box.position, *pair] for box in a_kit.boxes for pair in zip(box.moves, box.colours, strict=True)]


def adopt(rows, base=PAWNS, name="mine"):
    """`base` is a kit to copy, or a kit file's text."""
    with Path(f"{name}.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([["id", "position", "move", "colour"], *rows])
    (path := Path(f"{name}.toml")).unlink(missing_ok=True)
    if not isinstance(base, str):
        kitgen.copy_kit(base, path)
    text = base if isinstance(base, str) else path.read_text(encoding="utf-8")
    path.write_text(f'{text}\nlabels = "{name}.csv"\n', encoding="utf-8")
    return kitgen.load_kit(path)


def shuffled(a_kit, seed):
    """Its rows with other IDs, ways round and colours, in any order. A board whose twin has a box stays as it lies."""
    dice, rows = random.Random(seed), []
    ids = dice.sample([f"{letter}{n}" for letter in "ABKZ" for n in range(1, len(a_kit.boxes) + 1)], len(a_kit.boxes))
    for box, new_id in zip(a_kit.boxes, ids, strict=True):
        way = dice.choice(a_kit.game.symmetries)
        way = a_kit.game.symmetries[0] if a_kit.by_label.get(way.position(box.position), box) != box else way
        colours = dice.sample(list(NAMED), len(box.moves))
        rows += [[new_id, way.position(box.position), way.move(m), c] for m, c in zip(box.moves, colours, strict=True)]
    dice.shuffle(rows)
    return rows


def with_twins():
    """24 cups for any opening, as Gardner has: five pairs are twins, and other boards must be mirrored."""
    return adopt(rows_of(kit("hexapawn")), name="twins")


def mirrored():
    """The usual 24 cups, under other IDs and colours, some with their boards mirrored."""
    return adopt(shuffled(kit("hexapawn"), 1), kit("hexapawn"), name="mirrored")


def sharing():
    """19 cups for the 37 boards of a kit with no symmetry."""
    rows = [row for row in rows_of(kit("hexapawn-37")) if row[1] in kit("hexapawn-19").by_label]
    return adopt(rows, kit("hexapawn-37"), name="sharing")
