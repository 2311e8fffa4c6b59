"""Excel's xlsx files, read through openpyxl and written through XlsxWriter."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import compress, count, islice, repeat
from operator import is_not
from pathlib import Path
from zipfile import ZipFile

from kitgen.spreadsheets.sheets import (
    Line,
    Sheet,
    Span,
    StruckOut,
    UnworkedFormula,
    cell_text,
    checked_pieces,
    filled_lines,
    with_merged_cells,
)

_FORMULA_WITHOUT_VALUE = re.compile(rb"(</f>|<f [^>]*/>)\s*(<v\s*/>|<v></v>)?\s*</c>")
_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')


def _lines(rows: Iterable[Sequence[object]]) -> Iterator[Line]:
    for number, row in enumerate(rows, 1):
        # One formatted cell far to the right makes a row 16,384 long, so the empty ones are passed over in C.
        filled = islice(compress(count(), map(is_not, row, repeat(None))), len(row) - row.count(None))
        yield Line(number, {column: text for column in filled if (text := cell_text(row[column]))})


def read_xlsx(path: Path, data: bytes, archive: ZipFile) -> list[Sheet]:
    styles = archive.read("xl/styles.xml") if "xl/styles.xml" in archive.namelist() else b""
    needs_closer_look = bool(re.search(rb'<strike(?! val="(0|false)")', styles))
    parts = (archive.open(name) for name in archive.namelist() if re.fullmatch(r"xl/worksheets/[^/]+", name))
    for xml in checked_pieces(path, parts, b"</row>", b"<c", rb"</(?:(?<!<v></)v|is)>"):
        needs_closer_look = needs_closer_look or (b"<f" in xml and bool(_FORMULA_WITHOUT_VALUE.search(xml)))
    import openpyxl

    sheets, spans = [], []
    for tab in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
        tab.reset_dimensions()  # Some programs write the wrong size.
        lines = filled_lines(path, _lines(tab.iter_rows(values_only=True)))
        sheets.append(Sheet(tab.title, lines, tab.sheet_state != "visible"))
        # When it streams a sheet, openpyxl leaves out which cells are merged.
        spans.append(list(map(_span, _MERGED.findall(archive.read(tab._worksheet_path)))))  # type: ignore[attr-defined]
    return [
        sheet._replace(lines=with_merged_cells(path, sheet.lines, merged))
        for sheet, merged in zip(_looked_at_closely(sheets, data) if needs_closer_look else sheets, spans, strict=True)
    ]


def _span(reference: bytes) -> Span:
    from openpyxl.worksheet.cell_range import CellRange

    cells = CellRange(reference.decode())
    return Span(range(cells.min_row, cells.max_row + 1), range(cells.min_col - 1, cells.max_col))


def _looked_at_closely(sheets: list[Sheet], data: bytes) -> Iterator[Sheet]:
    """Read the workbook again, to mark struck-through cells and unworked formulas, which values alone don't show."""
    import openpyxl

    books = [openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=only) for only in (True, False)]
    for sheet, values, formulas in zip(sheets, *(book.worksheets for book in books), strict=True):
        values.reset_dimensions()
        formulas.reset_dimensions()
        lines = {line.number: line for line in sheet.lines}
        for line, saved in zip(_lines(formulas.iter_rows(values_only=True)), values.iter_rows(), strict=False):
            for column, text in line.cells.items():
                # A formula that comes to "" is saved with no value too, but with the type "str".
                if saved[column].value is None and saved[column].data_type != "str":
                    lines.setdefault(line.number, Line(line.number, {})).cells[column] = UnworkedFormula(text)
                elif saved[column].font.strike and column in lines.get(line.number, Line(0, {})).cells:
                    lines[line.number].cells[column] = StruckOut(lines[line.number].cells[column])
        yield sheet._replace(lines=[lines[number] for number in sorted(lines)])


def xlsx_bytes(rows: Sequence[Sequence[str | int]], title: str = "Games") -> bytes:
    """A workbook whose first row is headings, and whose text stays text. The same rows give the same bytes."""
    from xlsxwriter import Workbook

    with Workbook(data := io.BytesIO(), {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})
        sheet = book.add_worksheet(title)
        sheet.freeze_panes(1, 0)
        # Without the text format, a move typed as 8-5 would turn into a date.
        text, heading = (book.add_format({"num_format": "@", "bold": bold}) for bold in (False, True))
        for column, cells in enumerate(zip(*rows, strict=True)):
            sheet.set_column(column, column, min(50, max(10, *(len(str(cell)) for cell in cells)) + 2))
            for row, cell in enumerate(cells):
                if isinstance(cell, int):
                    sheet.write_number(row, column, cell)
                else:
                    (sheet.write_string if cell else sheet.write_blank)(row, column, cell, text if row else heading)
    return data.getvalue()
