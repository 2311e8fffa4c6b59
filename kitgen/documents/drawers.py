"""drawers.pdf: an ID for the end of each matchbox's drawer."""

from kitgen.canvas.shapes import Page
from kitgen.documents.job import Job
from kitgen.documents.labels import label_sheets
from kitgen.documents.printable import Listed, Printable, Use
from kitgen.languages.catalogue import tr_later
from kitgen.pictures.labels import drawer_label


def drawer_pages(job: Job) -> list[Page]:
    if not (stock := job.drawer_stock):
        return []
    has_one = job.options.beyond.by_id if job.options.beyond else {}
    boxes = [box for box in job.boxes if box.id not in has_one]
    size, mono = (stock.label_width, stock.label_height, stock.margin), job.options.mono
    return label_sheets(stock, boxes, lambda box: drawer_label(box, *size, mono), job.nudge)


PRINTABLE = Printable(
    Listed("drawers.pdf", Use.BUILDING, tr_later("Drawer labels"), tr_later("An ID for the end of each drawer.")),
    drawer_pages,
    grows_with_the_kit=True,
)
