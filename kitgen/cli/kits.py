"""kits, boxes and find."""

from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from kitgen.base.text import counted, sentence
from kitgen.cli.options import Bag, Colours, Empty, Json, KitName, Rewards, Start
from kitgen.cli.terminal import bold, on_colour, say, show_json, show_table
from kitgen.cli.text_boards import show_board, show_label, show_moves
from kitgen.kits.load import kit_names, load_kit


def kits_command(
    copy: Annotated[
        tuple[str, Path] | None, Option(metavar="KIT FILE", help="Write a kit as a commented file to edit.")
    ] = None,
    start: Start = None,
    rewards: Rewards = None,
    empty: Empty = None,
    colours: Colours = None,
    bag: Bag = None,
) -> None:
    """List the kits, or copy one to make your own."""
    if copy:
        from kitgen.kits.kit_file import copy_kit

        copy_kit(load_kit(copy[0], start=start, rewards=rewards, empty=empty, colours=colours, bag=bag), copy[1])
        say(f"Wrote {copy[1]}. Edit it, then try: kitgen boxes {copy[1]}")
        return
    if start or rewards or empty or colours or bag:
        raise BadParameter("The rule options go with --copy.")
    rows = [
        (kit.name, len(kit.boxes), kit.beads, "machine" if kit.machine_starts else "human", kit.recipe.about)
        for kit in map(load_kit, kit_names())
    ]
    show_table([("Kit", "Boxes", "Beads", "Starts", "Good for"), *rows])
    say("\nPrint one with `kitgen print KIT`, or make your own with `kitgen kits --copy KIT FILE`.")


def boxes_command(
    name: KitName,
    as_json: Json = False,
    as_csv: Annotated[bool, Option("--csv", help="Write the label table, to change to match your own boxes.")] = False,
    start: Start = None,
    rewards: Rewards = None,
    empty: Empty = None,
    colours: Colours = None,
    bag: Bag = None,
) -> None:
    """List every box of a kit, with its moves."""
    if as_json and as_csv:
        raise BadParameter("Choose --json or --csv.")
    kit = load_kit(name, start=start, rewards=rewards, empty=empty, colours=colours, bag=bag)
    if as_json:
        show_json(kit.to_json())
        return
    if as_csv:
        from kitgen.kits.label_table import label_table_csv

        print(label_table_csv(kit), end="")
        return
    words, painted = kit.words, {name: on_colour(name, colour) for name, colour in kit.colours.items()}
    for turn, boxes in kit.turns.items():
        lines = [bold(f"Turn {turn}: {words.of_boxes(len(boxes))}, with {words.of_beads(boxes[0].start[0])} a move")]
        for box in boxes:
            moves = ", ".join(f"{painted[colour]} {move}" for colour, move in zip(box.colours, box.moves, strict=True))
            lines.append(f"  {box.id:<5} {box.position}  {moves}")
        print(*lines, sep="\n")
    print(f"\n{counted(sum(len(box.moves) for box in kit.boxes), 'move')} and {words.of_beads(kit.beads)} in all.")
    positions = counted(sum(1 for _ in kit.boards()), "position")
    print(f"{counted(kit.graph.sequences(), 'sequence')} of moves → {positions} → {words.of_boxes(len(kit.boxes))}")


def find_command(
    name: KitName,
    wanted: Annotated[
        list[str],
        Argument(metavar="POSITION|ID|CODE", help="Rows from the top, such as X../.O./...; or B4; or a code."),
    ],
    as_json: Json = False,
    start: Start = None,
    rewards: Rewards = None,
    empty: Empty = None,
    colours: Colours = None,
    bag: Bag = None,
) -> None:
    """Find the box for a board, any way round, and what each colour means on it."""
    if options := [word for word in wanted if word.startswith("--") and set(word.upper()) - set("XO0-_./ ")]:
        raise BadParameter(f"There is no option {options[0]}.")
    kit = load_kit(name, start=start, rewards=rewards, empty=empty, colours=colours, bag=bag)
    found = kit.find(" ".join(wanted))
    if as_json:
        show_json(found.to_json())
        return
    turned = f"  (its label is this board {found.symmetry.name})" if found.position != found.box.position else ""
    print(bold(sentence(kit.named(found.box))) + turned)
    show_board(kit, found.position, found)
    if kit.recipe.scroggs:
        show_label(kit, found.box)
    show_moves(kit, found)
