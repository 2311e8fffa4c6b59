"""What `serve` keeps for a class or a machine, so that the same addresses and tokens work after a restart."""

import json
import secrets
from dataclasses import asdict, dataclass, field
from typing import Literal

from kitgen.logbook.journal import Journal, reading_json

#: The join code's characters: none that look alike on a projector, and no vowels, so that it spells no word.
_CODE_SIGNS = "23456789bcdfghjkmnpqrstvwxz"
_CODE_LENGTH = 6

#: With real sweets or beads, with dice and printed cards, or on screen. Games with dice are real games too.
Plays = Literal["real", "dice", "screen"]


@dataclass(frozen=True)
class Room:
    #: Tablets file their saved games under it.
    id: str = field(default_factory=lambda: secrets.token_hex(4))
    #: The secrets in two of the addresses. Those that can change more than a team's own games are never stored.
    join: str = field(default_factory=lambda: "".join(secrets.choice(_CODE_SIGNS) for _ in range(_CODE_LENGTH)))
    projector: str = field(default_factory=lambda: secrets.token_hex(8))
    port: int = 0
    #: The room served last has the highest. A tablet sees by it that another lesson has come between two of its own.
    sitting: int = 0
    plays: Plays = "real"
    show_names: bool = False
    joining: bool = True
    #: The team for each token, by the token's SHA-256.
    seats: dict[str, int] = field(default_factory=dict)
    #: The names that devices gave their teams, by the team's number as text.
    device_names: dict[str, str] = field(default_factory=dict)

    @property
    def on_screen(self) -> bool:
        return self.plays == "screen"


def _parsed(text: str) -> Room:
    stored = dict(json.loads(text))
    if "on_screen" in stored:  # An earlier release's. Its teacher's secret is dropped, and its names start hidden.
        stored["plays"] = "screen" if stored["on_screen"] else "real"
        stored = {key: value for key, value in stored.items() if key not in ("on_screen", "hide_names", "teacher")}
    return Room(**stored)


def load_room(journal: Journal) -> Room | None:
    with reading_json(journal.database):
        return _parsed(text) if (text := journal.rooms().get(journal.id)) else None


def other_rooms(journal: Journal) -> list[Room]:
    """Those of everything else in the logbook that has been served."""
    with reading_json(journal.database):
        return [_parsed(text) for owner, text in journal.rooms().items() if owner != journal.id]


def sitting_now(journal: Journal, room: Room) -> int:
    """For a room that is about to be served. It stays the same if no other has been served since."""
    return max(room.sitting, 1 + max((other.sitting for other in other_rooms(journal)), default=0))


def save_room(journal: Journal, room: Room) -> None:
    journal.save_room(json.dumps(asdict(room)))
