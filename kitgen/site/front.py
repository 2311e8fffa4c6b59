"""The front page, for a teacher who has been sent the site's address. It has no script."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple
from urllib.parse import quote

from kitgen.catalogue import language_tag, small_print, tr, tr_later
from kitgen.drawing.pictures import ACCENT, PALE, machine
from kitgen.drawing.svg import elements
from kitgen.files import file_stem
from kitgen.kits.kit import Kit
from kitgen.site.app import APP_FOLDER, APP_PAGE
from kitgen.site.templates import template

#: Under each heading, a pack's files: what to call each, and what it is for.
_GROUPS = {
    tr_later("For a lesson"): {
        "lesson.pdf": (tr_later("Teacher's guide"), tr_later("The plan, the key and the answers.")),
        "slides.pptx": (tr_later("Slides"), tr_later("The lesson for the projector, as a PowerPoint file.")),
        "class-set.pdf": (tr_later("Class set"), tr_later("All that each pair of pupils plays from.")),
        "worksheets.pdf": (tr_later("Worksheets"), tr_later("A page for each age.")),
        "paper-machine.pdf": (tr_later("Paper machine"), tr_later("The whole machine, for a die and a pencil.")),
        "challenge-cards.pdf": (tr_later("Challenge cards"), tr_later("Games that find the machine's mistakes.")),
        "score-sheets.pdf": (tr_later("Score sheets"), tr_later("A sheet for each team, for a longer run.")),
        "certificate.pdf": (tr_later("Certificates"), tr_later("Two to a page, for pupils to take home.")),
    },
    tr_later("To build the real machine"): {
        "setup.pdf": (tr_later("Setting up"), tr_later("What to buy, the rules, and what goes in each {box}.")),
        "test-page.pdf": (tr_later("Test page"), tr_later("Print it first, to check the printer's scale.")),
        "labels.pdf": (tr_later("Labels"), tr_later("One to stick on each {box}.")),
        "drawers.pdf": (tr_later("Drawer labels"), tr_later("An ID for the end of each drawer.")),
        "board.pdf": (tr_later("Board and pieces"), tr_later("What you play with, and paper tokens.")),
        "index.pdf": (tr_later("Index"), tr_later("Finds the {box} for any board.")),
        "kit.toml": (tr_later("Kit file"), tr_later("The settings, for printing this kit again with kitgen.")),
    },
    tr_later("For an exhibit or open day"): {
        "exhibit.pdf": (tr_later("Exhibit"), tr_later("A poster, a volunteer's card, a map and checklists.")),
        "poster.pdf": (tr_later("Poster"), tr_later("The whole machine, for the wall.")),
        "scan-card.pdf": (tr_later("Scan card"), tr_later("For refereeing with a USB scanner.")),
        "referee.html": (tr_later("The referee as one file"), tr_later("To keep on a laptop or a memory stick.")),
    },
}


class Listing(NamedTuple):
    """A kit, and what the site has for it."""

    kit: Kit
    files: set[str]
    has_app: bool


def front_page(listings: Sequence[Listing], paper: str) -> bytes:
    """The site's index.html. `paper` is the paper size as it is printed, such as `A4`."""
    character = _character(listings[0].kit)
    introduction = tr(
        "Your class plays a game against a machine with no computer inside, and watches it learn from its mistakes. "
        "Here is everything to print for it, and a referee that keeps the score on a tablet or laptop."
    )
    has_app = any(listing.has_app for listing in listings)
    page = template(
        "front.html",
        language=language_tag(),
        title=escape(tr("Build a machine that learns")),
        introduction=escape(introduction),
        accent=ACCENT,
        pale=PALE,
        icon=f"data:image/svg+xml,{quote(character)}",
        character=character,
        style=template("front.css"),
        kits="\n".join(_card(listing, paper) for listing in listings),
        advice=_advice() if has_app else "",
        small_print=_tag("footer", credit) if (credit := small_print()) else "",
    )
    return page.encode()


def _character(kit: Kit) -> str:
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-0.14 -0.12 1.28 1.28" aria-hidden="true" '
        f'stroke-linejoin="round" stroke-linecap="round">{elements(machine(on=kit.recipe.on))}</svg>'
    )


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(text)}</{name}>"


def _address(kit: Kit, file: str) -> str:
    return quote(f"{file_stem(kit.name)}/{file}")


def _button(address: str, name: str, purpose: str, style: str = "button") -> str:
    return f'<a href="{address}" class="{style}">{_tag("b", name)} {_tag("span", purpose)}</a>'


def _document(kit: Kit, file: str, name: str, purpose: str) -> str:
    """A link to one document. It shows the file's name too, because start-here.pdf calls documents by those."""
    download = "" if file.endswith(".pdf") else " download"
    words = f"{_tag('b', tr(name))} {_tag('small', file)} {_tag('span', tr(purpose, **kit.words.gaps))}"
    return f'<li><a href="{_address(kit, file)}"{download}>{words}</a></li>\n'


def _card(listing: Listing, paper: str) -> str:
    kit = listing.kit
    about = _tag("p", kit.about) if kit.about else ""
    parts = [f'<div class="name">{_character(kit)}<div>{_tag("h2", kit.title)}{about}</div></div>']
    if listing.has_app:
        purpose = tr("It keeps the score, or plays on screen.")
        address = _address(kit, f"{APP_FOLDER}/{APP_PAGE}")
        parts.append(_button(address, tr("Open the referee"), purpose, "button referee"))
    else:
        note = tr("This kit is too big for a referee in a browser. Its index finds each {box}.", **kit.words.gaps)
        parts.append(f'<p class="note">{escape(note)}</p>')
    purpose = tr("What to get, and what to print on {paper} paper.", paper=paper)
    parts.append(_button(_address(kit, "start-here.pdf"), tr("Start here"), purpose))
    for heading, documents in _GROUPS.items():
        items = "".join(_document(kit, file, *about) for file, about in documents.items() if file in listing.files)
        parts.append(f"<details>{_tag('summary', tr(heading))}<ul>\n{items}</ul></details>")
    return "\n".join(['<section class="kit">', *parts, "</section>"])


def _advice() -> str:
    steps = (
        tr("Open this page in Safari, and tap “Open the referee”."),
        tr("Tap the Share button, a square with an arrow, and then “Add to Home Screen”."),
        tr("Open the new icon once while you are online. After that it needs no network."),
    )
    keeping = (
        tr(
            "Games are saved only on the device, and a browser can wipe them. "
            "After a lesson, choose “Download results” or “Download the class” in the referee's menu."
        ),
        tr("Safari wipes a site's saved games after seven days of browsing without using that site."),
        tr(
            "An app on the Home Screen is spared that. It keeps its own games, apart from Safari's, "
            "so add it before you start playing."
        ),
    )
    items, paragraphs = "".join(_tag("li", step) for step in steps), "".join(_tag("p", text) for text in keeping)
    sections = {tr("Put the referee on an iPad"): f"<ol>{items}</ol>", tr("Keep your games"): paragraphs}
    return "\n".join(f"<section>{_tag('h2', heading)}{body}</section>" for heading, body in sections.items())
