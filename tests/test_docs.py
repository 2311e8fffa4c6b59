import re
import shlex
from pathlib import Path

import pytest
from support import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *(ROOT / "docs").rglob("*.md")]


def blocks(name):
    return re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs" / name).read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", ["own-kit.md", "own-game.md"])
def test_the_walk_throughs_work_as_written(page, run, monkeypatch):
    """A TOML block is saved under the name in its first line, and a text block must be in the last output."""
    out, checked = "", 0
    for kind, text in blocks(page):
        if kind == "toml":
            Path(text.split()[1]).write_text(text, encoding="utf-8")
        elif kind == "text":
            assert text in out
            checked += 1
        for line in text.splitlines() if kind == "sh" else ():
            if line.startswith("export "):
                monkeypatch.setenv(*shlex.split(line)[1].split("="))
            else:
                out = run(line.removeprefix("kitgen ")).out
    assert checked and list(Path("output").glob("*/labels.pdf"))


def test_the_librarys_examples_run():
    names = {}
    for _, code in blocks("library.md"):
        exec(code, names)
    assert names["machine"].kit.name == "menace" and Path("class.png").exists()


def test_the_labs_examples_run():
    names = {}
    for kind, code in blocks("lab.md"):
        if kind == "python":
            exec(code, names)
    assert len(names["table"]) == 4 and Path("rules.png").exists()


def test_the_files_that_the_design_names_exist():
    named = re.findall(r"`(\w+/[\w/]+\.py)`", (ROOT / "docs" / "development.md").read_text(encoding="utf-8"))
    assert named and [path for path in named if not any((top / path).exists() for top in (ROOT, ROOT / "kitgen"))] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_shell_lines_paste_into_zsh_and_command_prompt(page):
    """Neither has # comments at its prompt. zsh stops at an unmatched pattern, and Command Prompt has no 'quotes'."""
    shown = re.findall(r"```(?:sh|bash|zsh|shell|console|bat)\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    lines = [line for block in shown for line in block.splitlines()]
    unquoted = {line: re.sub(r'"[^"$`!%]*"', "", line) for line in lines}
    assert [line for line in lines if re.search(r"""(^|\s)#|[][*?'"$`;(){}<>^]|\\$""", unquoted[line])] == []
