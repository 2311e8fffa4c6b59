"""Which colours a colour-blind pupil would mix up.

Sight is simulated with the matrices of Machado, Oliveira and Fernandes (2009) at full severity, and
colours are compared by their distance in CIE Lab. A bag's deal depends on the answers, so they must never change.
"""

import math
from collections.abc import Iterable
from itertools import combinations

from kitgen.kits.colours import Colour

Matrix = tuple[tuple[float, float, float], ...]

_SIGHTS: tuple[Matrix, ...] = (
    ((0.152286, 1.052583, -0.204868), (0.114503, 0.786281, 0.099216), (-0.003882, -0.048116, 1.051998)),  # protan
    ((0.367322, 0.860646, -0.227968), (0.280085, 0.672501, 0.047413), (-0.011820, 0.042940, 0.968881)),  # deutan
)
_TO_XYZ: Matrix = ((0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0177, 0.1095, 0.8728))
_TOO_CLOSE = 22


def _times(matrix: Matrix, values: list[float]) -> list[float]:
    return [min(1, max(0, sum(weight * value for weight, value in zip(row, values, strict=True)))) for row in matrix]


def _as_seen(colour: Colour, sight: Matrix) -> tuple[float, float, float]:
    linear = [v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in (part / 255 for part in colour.rgb)]
    x, y, z = (v ** (1 / 3) if v > 0.008856 else 7.787 * v + 16 / 116 for v in _times(_TO_XYZ, _times(sight, linear)))
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def confusable(colours: Iterable[Colour]) -> list[tuple[str, str]]:
    return [
        (one.name, another.name)
        for one, another in combinations(colours, 2)
        if any(math.dist(_as_seen(one, sight), _as_seen(another, sight)) < _TOO_CLOSE for sight in _SIGHTS)
    ]
