"""lesson.pdf: a text that a teacher can edit, laid out, with its figures filled in from the kit.

templates/text/README.md describes the text's few marks.
"""

import re
from pathlib import Path

from kitgen.drawing.shapes import Page
from kitgen.errors import KitgenError, unknown
from kitgen.files import TEMPLATES, read_text
from kitgen.printing.job import Job
from kitgen.printing.lesson_figures import Lesson

_MARKS = re.compile(r"(?P<mark>##?|[-*•]|\d+\.)\s+(?P<rest>.*)", re.DOTALL)


def lesson_pages(job: Job) -> list[Page]:
    path = job.options.lesson or TEMPLATES / "text" / "lesson.md"
    document = job.document("Lesson")
    lesson = Lesson(job, document)
    conditions: list[bool] = []
    for number, block in _blocks(path):
        try:
            if command := re.fullmatch(r"\[(if not |if )?([\w -]+)\]", block):
                kind, name = command[1], command[2].strip()
                if kind:
                    conditions.append(lesson.holds(name) == (kind == "if "))
                elif name == "end":
                    if not conditions:
                        raise KitgenError("This [end] has no [if].")
                    conditions.pop()
                elif all(conditions):
                    lesson.draw(name)
            elif all(conditions):
                _write(lesson, block)
        except KitgenError as error:
            raise KitgenError(f"{path}, line {number}: {error}") from error
    if conditions:
        raise KitgenError(f"{path}: an [if] has no [end].")
    if not (pages := document.pages()):
        raise KitgenError(f"{path} has nothing to print for {job.kit.name}.")
    return pages


def _blocks(path: Path) -> list[tuple[int, str]]:
    """Paragraphs, headings, list items and commands, each with the line that it starts on."""
    blocks: list[tuple[int, str]] = []
    open_paragraph = False
    for number, line in enumerate(read_text(path, "lesson text").split("\n"), 1):
        line = " ".join(line.split())
        stands_alone = line.startswith("#") or (line.startswith("[") and line.endswith("]"))
        if line and open_paragraph and not stands_alone and not _MARKS.match(line):
            blocks[-1] = blocks[-1][0], f"{blocks[-1][1]} {line}"
        elif line:
            blocks.append((number, line))
        open_paragraph = bool(line) and not stands_alone
    return blocks


def _write(lesson: Lesson, block: str) -> None:
    def filled(text: str) -> str:
        return re.sub(r"\{(\w+)\}", lambda gap: value(gap[1]), text)

    def value(name: str) -> str:
        if name not in lesson.values:
            raise unknown("{gap}", name, lesson.values)
        return lesson.values[name]

    document, marked = lesson.document, _MARKS.match(block)
    mark, text = (marked["mark"], marked["rest"]) if marked else ("", block)
    if mark == "#":
        document.title(filled(text), lesson.job.kit.title)
    elif mark == "##":
        document.heading(filled(text))
    else:
        bold = re.match(r"\*\*(.{1,60}?)\*\*\s*(.*)", text)
        lead, text = (bold[1], bold[2]) if bold else ("", text)
        document.paragraph(filled(text), filled(lead), "•" if mark in ("-", "*") else mark)
