"""The packages that only backgammon needs, which a plain install leaves out."""

from importlib.util import find_spec

from kitgen.errors import KitgenError


def require_extra(package: str = "numba") -> None:
    """Refuse, saying how to install it, if a package of the `backgammon` extra is missing."""
    if not find_spec(package):
        raise KitgenError(
            'Backgammon needs numba and pygame-ce. In the kitgen folder, run: pip install ".[backgammon]" '
            "(that is the extra kitgen[backgammon])."
        )
