"""lesson.pdf: the teacher's guide, with the answers at its back. Its words are in templates/text/lesson.md."""

from kitgen.documents.lesson.lesson import Lesson
from kitgen.documents.printable import Listed, Printable, Use
from kitgen.languages.catalogue import tr_later

PRINTABLE = Printable(
    Listed("lesson.pdf", Use.LESSON, tr_later("Teacher's guide"), tr_later("The plan, the key and the answers.")),
    lambda job: job.shared(Lesson).guide_pages(),
)
