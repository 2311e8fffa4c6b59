"""Running a Python file that the user has named: a game of their own, or backgammon features."""

import sys
from pathlib import Path
from types import ModuleType

from kitgen.errors import KitgenError

_PREFIX = "kitgen_plugin_"


def run_python_file(path: Path) -> ModuleType:
    name = f"{_PREFIX}{abs(hash(path.resolve()))}"
    if name in sys.modules:
        return sys.modules[name]
    # Dataclasses look their module up while it is still running.
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path.resolve())
    try:
        exec(compile(path.read_bytes(), str(path), "exec"), module.__dict__)
    except Exception as error:
        del sys.modules[name]
        raise KitgenError(f"Can't run {path}: {type(error).__name__}: {error}") from error
    return module


def file_of(kind: type) -> Path | None:
    """The file that a class came from, if it was run here. Another process can't import it by its module's name."""
    return Path(str(sys.modules[kind.__module__].__file__)) if kind.__module__.startswith(_PREFIX) else None


def made_from_file(path: Path, class_name: str, settings: dict[str, object]) -> object:
    return getattr(run_python_file(path), class_name)(**settings)
