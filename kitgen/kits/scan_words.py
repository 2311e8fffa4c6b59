"""The words on a kit's scan card, each with its QR code's text."""

from kitgen.kits.codes import word_code
from kitgen.kits.kit import Kit

COMMANDS = ("empty", "undo", "abandon")


def move_words(kit: Kit) -> list[str]:
    """The squares, or for a game without squares, all its moves."""
    if kit.game.square_names:
        return list(kit.game.square_names)
    return list(dict.fromkeys(move for node in kit.graph.nodes for move in node.moves))


def scan_words(kit: Kit) -> dict[str, str]:
    return {word: word_code(word) for word in (*move_words(kit), *kit.colours, *COMMANDS)}
