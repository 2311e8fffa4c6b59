"""The manual is true: its examples run, its reference is up to date, and its links lead somewhere."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from support import ROOT, text_of

import kitgen
from kitgen.documents.registry import PRINTABLES

REFERENCE = ROOT / "docs" / "reference.md"
MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PAGES = [
    *(ROOT / name for name in ("README.md", "CHANGELOG.md", "CONTRIBUTING.md", "templates/text/README.md")),
    *sorted((ROOT / "docs").rglob("*.md")),
]
#: The pages whose examples take over 3 seconds.
SLOW = {"exhibit.md", "simulating.md", "your-own.md"}
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


class Block(NamedTuple):
    kind: str
    text: str
    paragraph_before: str


def read(page):
    return page.read_text(encoding="utf-8")


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page):
    text = read(page)
    return [
        Block(*found.groups(), text[: found.start()].rstrip().rpartition("\n\n")[2]) for found in BLOCK.finditer(text)
    ]


def has_examples(page):
    return any(kind == "python" or (kind == "sh" and re.search("(?m)^kitgen", text)) for kind, text, _ in blocks(page))


@pytest.fixture
def unattended(monkeypatch):
    """A server listens on 127.0.0.1 and stops at once, and a window closes after its first frame."""
    import pygame

    start = kitgen.Server.__init__

    def start_locally(server, *arguments, **options):
        start(server, *arguments, **options | {"host": "127.0.0.1", "port": 0})

    monkeypatch.setattr(kitgen.Server, "__init__", start_locally)
    monkeypatch.setattr(kitgen.Server, "wait", lambda server, tell=None: None)
    monkeypatch.setattr("webbrowser.open", lambda address: True)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(pygame.display, "flip", lambda: pygame.event.post(pygame.event.Event(pygame.QUIT)))


@pytest.mark.parametrize(
    "page",
    [pytest.param(page, marks=[pytest.mark.slow] * (page.name in SLOW)) for page in MANUAL if has_examples(page)],
    ids=name_of,
)
def test_the_examples_run(page, run, capsys, monkeypatch, unattended):
    """A page's blocks are followed in order, in an empty folder.

    A toml or csv block is saved under the last file name in the paragraph before it. A text block must be in the output
    of the last command or Python block, unless it is a transcript, which tests/cli/test_referee.py replays.
    """
    output, names = "", {}
    for kind, text, before in blocks(page):
        if kind in ("toml", "csv"):
            Path(re.findall(rf"`([\w-]+\.{kind})`", before)[-1]).write_text(text, encoding="utf-8")
        elif kind == "python":
            exec(text, names)
            output = capsys.readouterr().out
        elif kind == "text" and not text.startswith("$ "):
            assert " ".join(text.split()) in " ".join(output.split())
        for line in text.splitlines() if kind == "sh" else ():
            if line.startswith("export "):
                monkeypatch.setenv(*shlex.split(line)[1].split("="))
            elif line.startswith("kitgen"):
                command, _, file = line.removeprefix("kitgen").partition(" > ")
                ran = run(command)
                if file:
                    Path(file).write_text(ran.out, encoding="utf-8")
                output = ran.out + ran.err
    code = "".join(text for kind, text, _ in blocks(page) if kind in ("sh", "python"))
    written = re.findall(r'(?:--out |--graph |--csv |\.save\(|graph\(\w+, )"?([\w-]+\.\w+)', code)
    written += [f"output/{kit}/labels.pdf" for kit in re.findall(r"kitgen print (\w+)\.toml", code)]
    assert [path for path in written if not Path(path).exists()] == []


def test_the_reference_is_up_to_date():
    """`cog -r docs/reference.md` mends it. A narrow terminal must make no difference."""
    cog = [sys.executable, "-m", "cogapp", "--check", "--diff", "docs/reference.md"]
    done = subprocess.run(cog, cwd=ROOT, env=os.environ | {"COLUMNS": "50"}, capture_output=True, errors="replace")
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("package", [kitgen, kitgen.backgammon], ids=lambda package: package.__name__)
def test_every_public_name_is_in_the_reference(package):
    assert set(package.__all__) <= set(re.findall(r"(?m)^- `(\w+)", read(REFERENCE)))


def test_the_files_that_the_design_names_exist():
    named = re.findall(r"`(\w+/[\w/]+\.py)`", read(ROOT / "CONTRIBUTING.md"))
    assert named and [path for path in named if not any((top / path).exists() for top in (ROOT, ROOT / "kitgen"))] == []


def anchors(page):
    """The anchors that GitHub gives a page's headings."""
    headings = re.findall(r"(?m)^#+ (.+)", BLOCK.sub("", read(page)))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or target.suffix != ".md" or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)\)", BLOCK.sub("", read(page)))
    assert [link for link in links if not leads_somewhere(page, link)] == []


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_shell_lines_paste_into_zsh_and_command_prompt(page):
    """Neither has # comments at its prompt. zsh stops at an unmatched pattern, and Command Prompt has no 'quotes'."""
    shown = [text for kind, text, _ in blocks(page) if kind in ("sh", "bash", "zsh", "shell", "console", "bat")]
    lines = [line for block in shown for line in block.splitlines()]
    unquoted = {line: re.sub(r'"[^"$`!%]*"', "", line) for line in lines}
    assert [line for line in lines if re.search(r"""(^|\s)#|[][*?'"$`;(){}<^]|(?<! )>|\\$""", unquoted[line])] == []


def test_the_printable_in_the_guide_for_contributors_prints(monkeypatch):
    (example,) = (text for kind, text, _ in blocks(ROOT / "CONTRIBUTING.md") if kind == "python")
    exec(example, names := {})
    monkeypatch.setattr("kitgen.publish.pack.PRINTABLES", [*PRINTABLES, names["PRINTABLE"]])
    front = read(kitgen.write_site("site", "nim"))
    assert (
        'href="nim/extras/badge.pdf"' in front and "Cup badges" in front and "For whoever works the machine." in front
    )
    assert "I look after the cups" in text_of("site/nim/extras/badge.pdf")
