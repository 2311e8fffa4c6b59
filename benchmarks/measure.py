"""Timing whole commands, and showing each figure beside its target. Memory is read as Linux reports it."""

import os
import shlex
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
KITGEN = str(Path(sys.executable).with_name("kitgen"))
# A child's peak memory starts from its parent's, so a small Python process stands between.
_METER = """
import resource, subprocess, sys, time
began = time.perf_counter()
status = subprocess.run(sys.argv[2:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).returncode
print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1000)
sys.exit(status != int(sys.argv[1]))
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def cost(*command: str, repeats: int = 3, status: int = 0) -> Cost:
    """The quickest of a few runs. Python may keep compiled files, as it does once kitgen is installed."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    meter = [sys.executable, "-c", _METER, str(status), *command]
    return min(Cost(*map(float, subprocess.check_output(meter, env=environment).split())) for _ in range(repeats))


def kitgen(line: str, repeats: int = 3, status: int = 0) -> Cost:
    return cost(KITGEN, *shlex.split(line), repeats=repeats, status=status)


def typer_seconds() -> float:
    return cost(sys.executable, "-c", "import typer", repeats=15).seconds


def bare_label_seconds() -> float:
    return cost(sys.executable, str(HERE / "bare_labels.py"), "bare.pdf").seconds


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def show(what: str, figure: float, unit: str, at_most: float | None = None, at_least: float | None = None) -> None:
    """One row of a Markdown table."""
    target = f"at most {at_most:,g}{unit}" if at_most else f"at least {at_least:g}{unit}"
    missed = figure > at_most if at_most else figure < (at_least or 0)
    print(f"| {what} | {figure:,.{0 if figure >= 20 else 1}f}{unit} | {target}{': **missed**' * missed} |", flush=True)
