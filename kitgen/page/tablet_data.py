"""What only a tablet in a live class needs: the team sheets' challenges, and a die's faces."""

from typing import Any

from kitgen.canvas.svg import elements
from kitgen.games import other
from kitgen.kits.kit import Kit
from kitgen.learning.cards import GAMES_A_CARD
from kitgen.page.board_table import table_boards
from kitgen.pictures.characters import die
from kitgen.pictures.machine_cards import FACES
from kitgen.simulator.deal import deal


def tablet_data(kit: Kit) -> dict[str, Any]:
    """kitgen/page/scripts/live/api.js gives the types."""
    numbers, human = {board: number for number, board in enumerate(table_boards(kit))}, other(kit.side)
    # Where several ways round give the same board, the last wins, and that is the one that is printed.
    ways = kit.scope.symmetries[::-1]
    cards = [
        {numbers[way.position(position), human]: way.move(move) for position, move in card.steps for way in ways}
        for card in deal(kit).cards
    ]
    return {
        "printed": {"cards": cards, "hands": deal(kit).hands, "gamesACard": GAMES_A_CARD},
        "dice": [elements(die(face)) for face in range(1, FACES + 1)],
    }
