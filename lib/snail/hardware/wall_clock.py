"""The date and time. The chip's real-time clock keeps UTC, from a server's Date header."""

from __future__ import annotations

import time

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FIRST_YEAR = const(2025)  # a clock that nobody has set starts in 2000 or 2020
_MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec"
_FARTHEST_ZONE = 15 * 3600


def set_from_http(date: str, age: str) -> None:
    """`date` is like "Mon, 01 Jun 2026 09:00:00 GMT", and `age` the seconds since then."""
    import rtc

    try:
        _, day, month, year, hour, minute, second, _ = date.replace(":", " ").split()
        numbers = [int(year), _MONTHS.index(month) // 3 + 1, int(day)]
        numbers += [int(hour), int(minute), int(second)]
        then = time.mktime(tuple(numbers + [0, -1, -1]))  # type: ignore[arg-type]
        # A date such as 31 June does not come back as it went in.
        if _FIRST_YEAR <= numbers[0] < 2100 and list(time.localtime(then))[:6] == numbers:
            rtc.RTC().datetime = time.localtime(then + max(0, min(int(age), 1 << 25)))
    except (ValueError, OverflowError):
        pass


def local_time(setting: str, preferences: Any, utc_offset: int | None) -> time.struct_time | None:
    """The zone is that of SNAIL_UTC_OFFSET, or else the last that an app gave, or else UTC."""
    if utc_offset is not None:
        if not isinstance(utc_offset, int) or abs(utc_offset) > _FARTHEST_ZONE:
            raise ValueError("clock() needs whole seconds east of UTC, not %r" % (utc_offset,))
        if preferences.lines.get("zone", "0") != str(utc_offset):
            preferences.keep("zone", str(utc_offset))
    offset = seconds_in(setting) if setting else int(preferences.lines.get("zone", "0"))
    now = int(time.time())
    return time.localtime(now + offset) if time.localtime(now)[0] >= _FIRST_YEAR else None


def seconds_in(setting: str) -> int:
    hours, _, minutes = setting.lstrip("+-").partition(":")
    if hours.isdigit() and (minutes or "0").isdigit():
        seconds = 3600 * int(hours) + 60 * int(minutes or "0")
        if seconds <= _FARTHEST_ZONE:
            return -seconds if setting[0] == "-" else seconds
    raise ValueError('SNAIL_UTC_OFFSET in settings.toml must be like "-8" or "+5:30"')
