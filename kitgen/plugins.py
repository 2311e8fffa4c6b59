"""Running a Python file that the user has named: a game of their own, or backgammon features."""

import sys
from pathlib import Path
from types import ModuleType

from kitgen.errors import KitgenError


def run_python_file(path: Path) -> ModuleType:
    name = f"kitgen_plugin_{abs(hash(path.resolve()))}"
    if name in sys.modules:
        return sys.modules[name]
    # Dataclasses look their module up while it is still running.
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    try:
        exec(compile(path.read_bytes(), str(path), "exec"), module.__dict__)
    except Exception as error:
        del sys.modules[name]
        raise KitgenError(f"Can't run {path}: {type(error).__name__}: {error}") from error
    return module
