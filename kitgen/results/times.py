"""The times that sheets and forms give for games: which are the same, and which came first."""

import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime, timedelta
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

#: How the logbook and the page write the moment at which a game was recorded.
_STAMP = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(Z|[+-]\d\d:\d\d)")
_CLOCK = re.compile(r"\d[:h]\d\d(?P<seconds>:\d\d(?P<fraction>[.,]\d)?)?|\d ?[ap]\.? ?m\b", re.IGNORECASE)
_DAY_AND_MONTH = re.compile(r"(?<![\d:./-])(\d\d?)([./-])(\d\d?)\2\d{2,4}")
#: With no date, AM or PM, 1:04 comes after 12:59 in a school.
_AFTERNOON = re.compile(r"[1-6]:\d\d(:\d\d)?")
#: Hours from UTC, for the names that forms write. A time with any other name is taken as it stands.
_ZONES = {"BST": 1, "WET": 0, "WEST": 1, "CET": 1, "CEST": 2, "MEZ": 1, "MESZ": 2, "EET": 2, "EEST": 3}
_ZONES |= {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}
_NO_DATE = datetime(4, 1, 1)
_YEARS = range(1900, 3000)
_BETWEEN_LESSONS = timedelta(hours=2)
#: A cell that has lost its date format shows the days since 30 December 1899.
_DAY_COUNT, _DAY_ZERO = re.compile(r"[3-6]\d{4}([.,]\d{3,})?"), datetime(1899, 12, 30)


class Moment(NamedTuple):
    start: datetime
    #: How much later it could be, as a spreadsheet may have dropped the seconds. None for a date alone.
    leeway: timedelta | None

    @property
    def day(self) -> date | None:
        return None if self.start.year == _NO_DATE.year else self.start.date()


def is_stamp(text: str) -> bool:
    """Whether kitgen wrote it. It then says when the game was recorded, which may be long after it was played."""
    return bool(_STAMP.fullmatch(text))


def has_clock(text: str) -> bool:
    return bool(_CLOCK.search(text) or ((count := _DAY_COUNT.fullmatch(text)) and count[1]))


def _zone(name: str | None, offset: int | None) -> int | None:
    return 3600 * _ZONES[name] if name and name in _ZONES and offset is None else offset


def _parsed(text: str, day_first: bool) -> datetime | None:
    from dateutil.parser import parse

    # A form's GMT+1 is an hour ahead, where dateutil would take it for an hour behind.
    plain = re.sub(r"\b(GMT|UTC) ?(?=[+-]\d)", "", text)
    try:
        start = parse(plain, default=_NO_DATE, tzinfos=_zone, dayfirst=day_first)
        start.utcoffset()
    except (ValueError, ArithmeticError):
        return None
    if start.year != _NO_DATE.year:
        return start if start.year in _YEARS else None
    is_clock_alone = start.date() == _NO_DATE.date() and has_clock(text) and not re.match(r"[^\W\d]", text)
    return start + timedelta(hours=12 * bool(_AFTERNOON.fullmatch(text))) if is_clock_alone else None


@lru_cache(maxsize=1 << 18)
def readings(text: str) -> tuple[Moment, ...]:
    """None if it can't be read. Two if day and month could be either way round, the day first in the first."""
    if count := _DAY_COUNT.fullmatch(text):
        error = max(timedelta(seconds=0.5), timedelta(days=0.5) / 10 ** len(count[1][1:9])) if count[1] else timedelta()
        return (Moment(_DAY_ZERO + timedelta(days=float(text.replace(",", "."))) - error, 2 * error or None),)
    clock, leeway = _CLOCK.search(text), None
    if clock:
        # A fraction of a second may be rounded up in another copy.
        leeway = timedelta(seconds=0.501 if clock["fraction"] else 1 if clock["seconds"] else 60)
    if not (clock or re.search(r"\d\D+\d", text)):
        return ()
    numbers = _DAY_AND_MONTH.search(text)
    orders = [False] if not numbers else [True] if numbers[2] == "." else [True, False]
    starts = dict.fromkeys(_parsed(text, day_first) for day_first in orders)
    return tuple(Moment(start, leeway) for start in starts if start)


