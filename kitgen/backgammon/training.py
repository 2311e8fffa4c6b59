"""Training a model, and measuring how well it plays."""

import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from kitgen.backgammon import engine
from kitgen.backgammon.model import Model
from kitgen.backgammon.packing import pack
from kitgen.backgammon.rules import START
from kitgen.errors import unknown
from kitgen.limits import MAX_GAMES_IN_ALL, check_range, check_seed

OPPONENTS = ("watch", "random", "self")
# Compiled code can't be interrupted, so games are played a few at a time.
_AT_A_TIME = 100
_TRAINING, _TESTING = 0, 1
_Z_95 = 1.959964


class Result(NamedTuple):
    games: int
    won: int

    @property
    def share(self) -> float:
        return self.won / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which holds up close to 0 and 1."""
        pull = _Z_95**2 / self.games
        middle = (self.share + pull / 2) / (1 + pull)
        reach = math.sqrt(pull * self.share * (1 - self.share) + pull**2 / 4) / (1 + pull)
        return max(0, min(self.share, middle - reach)), min(1, max(self.share, middle + reach))

    def to_json(self) -> dict[str, Any]:
        return {"games": self.games, "won": self.won, "share": self.share, "interval": list(self.interval)}


def check_run(games: int, seed: int) -> None:
    check_range("games", games, MAX_GAMES_IN_ALL)
    check_seed(seed)


def _rounds(games: int, seed: int, purpose: int, played_before: int = 0) -> Iterator[tuple[int, int]]:
    """Each round's games and its dice's seed. Training's seeds are even and testing's odd, so they never meet."""
    check_run(games, seed)
    for played in range(0, games, _AT_A_TIME):
        mixed = int(np.random.SeedSequence([seed, played_before + played]).generate_state(1)[0])
        yield min(_AT_A_TIME, games - played), mixed & ~1 | purpose


def _play(models: tuple[Model, Model], chooses: list[bool], learns: list[list[bool]], games: int, seed: int) -> int:
    learners = models[0].learner, models[1].learner
    return engine.play_games(
        learners, np.array(chooses, np.int64), np.array(learns, np.int64), pack(START), games, seed
    )


def train(
    model: Model,
    games: int,
    seed: int = 1,
    opponent: str | Model = "self",
    after_round: Callable[[int], bool | None] = lambda games: None,
) -> int:
    """Train in place; another model as the opponent learns too. Returns the games played.

    `after_round` is told how many more have been played, and stops the training by returning True.
    """
    if isinstance(opponent, str) and opponent not in OPPONENTS:
        raise unknown("opponent", opponent, OPPONENTS, "A model's file works too.")
    rival = opponent if isinstance(opponent, Model) and opponent is not model else None
    # Counting learns from winner and loser alike. The others judge a way of playing, so only from their own.
    both_sides = model.method == "count" or (opponent != "random" and not rival)
    learns = [[True, both_sides], [rival.method == "count", True] if rival else [False, False]]
    chooses = [opponent != "watch", opponent not in ("watch", "random")]
    played = 0
    for more, dice in _rounds(games, seed, _TRAINING, model.games):
        _play((model, rival or model), chooses, learns, more, dice)
        played += more
        for learner in (model, rival) if rival else (model,):
            learner.games += more
        if after_round(more):
            break
    return played


def evaluate(
    model: Model,
    games: int = 500,
    seed: int = 1,
    opponent: Model | None = None,
    progress: Callable[[int], None] = lambda games: None,
) -> Result:
    """Play against another model, or a random player, on dice that training never sees. Nothing is learnt."""
    won = 0
    for more, dice in _rounds(games, seed, _TESTING):
        won += _play((model, opponent or model), [True, bool(opponent)], [[False] * 2] * 2, more, dice)
        progress(more)
    return Result(games, won)
