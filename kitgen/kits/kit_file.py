"""Writing a kit as a commented TOML file that a teacher can edit."""

import json
import textwrap
from dataclasses import replace
from pathlib import Path

from kitgen.base.replacing import write_file
from kitgen.errors import KitgenError
from kitgen.kits.load import KitChoice, as_kit
from kitgen.kits.recipe import Recipe

# A key without a comment belongs with the one before it.
_COMMENTS = {
    "format": "A kitgen kit. Any command that takes a kit's name takes this file.",
    "name": "The name is used for the pack's folder; the title is printed on its pages.",
    "game": 'The game and its settings: "pawns" (width, height), "noughts", or "nim" (sticks, most_taken).',
    "side": 'Does the machine move "first" or "second"?',
    "openings": 'The first moves that are allowed, such as ["b2"] or ["a1-a2", "b1-b2"]; [] allows all.',
    "answers": 'The replies allowed to an opening, such as { "b1-b2" = ["a3-a2"] }; {} allows all.',
    "symmetry": "Do turned and mirrored boards share a box?",
    "merge_moves": "Do moves that lead to such twin boards share a colour?",
    "box_for_one_move": "Does a turn with one allowed move still get a box?",
    "ids_from": 'Keep the IDs and colours of another kit or kit file, so that its labels still fit; or "".',
    "labels": 'The boxes as they are really labelled: a label table such as "labels.csv"; or for each box its ID, its '
    'board and its colours; or "scroggs".',
    "larger": 'The kit to suggest when somebody makes a move that this one leaves out; or "".',
    "start": "Starting beads for each move: one number, or one for each of the machine's turns.",
    "rewards": '"eat-last", or the beads added after a win, a draw and a loss, such as [3, 1, -1].',
    "empty": 'What an empty box does: "resign", "keep-first", "keep-last" or "refill".',
    "colours": 'Names, or "name=#rrggbb". They go to a box\'s moves in order, or to the squares in reading order.',
    "bag": 'The mixed bag that is dealt over the moves: "skittles", "m-and-ms", "counters", or a list of colours. '
    "Another bag needs other labels.",
    "on": 'What the labels go on: "cup" or "matchbox".',
    "box": "The words that the pack and the referee use.",
}


def _toml(value: object) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{_toml(key)} = {_toml(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list) and value and isinstance(value[0], list):
        return "[\n" + "".join(f"  [{', '.join(map(_toml, row))}],\n" for row in value) + "]"
    # JSON's strings, numbers, booleans and lists are TOML's too.
    return json.dumps(value, ensure_ascii=False)


def kit_toml(recipe: Recipe) -> str:
    lines = []
    for key, value in recipe.to_table().items():
        if key in _COMMENTS:
            lines += ["", *textwrap.wrap(_COMMENTS[key], 100, initial_indent="# ", subsequent_indent="# ")]
        lines.append(f"{key} = {_toml(value)}")
    return "\n".join(lines[1:]) + "\n"


def copy_kit(kit: KitChoice, path: str | Path) -> None:
    """Write the kit to a new file, named after it, for the user to edit."""
    kit, path = as_kit(kit), Path(path)
    if path.exists():
        raise KitgenError(f"{path} is already there, and may hold your changes. Choose another name.")
    write_file(path, kit_toml(replace(kit.recipe, name=path.stem[:60])).encode())
