"""A plain table: one row of headings, and the rows under it."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import NamedTuple

from kitgen.base.text import listed
from kitgen.errors import KitgenError
from kitgen.spreadsheets.opening import read_sheets
from kitgen.spreadsheets.sheets import HEADING_ROWS, FileKind, FormulaError, Line, StruckOut, UnworkedFormula


class TableRow(NamedTuple):
    #: Such as `Row 12`.
    place: str
    #: The filled cells, by what their columns stand for.
    cells: dict[str, str]
    problem: str = ""


def read_table(path: Path, what: str, role_of: Callable[[str], str], needed: Collection[str]) -> list[TableRow]:
    """The rows of every sheet that has the `needed` columns. `role_of` gives "" for a heading to pass over."""
    sheets, _ = read_sheets(path, FileKind(what, lambda cell: bool(role_of(cell))))
    tables = {}
    for title, lines, _ in (sheet for sheet in sheets if not sheet.hidden):
        for at, line in enumerate(lines[:HEADING_ROWS]):
            roles = {column: role for column, cell in line.cells.items() if (role := role_of(cell))}
            if set(needed) <= set(roles.values()):
                if twice := [role for role in roles.values() if list(roles.values()).count(role) > 1]:
                    raise KitgenError(f"{path} has two columns for {twice[0]}. Delete one.")
                tables[title] = roles, [below for below in lines[at + 1 :] if below.cells != line.cells]
                break
    if not tables:
        raise KitgenError(f"{path} is not a {what}: it needs a row with the headings {listed(needed)}.")
    rows = (
        _row(f"{title}, row" if len(tables) > 1 else "Row", line, roles)
        for title, (roles, lines) in tables.items()
        for line in lines
    )
    return [row for row in rows if row.cells]


def _row(sheet: str, line: Line, roles: dict[int, str]) -> TableRow:
    cells = {roles[column]: text for column, text in {**line.merged, **line.cells}.items() if column in roles}
    problem = ""
    if any(isinstance(text, StruckOut) for text in cells.values()):
        problem = "It has a line through it. Delete it, or take the line away."
    elif any(isinstance(text, FormulaError | UnworkedFormula) for text in cells.values()):
        problem = "It has a formula with no value. Type the value."
    return TableRow(f"{sheet} {line.number}", cells, problem)
