"""The real-time clock's alarm, which ends a light sleep and which rp2040py lacks."""

from datetime import UTC, datetime
from typing import Any

_DATE, _TIME, _INTERRUPT_ENABLE = 0x10, 0x14, 0x24
_MATCH_ENABLED, _MATCH_ACTIVE = 1 << 28, 1 << 29
_IRQ = 25


def add_alarm(mcu: Any) -> None:
    """Only a match on the full date and time is modelled: CircuitPython sets no other."""
    rtc = mcu.rtc
    registers = dict.fromkeys((_DATE, _TIME, _INTERRUPT_ENABLE), 0)
    plain_read, plain_write, plain_reset = rtc.read_uint32, rtc.write_uint32, rtc.reset
    match = mcu.clock.create_alarm(lambda: mcu.set_interrupt(_IRQ, True))

    def write(offset: int, value: int) -> None:
        if offset not in registers:
            plain_write(offset, value)
            return
        registers[offset] = value
        registers[_DATE] &= ~_MATCH_ACTIVE
        match.cancel()
        mcu.set_interrupt(_IRQ, False)
        if registers[_DATE] & _MATCH_ENABLED:
            registers[_DATE] |= _MATCH_ACTIVE
            seconds = (_moment(registers[_DATE], registers[_TIME]) - rtc.baseline).total_seconds()
            match.schedule(max(0, rtc.baseline_nanos + seconds * 1e9 - mcu.clock.nanos))

    def read(offset: int) -> Any:
        return registers[offset] if offset in registers else plain_read(offset)

    def reset() -> None:
        plain_reset()
        for offset in registers:
            write(offset, 0)

    rtc.read_uint32, rtc.write_uint32, rtc.reset = read, write, reset


def _moment(date: int, time: int) -> datetime:
    day = date >> 12 & 4095, date >> 8 & 15, date & 31
    return datetime(*day, time >> 16 & 31, time >> 8 & 63, time & 63, tzinfo=UTC)
