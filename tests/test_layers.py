import ast
import subprocess
import sys
from importlib.util import resolve_name

import pytest
from support import HUMAN_WINS, ROOT

import kitgen

LAYERS = [
    *(
        "errors",
        "text",
        "showing",
        "catalogue",
        "limits",
        "files",
        "languages",
        "replacing",
        "outputs",
        "plugins",
        "games",
        "kits",
        "learning",
        "simulator",
    ),
    *("logbook", "results", "table", "drawing", "printing", "lesson", "web", "pack", "site", "serving", "lab"),
    *("backgammon", "cli", "__main__"),
]
# These only pass on names that have moved to a later layer.
FORWARDERS = {ROOT / "kitgen" / "logbook" / f"{name}.py" for name in ("importing", "exporting", "table")}
HEAVY = {
    "numpy",
    "reportlab",
    "qrcode",
    "PIL",
    "openpyxl",
    "pptx",
    "babel",
    "xlrd",
    "xlsxwriter",
    "dateutil",
    "charset_normalizer",
    "numba",
    "pygame",
    "rich",
    "starlette",
    "uvicorn",
}


def layers_used(node, path):
    """The layers that a statement imports, however it is written."""
    if isinstance(node, ast.Import):
        names = [alias.name for alias in node.names]
    elif isinstance(node, ast.ImportFrom):
        package = ".".join(path.relative_to(ROOT).parts[:-1])
        module = resolve_name("." * node.level + (node.module or ""), package)
        names = [f"{module}.{alias.name}" for alias in node.names]
    else:
        return []
    inside = [name.partition(".")[2].partition(".")[0] for name in names if name.split(".")[0] == "kitgen"]
    # `import kitgen` and its public names reach every layer, so only the command line may use them.
    return [name if name in LAYERS else "cli" for name in inside if name != "__version__"]


def test_imports_only_point_at_earlier_layers():
    wrong = []
    for path in set((ROOT / "kitgen").rglob("*.py")) - FORWARDERS:
        layer = path.relative_to(ROOT / "kitgen").parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            for used in layers_used(node, path) if layer != "__init__" else ():
                wrong += [(path, node.lineno, used)] * (LAYERS.index(used) > LAYERS.index(layer))
    assert not wrong


@pytest.mark.parametrize(
    "command", [["find", "menace", "A1"], ["log", "m", "--moves", HUMAN_WINS], ["status", "m"], ["referee", "m"]]
)
def test_table_side_commands_load_nothing_heavy(command, run):
    run("new m --kit hexapawn")
    script = f"import sys, atexit, kitgen.cli; atexit.register(lambda: print(*sys.modules)); kitgen.cli.main({command})"
    done = subprocess.run([sys.executable, "-c", script], input="", capture_output=True, encoding="utf-8", check=True)
    assert not HEAVY & set(done.stdout.splitlines()[-1].split())


def test_every_public_name_exists_and_is_documented():
    manual = (ROOT / "docs" / "library.md").read_text(encoding="utf-8")
    assert [name for name in kitgen.__all__ if not getattr(kitgen, name) or name not in manual] == []
