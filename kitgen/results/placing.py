"""Where in a record each new row goes."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from kitgen.logbook.record import Record
from kitgen.results.incoming import Incoming, OrderInDoubt, whichever_date_order
from kitgen.results.matching import Matching
from kitgen.results.times import in_sortable_form, is_stamp, may_be_several_days, readings


def places(
    items: Sequence[Incoming], matching: Matching, record: Record, date_orders: Sequence[bool], append: bool
) -> dict[Incoming, str]:
    """For each new row, the ID of the stored event that it goes before. With none, it goes last."""
    if not record:
        return {}
    rank = {entry.id: place for place, entry in enumerate(record)}
    timed = [item for item in items if not (item in matching.pairs or item in matching.numbers) and readings(item.time)]
    try:
        before = _by_time([item for item in timed if not is_stamp(item.time)], record, date_orders)
    except OrderInDoubt:
        if not append:
            raise
        before = {}
    # A game goes before the first stored one with a higher number, and a count goes with the game above it.
    above: set[str] = set()
    later = ""
    games = sorted((entry.number, entry.id) for entry in record if entry.number)
    for item in items:
        if entry := matching.pairs.get(item):
            above.add(entry.id)
        if number := entry.number if entry else matching.numbers.get(item, 0):
            at = bisect_right(games, (number + 1, ""))
            later = games[at][1] if at < len(games) else ""
        elif not item.is_change:
            later = before.get(item, "")
        if not entry:
            before[item] = "" if later in above or (append and item.is_change) else later
    # The file's own order holds too, so nothing goes after a known row that is below it.
    below = ""
    for item in reversed(items):
        if entry := matching.pairs.get(item):
            below = entry.id
        elif below and (item.is_change or item.row.is_from_export):
            before[item] = min(below, before[item] or below, key=rank.__getitem__)
    return before


def _by_time(items: Sequence[Incoming], record: Record, date_orders: Sequence[bool]) -> dict[Incoming, str]:
    stored = [entry for entry in record if not is_stamp(entry.time) and readings(entry.time)] if items else []
    times = [item.time for item in items] + [entry.time for entry in stored]

    def placed(day_first: bool) -> dict[Incoming, str]:
        if not (moments := in_sortable_form(times, day_first)) or may_be_several_days(moments):
            return {}
        latest_so_far, ids = list(accumulate(moments[len(items) :], max)), [*(entry.id for entry in stored), ""]
        return {item: ids[bisect_right(latest_so_far, moment)] for item, moment in zip(items, moments, strict=False)}

    return whichever_date_order(placed, date_orders, times) if stored else {}
