"""Pages as files, in any of the three formats."""

import io
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from kitgen.base.outputs import write_output
from kitgen.base.replacing import check_writable
from kitgen.canvas.pdf import pdf_bytes
from kitgen.canvas.shapes import Page
from kitgen.canvas.svg import svg_text
from kitgen.errors import KitgenError

FORMATS = ("pdf", "png", "svg")
PRINT_DPI = 300


def format_of(path: Path) -> str:
    if (kind := path.suffix.lower()[1:]) not in FORMATS:
        raise KitgenError(f"Can't tell what kind of picture {path} should be. End its name with .png, .svg or .pdf.")
    return kind


def check_picture(path: Path) -> None:
    """Refuse now, before any long work, a path that `save_pages` would refuse."""
    format_of(path)
    check_writable(path)


def png_bytes(page: Page, dpi: int) -> bytes:
    import pypdfium2

    data = io.BytesIO()
    document = pypdfium2.PdfDocument(pdf_bytes([page], ""))
    document[0].render(scale=dpi / 72).to_pil().save(data, "PNG", dpi=(dpi, dpi))
    document.close()
    return data.getvalue()


def png_pictures(pages: Sequence[Page], dpi: int) -> list[bytes]:
    """PNG pictures to go inside another file. They are drawn from one PDF, so that fonts are embedded only once."""
    import pypdfium2
    from PIL.Image import Quantize

    if not pages:
        return []
    document, pictures = pypdfium2.PdfDocument(pdf_bytes(pages, "")), []
    for page in document:
        # They are line art, which a small palette packs much more quickly and tightly.
        picture = page.render(scale=dpi / 72).to_pil().quantize(128, Quantize.FASTOCTREE)
        picture.putpalette([255 if part > 250 else part for part in picture.getpalette() or ()])  # Paper stays white.
        picture.save(data := io.BytesIO(), "PNG")
        pictures.append(data.getvalue())
    document.close()
    return pictures


def page_files(
    pages: Sequence[Page], path: Path, title: str, dpi: int = PRINT_DPI, page_done: Callable[[], None] = lambda: None
) -> Iterator[tuple[Path, bytes]]:
    """Pages in the format of the path's extension, a file at a time. Several PNG or SVG pages are NAME-1, NAME-2, …."""
    if (kind := format_of(path)) == "pdf":
        yield path, pdf_bytes(pages, title, page_done)
        return
    for number, page in enumerate(pages, 1):
        page_path = path.with_stem(f"{path.stem}-{number}") if pages[1:] else path
        yield page_path, png_bytes(page, dpi) if kind == "png" else svg_text(page).encode()
        page_done()


def save_pages(pages: Sequence[Page], path: Path, title: str, dpi: int = PRINT_DPI) -> list[Path]:
    """Write the `page_files`. A file of the user's that is in the way is kept beside the new one."""
    paths = []
    for page_path, data in page_files(pages, path, title, dpi):
        write_output(page_path, data)
        paths.append(page_path)
    return paths
