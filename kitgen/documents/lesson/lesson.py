"""A lesson's text, read for one kit and laid out on paper as the guide and the worksheets."""

from collections.abc import Sequence
from functools import cached_property

from kitgen.canvas.document import BODY, PUPIL, Document
from kitgen.canvas.shapes import Group, Page, Shape
from kitgen.documents.job import Job
from kitgen.documents.lesson.blocks import Figure, Heading, Paragraph, Question, Simple
from kitgen.documents.lesson.facts import Facts
from kitgen.documents.lesson.figures import Figures, Frames, PanelRow, Pictures, Space, Steps
from kitgen.documents.lesson.forecasts import Table
from kitgen.documents.lesson.overview import plan_table
from kitgen.documents.lesson.reading import LESSON, read_lesson
from kitgen.documents.lesson.slides import Slide, lesson_slides
from kitgen.errors import KitgenError
from kitgen.languages.catalogue import tr
from kitgen.pictures.characters import machine, player
from kitgen.pictures.panel_frames import GAP, framed, side_by_side
from kitgen.pictures.panels import Panel
from kitgen.pictures.storyboards import icon_steps, strip

#: The one figure that is for the guide alone, as it names the slides.
_PLAN = "plan"


class Lesson:
    """The kit's lesson, or the teacher's own."""

    def __init__(self, job: Job) -> None:
        self.job, self.facts = job, Facts(job)
        self.figures = Figures(self.facts)
        path = job.options.lesson or LESSON
        self._sections = read_lesson(path, self.facts.values, self.facts.conditions, [*self.figures.by_name, _PLAN])
        if not self._sections:
            raise KitgenError(f"{path} has nothing to print for {job.kit.name}.")

    @cached_property
    def slides(self) -> list[Slide]:
        return lesson_slides(self.facts, self.figures)

    def guide_pages(self) -> list[Page]:
        document, kit = self.job.document(tr("Teacher's guide")), self.job.kit
        accent = self.job.artist.accent
        for section in (section for section in self._sections if not section.ages):
            if section.title:
                document.banner(section.title, "", machine(on=kit.recipe.on), accent)
            self._put(document, [*section.blocks, *section.notes], BODY, 30)
        answered = [(section, [q for q in section.questions if q.answer]) for section in self._sections]
        for place, (section, questions) in enumerate(pair for pair in answered if pair[1]):
            if not place or document.room < 110:
                document.banner(tr("Answers"), "", machine("thinking", kit.recipe.on), accent)
            document.heading(tr("{title} (ages {ages})", title=section.title, ages=section.ages))
            for question in questions:
                first, *rest = question.answer
                numbered = (
                    [first._replace(marker=question.number)]
                    if isinstance(first, Paragraph)
                    else [Paragraph("", marker=question.number), first]
                )
                under = [b._replace(marker=" ") if isinstance(b, Paragraph) and not b.marker else b for b in rest]
                self._put(document, [*numbered, *under], BODY, 24)
        return document.pages()

    @property
    def ages(self) -> list[str]:
        """The ages that each worksheet is for, in order."""
        return [section.ages for section in self._sections if section.ages]

    def worksheet_pages(self) -> list[Page]:
        document = self.job.document(tr("Worksheets"))
        for section in (section for section in self._sections if section.ages):
            document.banner(section.title, tr("Ages {ages}", ages=section.ages), player())
            document.put([], 2)
            document.paragraph(tr("Name: {line}", line="_" * 40), size=PUPIL)
            self._put(document, section.blocks, PUPIL, 38)
        return document.pages()

    def _put(self, document: Document, blocks: Sequence[Simple | Question], size: float, board: float) -> None:
        for block in blocks:
            match block:
                case Question():
                    document.put([], 4.5)
                    self._put(document, block.asked, size, board)
                case Heading(text):
                    document.heading(text)
                case Paragraph(text, lead, marker):
                    document.paragraph(text, lead, marker, size)
                case Figure(name):
                    self._put_figure(document, name, Space(document.width, size, board, 110))

    def _plan(self, space: Space) -> Pictures:
        stages = [slide.stage for slide in self.slides]
        numbers = {stage: [n for n, one in enumerate(stages, 1) if one == stage] for stage in stages}
        return Pictures(plan_table(self.job, numbers, space.width, space.size))

    def _put_figure(self, document: Document, name: str, space: Space) -> None:
        content = self._plan(space) if name == _PLAN else self.figures.by_name[name](space)
        match content:
            case PanelRow(panels):
                document.put(*_in_a_row(panels, space, self.job.pupils.labels.mono), 2)
            case Table(headings, rows):
                document.table(headings, rows, [8, *[5] * (len(headings) - 1)])
            case Steps(steps):
                picture = icon_steps(steps, space.width, space.size, 1)
                document.put(picture.shapes, picture.height)
            case Frames(frames):
                picture = strip(self.figures.pupils, frames, space.width, space.size, min(25, space.board))
                document.put([Group(0, 2, picture.shapes)], picture.height + 2)
            case Pictures(pictures):
                for picture in pictures:
                    document.put(picture.shapes, picture.height)
            case _:
                document.items(content, "•", space.size)


def _in_a_row(panels: list[Panel], space: Space, mono: bool) -> tuple[list[Shape], float]:
    """A turn's panels, numbered; or the one for the end of a game, with the less usual cases beside it."""
    height, (first, *others) = 22 + space.size * 6, panels
    if all(panel.title for panel in panels):
        step = (space.width + GAP) / len(panels)
        cells = (framed(panel, n, step - GAP, height, space.size, mono) for n, panel in enumerate(panels, 1))
        return [Group(place * step, 0, cell) for place, cell in enumerate(cells)], height
    wide = space.width * 0.37
    rest = side_by_side(others, space.width - wide - GAP, height, space.size, mono)
    return [*framed(first, 0, wide, height, space.size, mono), Group(wide + GAP, 0, rest)], height
