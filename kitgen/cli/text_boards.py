"""Boards in the terminal, always as they stand on the table."""

from kitgen.base.text import listed
from kitgen.cli.terminal import bold, on_colour, styled
from kitgen.kits.kit import Box, Found, Kit
from kitgen.kits.rule import Counts

_CELL = 7


def show_board(kit: Kit, position: str, found: Found | None = None) -> None:
    """Empty squares show their names; where a move is one square, they show its colour."""
    game, rows = kit.game, kit.game.picture(position)
    if not game.square_names:
        print(
            *(f"  {' '.join(row.replace('.', ' ')).rstrip()}" for row in rows if row.strip(".")),
            f"  {position}",
            sep="\n",
        )
        return
    colour_at = {move: kit.colours[name] for name, move in found.moves.items()} if found else {}
    if found:
        twins = kit.twin_colours(found.box).items()
        colour_at |= {found.symmetry.move_back(square): kit.colours[name] for name, (square, _) in twins}
    cells: list[list[str]] = [[] for _ in rows]
    for name, (column, row) in game.square_names.items():
        if colour := colour_at.get(name):
            cell = on_colour((colour.name if len(colour.name) <= _CELL else colour.mark).center(_CELL), colour)
        elif (piece := rows[row][column]) != ".":
            cell = bold(piece.center(_CELL))
        else:
            cell = styled(name.center(_CELL), "2")
        cells[row].append(cell)
    bars = ["─" * _CELL] * len(rows[0])
    lines = [f"  {len(rows) - number} │{'│'.join(row)}│" for number, row in enumerate(cells)]
    print(f"    ┌{'┬'.join(bars)}┐", f"\n    ├{'┼'.join(bars)}┤\n".join(lines), f"    └{'┴'.join(bars)}┘", sep="\n")
    print("     " + " ".join(name[0].center(_CELL) for name in list(game.square_names)[: len(bars)]).rstrip())


def show_label(kit: Kit, box: Box) -> None:
    """For an adopted box, whose label may have no ID, or lie another way round."""
    print("  Look for this label:", *(f"      {' '.join(row)}" for row in kit.game.picture(box.position)), sep="\n")


def show_moves(kit: Kit, found: Found, counts: Counts | None = None, about: str = "") -> None:
    """What each colour means on the table, and how many the box holds."""
    for slot, (name, move) in enumerate(found.moves.items()):
        words = kit.game.describe(move)
        line = f"{words} ({move})" if kit.game.square_names and words != move.replace("-", " to ") else words
        held = (
            "" if counts is None else f", {about}{kit.words.of_beads(counts[slot])}" if counts[slot] else ", none left"
        )
        print(f"  {on_colour(name, kit.colours[name])}: {line}{held}")
    twins = kit.twin_colours(found.box)
    for colour in dict.fromkeys(counts_as for _, counts_as in twins.values()):
        print(f"  Count {listed(name for name, (_, to) in twins.items() if to == colour)} as {colour}.")
