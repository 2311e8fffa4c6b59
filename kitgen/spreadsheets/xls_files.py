"""Excel's old .xls files. The format itself holds fewer rows and columns than kitgen's limits."""

import io
from pathlib import Path

import xlrd

from kitgen.spreadsheets.sheets import (
    FormulaError,
    Line,
    Sheet,
    Span,
    StruckOut,
    cell_text,
    filled_lines,
    with_merged_cells,
)


def read_xls(path: Path, data: bytes) -> list[Sheet]:
    book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    sheets = []
    for tab in book.sheets():
        lines = (
            Line(number, {column: text for column, cell in enumerate(row) if (text := _text(book, cell))})
            for number, row in enumerate(tab.get_rows(), 1)
        )
        spans = [Span(range(top + 1, end + 1), range(left, right)) for top, end, left, right in tab.merged_cells]
        sheets.append(Sheet(tab.name, with_merged_cells(path, filled_lines(path, lines), spans), bool(tab.visibility)))
    return sheets


def _text(book: xlrd.Book, cell: xlrd.sheet.Cell) -> str:
    value = cell.value
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return FormulaError(xlrd.error_text_from_code[value])
    if cell.ctype == xlrd.XL_CELL_DATE:
        moment = xlrd.xldate_as_datetime(value, book.datemode)
        value = moment if value >= 1 else moment.time()
    text = cell_text(bool(value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else value)
    return StruckOut(text) if text and book.font_list[book.xf_list[cell.xf_index].font_index].struck_out else text
