"""The merge cases, and random histories cut into files. `import` and the page must both pass them."""

import csv
import io
import json
import random
from datetime import datetime, timedelta
from itertools import permutations
from typing import NamedTuple

from support import FIXTURES, any_game, kit

from kitgen import export_csv
from kitgen.learning.events import GameRecord, RemovedGame
from kitgen.notation.reading import draws_text, eaten_in

CASES = json.loads((FIXTURES / "merge-cases.json").read_text(encoding="utf-8"))
#: What a history's files go by. Only exports have IDs, and so only they can carry a correction.
FORMS = ("id", "number", "time", "nothing")
_TIME_STYLES = ("%Y-%m-%d %H:%M:%S", "%Y-%m-%d %H:%M", "%Y/%m/%d %I:%M:%S %p GMT")


def orders_of(case):
    """In a case's files, a bar ends a row."""
    files = [text.replace("|", "\n") for text in case["files"]]
    return [files] if case.get("in this order") else list(map(list, permutations(files)))


def in_brief(machine):
    def words(event):
        if isinstance(event, GameRecord):
            return f"{event.winner} {draws_text(eaten_in(event))}".strip()
        return "removed" if isinstance(event, RemovedGame) else "count"

    return [words(entry.event) for entry in machine.journal.record()]


class History(NamedTuple):
    files: list[str]
    #: As `in_brief` gives it.
    record: list[str]


def _text(rows):
    writer = csv.DictWriter(text := io.StringIO(), list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def _pieces(rows, dice, from_the_top=False):
    """Overlapping stretches that cover all the rows, with some of them twice."""
    cuts = sorted({0, len(rows), *dice.choices(range(len(rows)), k=2)})
    starts = [0 if from_the_top else dice.randint(max(0, cut - 2), cut) for cut in cuts[:-1]]
    pieces = [rows[start:end] for start, end in zip(starts, cuts[1:], strict=True)]
    return pieces + dice.choices(pieces, k=2)


def history(book, form, seed):
    dice, machine = random.Random(seed), book.new(f"history {seed}", kit("hexapawn"))
    snapshots = []
    for _ in range(dice.randint(3, 14)):
        moves, last = " ".join(any_game(machine.kit, dice).entries), machine.state.last_number
        match dice.choice(["log", "log", "correct", "remove", "count"]) if form == "id" and last else "log":
            case "log":
                machine.log(moves)
            case "correct":
                machine.correct(dice.randint(1, last), moves)
            case "remove":
                machine.remove(dice.randint(1, last))
            case "count":
                machine.count("A1", {"red": dice.randint(1, 3)})
        snapshots.append(list(csv.DictReader(io.StringIO(export_csv(machine)))))
    rows = snapshots[-1]
    if form == "id":
        # A count has no number, so its place is known only from the games around it in a whole export.
        stale, has_counts = dice.choices(snapshots, k=3), any(row["count"] for row in rows)
        pieces = [*stale, rows] if has_counts else [piece for one in (*stale, rows) for piece in _pieces(one, dice)]
    else:
        times = [datetime(2026, 3, 2, 11) + timedelta(minutes=37 * n, seconds=dice.randrange(60)) for n in range(14)]
        pieces = []
        for piece in _pieces(list(zip(rows, times, strict=False)), dice, form == "nothing" and dice.random() < 0.5):
            style = dice.choice(_TIME_STYLES)
            known_by = {"number": lambda row, _: {"game": row["game"]}, "nothing": lambda *_: {}}.get(
                form, lambda _, time, style=style: {"time": time.strftime(style)}
            )
            typed = [known_by(row, time) | {"moves": row["moves"]} for row, time in piece]
            pieces.append(
                typed if form == "nothing" else dice.choice([typed, typed[::-1], dice.sample(typed, len(typed))])
            )
    dice.shuffle(pieces)
    return History(list(map(_text, pieces)), in_brief(machine))
