"""The board's real-time clock, and CircuitPython's calendar functions."""

from __future__ import annotations

# MicroPython's `collections` is still its frozen library's when this is imported.
from ucollections import namedtuple  # type: ignore[import-not-found]

from host_sim.web.board import page

struct_time = namedtuple(
    "struct_time", "tm_year tm_mon tm_mday tm_hour tm_min tm_sec tm_wday tm_yday tm_isdst"
)

_DAY = 86_400
_BEFORE_MONTH = 0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334

_at_start = 1_577_836_800  # a board starts in 2020


def time() -> int:
    return _at_start + int(page.clock.read() / 1000)


def set_seconds(seconds: int) -> None:
    global _at_start
    _at_start += seconds - time()


def _days_to(year: int, month: int) -> int:
    """From 1970 to the first of a month."""
    leap = year - (month < 3)  # the last year whose leap day has passed
    leap_days = leap // 4 - leap // 100 + leap // 400 - 477
    return 365 * (year - 1970) + leap_days + _BEFORE_MONTH[month - 1]


def mktime(moment: tuple[int, ...]) -> int:
    year, month, day, hour, minute, second = tuple(moment)[:6]
    return (_days_to(year, month) + day - 1) * _DAY + 3600 * hour + 60 * minute + second


def localtime(seconds: float | None = None) -> tuple[int, ...]:
    days, second = divmod(time() if seconds is None else int(seconds), _DAY)
    if not 0 <= days < 1_000_000:
        raise OverflowError("timestamp out of range for platform time_t")
    year = 1970 + days // 366
    while _days_to(year + 1, 1) <= days:
        year += 1
    month = sum([_days_to(year, it) <= days for it in range(1, 13)])
    date = year, month, days - _days_to(year, month) + 1
    clock = second // 3600, second // 60 % 60, second % 60
    rest = (days + 3) % 7, days - _days_to(year, 1) + 1, -1
    moment: tuple[int, ...] = struct_time(*(date + clock + rest))
    return moment
