"""Pages as files, in any of the three formats."""

import io
from collections.abc import Callable, Sequence
from pathlib import Path

from kitgen.drawing.pdf import pdf_bytes
from kitgen.drawing.shapes import Page
from kitgen.drawing.svg import svg_text
from kitgen.errors import KitgenError
from kitgen.files import write_file

FORMATS = ("pdf", "png", "svg")
PRINT_DPI = 300


def format_of(path: Path) -> str:
    if (kind := path.suffix.lower()[1:]) not in FORMATS:
        raise KitgenError(f"Can't tell what kind of picture {path} should be. End its name with .png, .svg or .pdf.")
    return kind


def png_bytes(page: Page, dpi: int) -> bytes:
    import pypdfium2

    data = io.BytesIO()
    document = pypdfium2.PdfDocument(pdf_bytes([page], ""))
    document[0].render(scale=dpi / 72).to_pil().save(data, "PNG", dpi=(dpi, dpi))
    document.close()
    return data.getvalue()


def save_pages(
    pages: Sequence[Page], path: Path, title: str, dpi: int = PRINT_DPI, page_done: Callable[[], None] = lambda: None
) -> list[Path]:
    """Write pages in the format of the path's extension. Several PNG or SVG pages are NAME-1, NAME-2, …."""
    if (kind := format_of(path)) == "pdf":
        write_file(path, pdf_bytes(pages, title, page_done))
        return [path]
    paths = [path.with_stem(f"{path.stem}-{n + 1}") if pages[1:] else path for n in range(len(pages))]
    for page, page_path in zip(pages, paths, strict=True):
        write_file(page_path, png_bytes(page, dpi) if kind == "png" else svg_text(page).encode())
        page_done()
    return paths
