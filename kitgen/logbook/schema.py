"""The logbook's tables, and bringing an older logbook up to them. docs/formats.md describes the format."""

import json
import sqlite3

FORMAT = 2
APPLICATION_ID = int.from_bytes(b"KITG")

_EVENTS = """CREATE TABLE events (
    id INTEGER PRIMARY KEY, machine INTEGER NOT NULL REFERENCES machines, change INTEGER NOT NULL,
    kind TEXT NOT NULL, data TEXT NOT NULL, time TEXT NOT NULL, uid TEXT NOT NULL,
    replaces TEXT NOT NULL DEFAULT '', precedes TEXT NOT NULL DEFAULT '')"""
_AROUND_EVENTS = (
    "CREATE INDEX events_of_machine ON events (machine, id)",
    "CREATE INDEX events_by_uid ON events (machine, uid)",
    *(
        f"CREATE TRIGGER no_{verb} BEFORE {verb} ON events BEGIN SELECT RAISE(ABORT, 'events only grow'); END"
        for verb in ("update", "delete")
    ),
    f"PRAGMA user_version = {FORMAT}",
)
_ARCHIVED = "archived INTEGER NOT NULL DEFAULT 0"
_DRAFT_ID = "uid TEXT NOT NULL DEFAULT ''"


def create_tables(sql: sqlite3.Connection) -> None:
    for statement in (
        "CREATE TABLE kits (id INTEGER PRIMARY KEY, data TEXT NOT NULL)",
        f"""CREATE TABLE machines (
            id INTEGER PRIMARY KEY, name TEXT NOT NULL, key TEXT NOT NULL UNIQUE,
            kit INTEGER NOT NULL REFERENCES kits, is_class INTEGER NOT NULL, class INTEGER REFERENCES machines,
            team INTEGER, team_name TEXT NOT NULL, created TEXT NOT NULL, {_ARCHIVED})""",
        _EVENTS,
        "CREATE TABLE snapshots (machine INTEGER PRIMARY KEY, event INTEGER NOT NULL, data TEXT NOT NULL)",
        f"CREATE TABLE drafts (machine INTEGER PRIMARY KEY, entries TEXT NOT NULL, {_DRAFT_ID})",
        f"PRAGMA application_id = {APPLICATION_ID}",
        *_AROUND_EVENTS,
    ):
        sql.execute(statement)


def _id_from(*facts: object) -> str:
    """An ID made from the row's contents, so that two copies of one old logbook give an event the same ID."""
    import hashlib

    return "k" + hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:12]


def upgrade_from_format_1(sql: sqlite3.Connection) -> None:
    """Give every event and unfinished game an ID. The caller holds the transaction."""
    sql.create_function("id_from", -1, _id_from, deterministic=True)
    for statement in (
        "ALTER TABLE events RENAME TO old_events",
        _EVENTS,
        # Format 1 numbered each team's part of a class's undo separately. Redo needs them to share a change number.
        """INSERT INTO events (id, machine, change, kind, data, time, uid)
            SELECT id, machine,
                CASE kind WHEN 'undo' THEN min(change) OVER (PARTITION BY kind, data, time) ELSE change END,
                kind, data, time, id_from(id, machine, kind, data, time)
            FROM old_events""",
        "DROP TABLE old_events",
        f"ALTER TABLE machines ADD COLUMN {_ARCHIVED}",
        f"ALTER TABLE drafts ADD COLUMN {_DRAFT_ID}",
        "UPDATE drafts SET uid = id_from(machine, entries, (SELECT max(time) FROM events))",
        *_AROUND_EVENTS,
    ):
        sql.execute(statement)
