"""A machine's or a class's record as a results file, which imports as the same machines."""

from collections.abc import Sequence
from pathlib import Path

from kitgen.base.outputs import write_output
from kitgen.errors import KitgenError
from kitgen.logbook.machine import Class, Machine
from kitgen.results.cells import entry_cells
from kitgen.results.headings import RESULTS_FILE
from kitgen.results.kit_cells import kit_text
from kitgen.results.own_rows import own_cells
from kitgen.results.rows import COLUMNS
from kitgen.spreadsheets.csv_files import csv_text
from kitgen.spreadsheets.opening import sheets_in
from kitgen.spreadsheets.xlsx_files import xlsx_bytes

BLANK_GAMES = 20


def export_rows(target: Machine | Class) -> list[list[str | int]]:
    """Headings, then a row an event. With no events at all, a blank sheet to fill in."""
    with target.transaction():
        records = [machine.journal.record() for machine in target.machines]
        own = own_cells(target) if isinstance(target, Class) else []
    kit, is_blank = target.kit, not (own or any(records))
    to_fill = ("game", "winner", *(("eaten",) if kit.rule.last_only else ("moves", "beads")))
    columns = [c for c in COLUMNS if (c in ("team", *to_fill) or not is_blank)]
    columns = columns if isinstance(target, Class) else [c for c in columns if c not in ("team", "class")]
    rows: list[list[str | int]] = [list(columns)]
    whose: dict[str, str | int] = {"kit": kit_text(kit, kit.rule), "class": target.name}
    for machine, record in zip(target.machines, records, strict=True):
        rules = record.rules()
        table = [entry_cells(entry, rules[entry.id].last_only) for entry in record]
        if not table:  # Every team has a row, so that each name comes back in its own place.
            table = [{"game": number + 1} for number in range(BLANK_GAMES if is_blank else 1)]
        every_row = {"team": machine.team_name or machine.team or "", **whose}
        rows += [[(cells | every_row).get(column, "") for column in columns] for cells in table]
    return rows + [[(cells | whose).get(column, "") for column in columns] for cells in own]


def export_csv(target: Machine | Class) -> str:
    """The text that `export_results` would write to a CSV file."""
    return csv_text(export_rows(target))


def export_results(target: Machine | Class, path: Path | str) -> Path | None:
    """Write CSV or xlsx, by the file's extension.

    A file that is there already is kept beside it, unless it is an untouched export that the new one holds all of.
    Returns the path of any that was kept.
    """
    path = Path(path)
    if (kind := path.suffix.lower()) not in (".csv", ".xlsx"):
        raise KitgenError(f"Can't tell what kind of file {path} should be. End its name with .csv or .xlsx.")
    rows = export_rows(target)
    # Without a byte-order mark, Excel garbles accents.
    data = xlsx_bytes(rows) if kind == ".xlsx" else csv_text(rows).encode("utf-8-sig")
    return write_output(path, data, holds_all=lambda old: _holds_all(rows, old, path))


def _holds_all(rows: Sequence[Sequence[str | int]], old: bytes, path: Path) -> bool:
    """Whether these rows have every event of an earlier export, cell for cell."""
    try:
        ((_, (headings, *lines), _),), _ = sheets_in(old, path, RESULTS_FILE)
    except KitgenError:
        return False
    cells = (dict(zip(rows[0], map(str, row), strict=True)) for row in rows[1:])
    new = {(one.get("team"), one.get("id")): one for one in cells}
    events = ({headings.cells[place]: text for place, text in line.cells.items()} for line in lines)
    return all(one.items() <= new.get((one.get("team"), one["id"]), {}).items() for one in events if "id" in one)
