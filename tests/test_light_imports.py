import subprocess
import sys

import pytest
from support import HUMAN_WINS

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
    "jinja2",
    "uniseg",
    "starlette",
    "uvicorn",
}


@pytest.mark.parametrize(
    "command", [["find", "menace", "A1"], ["log", "m", "--moves", HUMAN_WINS], ["status", "m"], ["referee", "m"]]
)
def test_table_side_commands_load_nothing_heavy(command, run):
    run("new m --kit hexapawn")
    script = f"import sys, atexit, kitgen.cli; atexit.register(lambda: print(*sys.modules)); kitgen.cli.main({command})"
    done = subprocess.run([sys.executable, "-c", script], input="", capture_output=True, encoding="utf-8", check=True)
    assert not HEAVY & set(done.stdout.splitlines()[-1].split())


def test_only_text_that_runs_from_right_to_left_loads_bidi():
    script = (
        "import sys; from kitgen.canvas.type import text_width\n"
        "for text in ('\\u738b', '\\u05d0'): text_width(text, 1); print('bidi' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["False", "True"]
