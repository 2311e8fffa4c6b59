"""The guide's first page: the lesson at a glance, and its plan as a table."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise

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
        (tr("Time"), " · ".join([tr("30, 50 or 60 minutes"), time_to_prepare(job)])),
        (needs, " ".join(things_to_get(job))),
    ]
    fill = TINT if job.options.mono else PALE
    return [_row([(name, ""), ("", words)], (1, 5), width, size, fill) for name, words in rows]


def plan_table(job: Job, slides: Mapping[str, Sequence[int]], width: float, size: float) -> list[Picture]:
    plan, shares = job.shared(Plan), (*[1.15] * len(LENGTHS), 5.2, 3.8, 1.15)
    headings = [*(tr("{length} min", length=length) for length in LENGTHS), tr("Do"), tr("Say"), tr("Slide")]
    rows = [_row([(one, "") for one in headings], shares, width, size * 0.92, TINT if job.options.mono else PALE)]
    for row in plan.rows(slides):
        cells = [*(("", span) for span in row.minutes), (row.name, row.do), ("", row.say), ("", row.slides)]
        rows.append(_row(cells, shares, width, size * 0.95))
    notes, height = lines_of_text(" ".join(plan.notes()), 0, 2, width, size * 0.95)
    return [*rows, Picture(width, height + 4, [*notes])]


def _row(
    cells: Sequence[tuple[str, str]], shares: Sequence[float], width: float, size: float, fill: str = ""
) -> Picture:
    """Each cell has a bold part over a plain one, and either may be empty."""
    edges = accumulate((width * share / sum(shares) for share in shares), initial=0.0)
    texts: list[Shape] = []
    height = 0.0
    for (lead, words), (left, right) in zip(cells, pairwise(edges), strict=True):
        bold, first = lines_of_text(lead, left + _PAD, _PAD, right - left - 2.2 * _PAD, size, True)
        plain, second = lines_of_text(words, left + _PAD, _PAD + first, right - left - 2.2 * _PAD, size)
        texts += [*bold, *plain]
        height = max(height, first + second + 2 * _PAD)
    return Picture(
        width, height, [Rect(0, 0, width, height, fill), *texts, segment(0, height, width, height, RULE, 0.2)]
    )
