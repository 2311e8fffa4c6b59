"""Backgammon, learnt by a table of shared scores or by a neural network, as it has too many positions for boxes.

The rules need only the standard library. Learning needs the `backgammon` extra, and loads on first use.
"""

import lazy_loader

from kitgen.backgammon.extra import require_extra

_load, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> object:
    try:
        return _load(name)
    except ModuleNotFoundError as error:
        require_extra(error.name or "numba")
        raise
