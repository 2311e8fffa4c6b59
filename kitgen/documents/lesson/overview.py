"""The guide's first page: the lesson at a glance, and its plan as a table."""

from collections.abc import Mapping, Sequence
from itertools import accumulate

from kitgen.canvas.shapes import RULE, TINT, Rect, Shape, segment
from kitgen.canvas.type import lines_of_text
from kitgen.documents.job import Job
from kitgen.documents.lesson.plans import LENGTHS, Plan
from kitgen.documents.purposes import Purpose
from kitgen.documents.shopping import things_to_get
from kitgen.documents.start_here import time_to_prepare
from kitgen.languages.catalogue import tr
from kitgen.pictures.characters import PALE
from kitgen.pictures.storyboards import Picture

_PAD = 1.5


def glance(job: Job, width: float, size: float) -> list[Picture]:
    needs = {Purpose.TABLES: tr("For each table"), Purpose.DICE: tr("For each pair")}.get(job.purpose, tr("You need"))
    rows = [
        (tr("Age"), tr("Ages 7 and over")),
        (tr("Time"), f"{tr('30, 50 or 60 minutes')} · {time_to_prepare(job)}"),
        (needs, " ".join(things_to_get(job))),
    ]
    fill = TINT if job.options.mono else PALE
    return [_row(cells, (1, 5), width, size, (True, False), fill) for cells in rows]


def plan_table(job: Job, slides: Mapping[str, Sequence[int]], width: float, size: float) -> list[Picture]:
    plan, shares = job.shared(Plan), (*[1.0] * len(LENGTHS), 5.0, 4.0, 1.1)
    headings = [*(tr("{length} min", length=length) for length in LENGTHS), tr("Do"), tr("Say"), tr("Slide")]
    rows = [_row(headings, shares, width, size * 0.92, [True] * len(shares), TINT if job.options.mono else PALE)]
    rows += [_row(cells, shares, width, size * 0.95, [False] * len(shares)) for cells in plan.rows(slides)]
    notes, height = lines_of_text(" ".join(plan.notes()), 0, 2, width, size * 0.95)
    return [*rows, Picture(width, height + 4, [*notes])]


def _row(
    cells: Sequence[str], shares: Sequence[float], width: float, size: float, bold: Sequence[bool], fill: str = ""
) -> Picture:
    edges = list(accumulate((width * share / sum(shares) for share in shares), initial=0.0))
    texts = [
        lines_of_text(cell, left + _PAD, _PAD, right - left - 1.5 * _PAD, size, is_bold)
        for cell, left, right, is_bold in zip(cells, edges, edges[1:], bold, strict=False)
    ]
    height = max(tall for _, tall in texts) + 2 * _PAD
    shapes: list[Shape] = [Rect(0, 0, width, height, fill)] if fill else []
    shapes += [line for lines, _ in texts for line in lines]
    return Picture(width, height, [*shapes, segment(0, height, width, height, RULE, 0.2)])
