"""Limits that several parts of kitgen share. Work past them is refused before it starts."""

import operator

from kitgen.errors import KitgenError, LimitError

MAX_TEAMS = 200
#: The most rows in a results file. It also limits the games trained at once, which must export and import again.
MAX_ROWS = 200_000
MAX_GAMES_A_RUN = 1_000_000
MAX_GAMES_IN_ALL = 1_000_000_000


def whole(what: str, number: object) -> int:
    """A caller's number as a plain int. NumPy's would change the type of the simulator's arrays, and can't be JSON."""
    if isinstance(number, float) and number.is_integer():
        return int(number)
    try:
        return operator.index(number)  # type: ignore[arg-type]
    except TypeError:
        raise KitgenError(f"{what} must be one whole number, not {number!r:.60}.") from None


def check_range(what: str, number: int, most: int) -> None:
    if not 1 <= number <= most:
        raise LimitError(f"The number of {what} must be from 1 to {most:,}, not {number:,}.")


def check_seed(seed: int) -> None:
    if seed < 0:
        raise KitgenError(f"A seed is a whole number from 0 up, not {seed}.")
