"""certificate.pdf: two to a page."""

from kitgen.canvas.document import PUPIL
from kitgen.canvas.shapes import INK, WHITE, Page, Rect, Shape, Text, segment
from kitgen.canvas.type import centred, lines_of_text, size_to_fit
from kitgen.documents.job import Job
from kitgen.documents.printable import Listed, Printable, Use
from kitgen.languages.catalogue import tr, tr_later
from kitgen.pictures.characters import ACCENT, PALE, icon, machine, placed


def certificate_pages(job: Job) -> list[Page]:
    document, kit = job.document(tr("Certificate")), job.kit
    document.new_page()
    accent, fill = (INK, WHITE) if job.options.mono else (ACCENT, PALE)
    width, height = document.width, document.room / 2 - 4
    left, right = 68, width - 12
    middle, title = (left + right) / 2, tr("Machine trainer")
    deed = tr("helped a machine to learn {game}, one game at a time.", game=kit.game.title)
    shapes: list[Shape] = [
        Rect(0.6, 0.6, width - 1.2, height - 1.2, "", accent, 1.2, 6),
        Rect(3.5, 3.5, width - 7, height - 7, "", accent, 0.3, 4),
        placed(machine(on=kit.recipe.on, fill=fill), 9, height / 2 - 30, 56),
        *(placed(icon("win"), middle - 5 + n * 14, 11 + abs(n) * 2, 10) for n in (-1, 0, 1)),
        centred(middle, 33, title, size_to_fit(title, right - left, 11, True), True, accent),
        segment(left, 59, right, 59),
        *lines_of_text(deed, middle, 63, right - left, 5.2, anchor="middle")[0],
    ]
    for x, words in ((left, tr("Date")), (middle + 4, tr("Signed"))):
        shapes += [
            segment(x, height - 19, x + (right - left) / 2 - 4, height - 19),
            Text(x, height - 13.5, words, PUPIL),
        ]
    for _ in range(2):
        document.put(shapes, height, 7.9)
    return document.pages()


PRINTABLE = Printable(
    Listed(
        "certificate.pdf", Use.LESSON, tr_later("Certificates"), tr_later("Two to a page, for pupils to take home.")
    ),
    certificate_pages,
)
