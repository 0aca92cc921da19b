"""Where a link cable meets the emulated chip."""

import random
from collections import deque
from typing import Any

from host_sim.emulator.chip import Chip

_UART_FUNCTION = 2
_BYTE_MS = 10 / 115.2
_RING_OSCILLATOR, _RANDOM_BIT = 0x40060, 0x1C


class EmulatedPort:
    def __init__(self, chip: Chip, number: int, tx: int | None, rx: int | None) -> None:
        """`number` makes this chip's `os.urandom` differ from the other's, as two real ones do."""
        self._chip, self._tx, self._rx = chip, tx, rx
        self._sent = bytearray()
        self._arriving: deque[int] = deque()
        self._feed_after = chip.timer(self._feed)
        if tx is not None:
            self._uart(tx).on_byte = self._note_sent
        _add_random_bits(chip.mcu, random.Random(number))

    def take_sent(self) -> bytes:
        data, self._sent = bytes(self._sent), bytearray()
        return data

    def deliver(self, data: bytes) -> None:
        """The bytes come at the wire's pace, so the UART's FIFO overflows when a real one would."""
        if data and not self._arriving:
            self._feed_after(_BYTE_MS)
        self._arriving.extend(data)

    def _uart(self, gpio: int) -> Any:
        return self._chip.mcu.uart[(gpio + 4) // 8 % 2]

    def _is_routed(self, gpio: int) -> bool:
        return bool(self._chip.mcu.gpio[gpio].function_select == _UART_FUNCTION)

    def _note_sent(self, byte: int) -> None:
        if self._tx is not None and self._is_routed(self._tx):
            self._sent.append(byte)

    def _feed(self) -> None:
        byte = self._arriving.popleft()
        if self._rx is not None and self._is_routed(self._rx):
            self._uart(self._rx).feed_byte(byte)
        if self._arriving:
            self._feed_after(_BYTE_MS)


def _add_random_bits(mcu: Any, chance: random.Random) -> None:
    """CircuitPython's `os.urandom` reads the ring oscillator, which in rp2040py stands still.

    It does so at every 256th call, so twins that called it before the cable came differ late.
    """
    oscillator = mcu.peripherals[_RING_OSCILLATOR]
    plain = oscillator.read_uint32
    oscillator.read_uint32 = lambda at: chance.getrandbits(1) if at == _RANDOM_BIT else plain(at)
