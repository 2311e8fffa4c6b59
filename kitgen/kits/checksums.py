"""Telling whether two kits have the same labels, so that `B3 green` means the same move in both."""

import json
import zlib
from dataclasses import astuple

from kitgen.kits.kit import Kit


def short_checksum(value: object) -> str:
    return f"{zlib.crc32(json.dumps(value).encode()):08x}"


def labels_checksum(kit: Kit) -> str:
    """Of every box's ID, board, moves and colours. Exports hold it, so it must never change."""
    return short_checksum([(box.id, box.code, box.moves, box.colours) for box in kit.boxes])


def edition_checksum(kit: Kit) -> str:
    """Of the labels, the starting beads and the rule. Browsers file saved games under it, so it must never change."""
    boxes = [(box.id, box.code, box.moves, box.colours, box.start) for box in kit.boxes]
    return short_checksum([boxes, astuple(kit.rule)])
