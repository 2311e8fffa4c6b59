"""worksheets.pdf: the lesson's questions, a page for each age, with no answers."""

from kitgen.documents.lesson.lesson import Lesson
from kitgen.documents.printable import Listed, Printable, Use
from kitgen.languages.catalogue import tr_later

PRINTABLE = Printable(
    Listed("worksheets.pdf", Use.LESSON, tr_later("Worksheets"), tr_later("A page for each age.")),
    lambda job: job.shared(Lesson).worksheet_pages(),
)
