"""Make what is kept ready-made again: python docs/rebuild.py [catalogue] [packs] [pictures]

With none named, it makes all three. The pictures need the `test` extra and Chromium.
"""

import io
import os
import shutil
import sys
import tempfile
from pathlib import Path

import pypdfium2
from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po
from PIL import Image, ImageOps

import kitgen
from kitgen.drawing.labels import label
from kitgen.drawing.render import save_pages
from kitgen.drawing.shapes import Page
from kitgen.printing.job import Job, PrintOptions
from kitgen.web.scripts import script_files, sentences_in

PACKS, PICTURES = Path(__file__).parent / "packs", Path(__file__).parent / "pictures"
ROOT = Path(__file__).resolve().parents[1]
CATALOGUE = ROOT / "templates" / "text" / "kitgen.pot"
_HEADER = r"""# Every sentence that kitgen prints. `python docs/rebuild.py catalogue` writes this file.
# Keep the names in {braces}. {Box} is {box} with a capital letter.
msgid ""
msgstr ""
"Project-Id-Version: kitgen\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=utf-8\n"
"Content-Transfer-Encoding: 8bit\n"

"""


def catalogue_text() -> str:
    """It has no dates or line numbers, so that it changes only when a sentence does."""
    messages = Catalog(charset="utf-8")
    keywords = {"tr": (1,), "tr_later": (1,), "tr_count": (1, 2)}
    python_files = sorted((ROOT / "kitgen").rglob("*.py"), key=Path.as_posix)
    texts = {path: [text for _, text, *_ in extract_from_file("python", path, keywords)] for path in python_files}
    for path, sentences in (texts | {path: list(sentences_in(path)) for path in script_files()}).items():
        for text in sentences:
            # Babel takes "100% (actual size)" for a format, and {Box} for another gap than {box}.
            messages.add(text, locations=[(path.relative_to(ROOT).as_posix(), 0)]).flags.clear()
    data = io.BytesIO()
    write_po(data, messages, width=120, omit_header=True, include_lineno=False)
    return _HEADER + data.getvalue().decode().rstrip() + "\n"


def catalogue() -> None:
    CATALOGUE.write_bytes(catalogue_text().encode())


def packs() -> None:
    for paper in ("a4", "letter"):
        shutil.rmtree(PACKS / paper, ignore_errors=True)
        for name in ("hexapawn", "menace"):
            kitgen.print_pack(kitgen.load_kit(name), PACKS / paper, paper=paper)


def side_by_side(name: str, pictures: list[Image.Image], height: int) -> None:
    framed = [ImageOps.expand(ImageOps.contain(p.convert("RGB"), (9 * height, height)), 1, "#999999") for p in pictures]
    sheet, left = Image.new("RGB", (sum(p.width + 12 for p in framed) - 12, height + 2), "white"), 0
    for picture in framed:
        sheet.paste(picture, (left, 0))
        left += picture.width + 12
    sheet.quantize(256, Image.Quantize.FASTOCTREE).save(PICTURES / name, optimize=True)


def first_sheets(*names: str) -> list[Image.Image]:
    return [pypdfium2.PdfDocument(PACKS / "a4" / f"{name}.pdf")[0].render(scale=2).to_pil() for name in names]


def printed_pictures(scratch: Path) -> None:
    job = Job(kitgen.load_kit("hexapawn"), PrintOptions())
    page = Page(job.stock.label_width, job.stock.label_height, label(job.artist, job.kit.boxes[0], job.layout))
    (path,) = save_pages([page], scratch / "label.png", "")
    side_by_side("kits.png", [Image.open(path), *first_sheets("hexapawn/labels", "menace/labels")], 560)
    class_set = pypdfium2.PdfDocument(PACKS / "a4" / "hexapawn" / "class-set.pdf")
    side_by_side("class-set.png", [class_set[page].render(scale=2).to_pil() for page in range(3)], 720)


def graph_pictures(scratch: Path) -> None:
    with kitgen.Logbook(scratch / "book.sqlite") as book:
        kitgen.graph(kitgen.import_example(book), scratch / "class.png")
    forecasts = [kitgen.simulate(kitgen.load_kit(name), "casual") for name in ("menace", "menace-centre")]
    kitgen.graph_forecasts(forecasts, scratch / "forecast.png")
    for name in ("class.png", "forecast.png"):
        side_by_side(name, [Image.open(scratch / name)], 620)


def screen_pictures(scratch: Path) -> None:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 760})
        page.add_init_script("Math.random = () => 0.5")
        page.goto((PACKS / "a4" / "hexapawn" / "referee.html").resolve().as_uri() + "#play")
        page.fill("#name", "1")
        page.keyboard.press("Enter")
        for tap in ("[data-square=a1]", "[data-square=a2]", "#go"):
            page.click(tap)
        page.screenshot(path=scratch / "browser.png", animations="disabled")
        page.get_by_role("button", name="Projector").click()
        page.fill("#name", "7B")
        with page.expect_file_chooser() as asked:
            page.get_by_text("Load a class file").click()
        asked.value.set_files(ROOT / "templates" / "examples" / "simulated-lesson.csv")
        page.get_by_text("OK", exact=True).click()
        page.reload()  # Or every box that the file changed would be marked.
        page.screenshot(path=scratch / "projector.png", animations="disabled")
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    import pygame

    from kitgen.backgammon import Model, train
    from kitgen.backgammon.match import Match
    from kitgen.backgammon.window import Window

    train(model := Model(), 50_000)
    window = Window(match := Match(model, model, seed=5))
    for _ in range(6 - match.side):
        match.finish_turn()
    match.players = (None, model)
    window.draw()
    pygame.image.save(window.screen, scratch / "backgammon.png")
    for name in ("browser.png", "projector.png", "backgammon.png"):
        side_by_side(name, [Image.open(scratch / name)], 620)


def pictures() -> None:
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        for draw in (printed_pictures, graph_pictures, screen_pictures):
            draw(Path(folder))


if __name__ == "__main__":
    parts = {"catalogue": catalogue, "packs": packs, "pictures": pictures}
    if not set(sys.argv[1:]) <= set(parts):
        sys.exit(f"Choose from {', '.join(parts)}, or name none to make them all.")
    for part in sys.argv[1:] or parts:
        parts[part]()
