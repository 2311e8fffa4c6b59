"""A QR code's dark modules, as few rectangles."""

from itertools import groupby
from typing import Any

import qrcode

MODULES = 21
QUIET_MODULES = 4


def dark_runs(text: str) -> list[tuple[int, int, int]]:
    """The column, row and length of each run of dark modules."""
    # Trying all eight masks takes seven times as long, and codes this small scan with any.
    code = qrcode.QRCode(version=1, error_correction=qrcode.ERROR_CORRECT_M, border=0, mask_pattern=2)
    code.add_data(text, optimize=0)
    code.make(fit=False)
    return _runs(code)


def qr_path(text: str) -> tuple[int, str]:
    """Any text, such as an address, as the code's width in modules and an SVG path."""
    code = qrcode.QRCode(error_correction=qrcode.ERROR_CORRECT_M, border=0)
    code.add_data(text)
    code.make(fit=True)
    return code.modules_count, runs_path(_runs(code))


def runs_path(runs: list[tuple[int, int, int]]) -> str:
    return "".join(f"M{column} {row}h{length}v1h-{length}z" for column, row, length in runs)


def _runs(code: "qrcode.QRCode[Any]") -> list[tuple[int, int, int]]:
    runs = []
    for row, modules in enumerate(code.get_matrix()):
        column = 0
        for dark, run in groupby(modules):
            length = len(list(run))
            if dark:
                runs.append((column, row, length))
            column += length
    return runs
