"""What a document of the pack says about itself. The pack and the site both go by this."""

from collections.abc import Callable
from enum import Enum
from typing import NamedTuple

from kitgen.canvas.shapes import Page
from kitgen.documents.job import Job
from kitgen.languages.catalogue import tr_later


class Use(Enum):
    """What a document is needed for. The values are the site's headings."""

    LESSON = tr_later("For a lesson")
    BUILDING = tr_later("To build the real machine")
    EXHIBIT = tr_later("For an exhibit or open day")


class Listed(NamedTuple):
    """One of a pack's files, as `print` and the site list it."""

    file: str
    use: Use
    #: Both are marked with `tr_later`, and may have a kit's words, such as {box}.
    title: str
    purpose: str


class Printable(NamedTuple):
    #: Its `file` is the PDF's name. As PNG or SVG, each sheet is a numbered file with the same stem.
    listed: Listed
    #: If it gives no pages for a kit, it is left out of that kit's pack.
    pages: Callable[[Job], list[Page]]
    #: Only these count towards asking before a big print, so that a longer lesson never makes a script stop to ask.
    grows_with_the_kit: bool = False

    @property
    def name(self) -> str:
        return self.listed.file.removesuffix(".pdf")
