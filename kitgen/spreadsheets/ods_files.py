"""LibreOffice's .ods files. The libraries that read them quickly lose struck-out cells, errors and merged cells."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from kitgen.base.limits import MAX_ROWS
from kitgen.spreadsheets.sheets import (
    MAX_CELLS,
    MAX_COLUMNS,
    DateText,
    FormulaError,
    Line,
    Sheet,
    Span,
    StruckOut,
    UnworkedFormula,
    cell_text,
    checked_pieces,
    too_many_cells,
    too_many_columns,
    too_many_rows,
    with_merged_cells,
)

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_SPACES = {f"{_TEXT}{name}" for name in ("s", "tab", "line-break")}


def read_ods(path: Path, archive: ZipFile) -> list[Sheet]:
    for _ in checked_pieces(
        path, [archive.open("content.xml")], b"</table:table-row>", b"<table:table-cell", b"office:value-type="
    ):
        pass
    reader = _Reader(path)
    if "styles.xml" in archive.namelist():
        for style in fromstring(archive.read("styles.xml")).iter(f"{_STYLE}style"):
            reader.add_style(style)
    return list(reader.sheets(iterparse(archive.open("content.xml"))))


def _times(element: Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))


def _words(element: Element) -> str:
    inner = ((" " if part.tag in _SPACES else _words(part)) + (part.tail or "") for part in element)
    return (element.text or "") + "".join(inner)


def _value(cell: Element) -> str:
    shown = "\n".join(map(_words, cell.findall(f"{_TEXT}p"))).strip()
    kind = cell.get(f"{_OFFICE}value-type")
    if cell.get(f"{_CALC}value-type") == "error":
        return FormulaError(shown)
    if kind == "date":
        return DateText(cell.attrib[f"{_OFFICE}date-value"].replace("T", " ").removesuffix(" 00:00:00"))
    if kind == "time":  # Written as PT10H05M00S.
        return DateText(":".join(re.findall(r"[\d.]+", cell.attrib[f"{_OFFICE}time-value"])))
    if kind == "boolean":
        return cell.attrib[f"{_OFFICE}boolean-value"]
    if kind in ("float", "percentage", "currency"):
        return cell_text(float(cell.attrib[f"{_OFFICE}value"]))
    if not (kind or cell.find(f"{_TEXT}p") is not None) and (formula := cell.get(f"{_TABLE}formula")):
        return UnworkedFormula(formula.removeprefix("of:"))
    return shown


class _Reader:
    def __init__(self, path: Path) -> None:
        self._path, self._cells = path, 0
        #: The names of the styles that strike a cell out, and of those that hide a sheet.
        self._struck: set[str | None] = set()
        self._hidden: set[str | None] = set()
        self._start_sheet()

    def _start_sheet(self) -> None:
        self._lines: list[Line] = []
        self._spans: list[Span] = []
        self._column_styles: dict[int, str | None] = {}
        self._rows = 0

    def add_style(self, style: Element) -> None:
        settings = {key: value for part in style for key, value in part.items()}
        inherited = "solid" if style.get(f"{_STYLE}parent-style-name") in self._struck else "none"
        if settings.get(f"{_STYLE}text-line-through-style", inherited) != "none":
            self._struck.add(style.get(f"{_STYLE}name"))
        if settings.get(f"{_TABLE}display") == "false":
            self._hidden.add(style.get(f"{_STYLE}name"))

    def sheets(self, ends: Iterator[tuple[str, Element]]) -> Iterator[Sheet]:
        for _, element in ends:
            if element.tag == f"{_TABLE}table-row":
                self._add_row(element)
                element.clear()
            elif element.tag == f"{_STYLE}style":
                self.add_style(element)
            elif element.tag == f"{_TABLE}table-column":
                first = len(self._column_styles)
                columns = range(first, min(MAX_COLUMNS, first + _times(element, "columns-repeated")))
                self._column_styles |= dict.fromkeys(columns, element.get(f"{_TABLE}default-cell-style-name"))
            elif element.tag == f"{_TABLE}table":
                lines = with_merged_cells(self._path, self._lines, self._spans)
                yield Sheet(element.get(f"{_TABLE}name", ""), lines, element.get(f"{_TABLE}style-name") in self._hidden)
                self._start_sheet()

    def _add_row(self, row: Element) -> None:
        top, times = self._rows + 1, _times(row, "rows-repeated")
        self._rows += times
        cells, left = {}, 0
        for cell in row:
            columns = range(left, left := left + _times(cell, "columns-repeated"))
            if cell.tag != f"{_TABLE}table-cell" or not (text := _value(cell)):
                continue
            if left > MAX_COLUMNS:
                raise too_many_columns(self._path)
            style = cell.get(f"{_TABLE}style-name") or row.get(f"{_TABLE}default-cell-style-name")
            for column in columns:
                cells[column] = StruckOut(text) if (style or self._column_styles.get(column)) in self._struck else text
            down, across = _times(cell, "rows-spanned"), _times(cell, "columns-spanned")
            if down * across > 1:
                self._spans.append(Span(range(top, top + down), range(columns[0], columns[0] + across)))
        if cells:
            self._cells += times * len(cells)
            if len(self._lines) + times > MAX_ROWS + 1:
                raise too_many_rows(self._path)
            if self._cells > MAX_CELLS:
                raise too_many_cells(self._path)
            self._lines += [Line(top + repeat, cells) for repeat in range(times)]
