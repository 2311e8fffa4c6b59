"""The games that kitgen knows: its own, and those in the files that KITGEN_GAMES names."""

import inspect
import os
from pathlib import Path

from kitgen.base.plugins import run_python_file
from kitgen.games.base import IDENTITY, Game, O, Outcome, Square, Symmetry, X, other
from kitgen.games.grid import MIRROR, TURNS_AND_MIRRORS, GridGame
from kitgen.games.nim import Nim
from kitgen.games.noughts import Noughts, NoughtsOFirst
from kitgen.games.pawns import Pawns

__all__ = [
    "IDENTITY",
    "MIRROR",
    "TURNS_AND_MIRRORS",
    "Game",
    "GridGame",
    "Nim",
    "Noughts",
    "NoughtsOFirst",
    "O",
    "Outcome",
    "Pawns",
    "Square",
    "Symmetry",
    "X",
    "game_types",
    "other",
]

BUILT_IN_GAMES: tuple[type[Game], ...] = (Pawns, Noughts, NoughtsOFirst, Nim)


def game_types() -> dict[str, type[Game]]:
    """Every game by name.

    Users' games come from the environment and never from a kit file, so that opening a kit file or a
    logbook from somebody else can't run their code.
    """
    found: list[type[Game]] = []
    for place in map(Path, filter(None, os.environ.get("KITGEN_GAMES", "").split(os.pathsep))):
        for path in sorted(place.glob("*.py")) if place.is_dir() else [place]:
            found += [
                value
                for value in vars(run_python_file(path)).values()
                if inspect.isclass(value) and issubclass(value, Game) and hasattr(value, "name")
            ]
    return {game.name: game for game in (*found, *BUILT_IN_GAMES)}
