"""The wall poster: the whole machine on one landscape sheet."""

from kitgen.canvas.shapes import SOFT_INK, Group, Page, Shape, Text
from kitgen.canvas.stock import PAPERS
from kitgen.canvas.type import shortened, size_to_fit
from kitgen.documents.job import Job
from kitgen.documents.printable import Listed, Printable, Use
from kitgen.languages.catalogue import small_print, tr, tr_later
from kitgen.pictures.characters import machine, placed
from kitgen.pictures.colour_key import colour_key
from kitgen.pictures.tree import boxes_in_tree, tree_shapes

_MARGIN, _HEAD, _FOOT = 10, 33, 14


def poster_pages(job: Job) -> list[Page]:
    kit, gaps = job.kit, job.words.gaps
    height, width = PAPERS[job.paper]
    left, right, foot = _MARGIN + 25, width - _MARGIN, height - 8.5
    title = tr("Inside the machine: {title}", title=kit.title)
    if job.state.rule.last_only and len(boxes_in_tree(kit)) == len(kit.boxes):
        advice = tr(
            "Did your machine lose a move? Find its {box} here, and cross out the {bead} with that mark.", **gaps
        )
    else:
        advice = tr("Each {box} is a board that the machine can meet. Its {beads} are all that it knows.", **gaps)
    printing = (
        tr("For the wall, enlarge this sheet to A3 (141%).")
        if job.paper == "a4"
        else tr("For the wall, enlarge this sheet to A3 or 11 × 17 inches (129%).")
    )
    name = " · ".join(filter(None, (shortened(tr("{title} · Poster", title=kit.title), width / 4, 2.6), kit.bag_name)))
    key = colour_key(job.artist, width - 2 * _MARGIN, 3.6)
    tree_height = height - _HEAD - _FOOT - key.height
    shapes: list[Shape] = [
        placed(machine("happy", job.on), _MARGIN, 7.5, 22),
        Text(left, 18, title, size_to_fit(title, right - left, 10, True), True, fill=job.artist.accent),
        Text(left, 26.5, advice, size_to_fit(advice, right - left, 4.6)),
        Group(_MARGIN, _HEAD, tree_shapes(job.state, job.artist, width - 2 * _MARGIN, tree_height)),
        Group((width - key.width) / 2, _HEAD + tree_height + 1, key.shapes),
        Text(_MARGIN, foot, name, 2.6, fill=SOFT_INK),
        Text(right, foot, printing, size_to_fit(printing, width / 2, 2.6), anchor="end", fill=SOFT_INK),
    ]
    if credit := small_print():
        shapes.append(Text(_MARGIN, foot + 2.7, shortened(credit, right - _MARGIN, 2.2), 2.2, fill=SOFT_INK))
    return [Page(width, height, shapes)]


PRINTABLE = Printable(
    Listed("poster.pdf", Use.EXHIBIT, tr_later("Poster"), tr_later("The whole machine, for the wall.")),
    poster_pages,
)
