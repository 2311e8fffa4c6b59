"""The words that a results file may use, so that the page reads them as `kitgen import` does."""

from typing import Any


def vocabulary() -> dict[str, Any]:
    return {}
