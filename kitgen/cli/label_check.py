"""Showing a kit's first label before the first game, while a wrong bag or wrong colours still cost nothing."""

from kitgen.cli.terminal import bold, say
from kitgen.cli.text_boards import show_board, show_moves
from kitgen.kits.kit import Kit


def show_label_to_check(kit: Kit) -> None:
    found = kit.find(kit.boxes[0].id)
    bag = f"With --bag {kit.recipe.bag}" if kit.recipe.bag else "With no --bag"
    heading = f"{'In this kit' if kit.recipe.labels else bag}, the label on {kit.named(found.box)} has these colours:"
    print(bold(f"By your key, {kit.named(found.box)} has these colours:" if kit.recipe.scroggs else heading))
    show_board(kit, found.position, found)
    show_moves(kit, found)
    if kit.recipe.scroggs:
        say("If your key differs, start a new machine with --colours: your nine, for the squares from the top left.")
    elif kit.recipe.labels:
        say("If yours differs, mend the label table, and start a new machine.")
    else:
        say("If yours differs, start a new machine with your pack's kit.toml as --kit.")
