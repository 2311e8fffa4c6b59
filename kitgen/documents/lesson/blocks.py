"""What a lesson is made of. The guide, the worksheets and the slides each lay these out in their own way."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Heading(NamedTuple):
    text: str


class Paragraph(NamedTuple):
    text: str
    #: A few bold words to start with.
    lead: str = ""
    #: A bullet or a number.
    marker: str = ""


class Figure(NamedTuple):
    """A picture, list or table that is computed from the kit."""

    name: str


Simple = Heading | Paragraph | Figure


@dataclass
class Question:
    number: str
    asked: list[Simple]
    answer: list[Simple] = field(default_factory=list)


@dataclass
class Section:
    """A page of the guide, a slide, or, if it has `ages`, a worksheet."""

    title: str
    ages: str = ""
    blocks: list[Simple | Question] = field(default_factory=list)
    #: What a speaker says to a slide.
    notes: list[Simple] = field(default_factory=list)

    @property
    def questions(self) -> list[Question]:
        return [block for block in self.blocks if isinstance(block, Question)]