def date_orders(texts: Iterable[str]) -> list[bool]:
    """Whether the day comes first, as far as dates such as 30/10/2026 show it: one answer, both or none."""
    found = filter(None, map(_DAY_AND_MONTH.search, texts))
    return sorted({int(one[1]) > 12 for one in found if max(int(one[1]), int(one[3])) > 12})


def with_plain_date(text: str, orders: Sequence[bool]) -> str:
    """`02/11/2026` as `2026-11-02`, if the order of day and month is settled, so that it is never in doubt again."""
    if orders[1:] or not (_DAY_AND_MONTH.search(text) and (ways := readings(text))[1:]):
        return text
    return _DAY_AND_MONTH.sub(f"{ways[0 if orders[0] else 1].start:%Y-%m-%d}", text, count=1)


def _pairs(one: str, other: str) -> Iterable[tuple[Moment, Moment]]:
    """The readings that could both hold. If each has two, the day comes first in both or in neither."""
    first, second = readings(one), readings(other)
    return zip(first, second, strict=True) if len(first) == len(second) else product(first, second)


def may_be_several_days(moments: Sequence[datetime]) -> bool:
    """Whether they are clock times alone, from more than one lesson. Those don't show which lesson came first."""
    has_gap = any(later - earlier > _BETWEEN_LESSONS for earlier, later in pairwise(sorted(moments)))
    return has_gap and moments[0].year == _NO_DATE.year


def _comparable(moments: Sequence[Moment]) -> list[datetime]:
    """Zones count only if all have one, and dates only if all have one."""
    starts = [moment.start for moment in moments]
    if not all(moment.day for moment in moments):
        return [datetime.combine(_NO_DATE, start.time()) for start in starts]
    return starts if all(start.tzinfo for start in starts) else [start.replace(tzinfo=None) for start in starts]


def in_sortable_form(texts: Sequence[str], day_first: bool) -> list[datetime] | None:
    """None unless they can all be read, and all or none have a date."""
    if not all(found := list(map(readings, texts))):
        return None
    moments = [ways[0 if day_first else -1] for ways in found]
    return _comparable(moments) if len({moment.day is None for moment in moments}) < 2 else None


def seconds_between(one: str, other: str) -> float | None:
    """None unless both give the seconds."""
    moments = [ways[0] for ways in (readings(one), readings(other)) if ways]
    if len(moments) < 2 or not all(moment.leeway and moment.leeway.total_seconds() <= 1 for moment in moments):
        return None
    first, second = _comparable(moments)
    return abs((second - first).total_seconds())


def same_time(one: str, other: str) -> bool:
    """Whether two clock times are the same, at the coarser precision of the two. A date alone never is."""
    if one == other:
        return has_clock(one)
    return any(_overlap(first, second) for first, second in _pairs(one, other))


def _overlap(one: Moment, other: Moment) -> bool:
    if not (one.leeway and other.leeway):
        return False
    first, second = _comparable([one, other])
    return first < second + other.leeway and second < first + one.leeway


def time_keys(text: str) -> set[object]:
    """Two times that are the same have one of these in common, so that each need not be compared with every other."""
    keys: set[object] = {text}
    for start, leeway in readings(text):
        for one in (start, start + leeway - timedelta(microseconds=1)) if leeway else ():
            keys |= {(one.hour, one.minute), *([int(one.timestamp() // 60)] if one.tzinfo else [])}
    return keys


def days(text: str) -> set[date]:
    return {moment.day for moment in readings(text) if moment.day}


def day_keys(text: str) -> set[object]:
    """The days that it may mean; or else its words, such as `monday`; or else None, for a clock time alone."""
    return {*days(text)} or {None if readings(text) else text.casefold()}


def on_other_days(one: str, other: str) -> bool:
    """Whether both say when, and can't mean one day. Words such as `Monday` are compared as they are."""
    if one == other or not (one and other):
        return False
    if not (readings(one) or readings(other)):
        return one.casefold() != other.casefold()
    return bool(days(one) and days(other)) and all(first.day != second.day for first, second in _pairs(one, other))
