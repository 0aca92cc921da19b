"""A NOR flash chip: programming clears bits, erasing takes a sector, and power can fail in both."""

import random
from collections import Counter

SECTOR = 4096
# The supply is counted in steps: one for each byte programmed, and this many for an erase.
ERASE_STEPS = 64

_BLANK = b"\xff" * SECTOR


class PowerCut(BaseException):
    """The supply failed. No `except Exception` may catch it, as none could on a board."""


class Chip:
    """The cells, their wear, and a supply that can be told when to fail."""

    def __init__(self, contents: bytes | bytearray) -> None:
        self.cells = bytearray(contents)
        self.powered = True
        self.changes = 0
        self.steps = 0
        self.erases: Counter[int] = Counter()  # by the sector's address
        self.torn: int | None = None  # address of the sector that the last cut fell in
        self._cut_at: int | None = None
        self._seed = 0

    def cut_after(self, steps: int, seed: int = 0) -> None:
        """Let `steps` more steps complete and fail in the next. `seed` picks the torn bits."""
        self._cut_at = self.steps + steps
        self._seed = seed

    def power_on(self) -> None:
        self.powered = True
        self._cut_at = None

    def program(self, address: int, data: bytes | bytearray) -> None:
        done = self._spend(len(data))
        self._clear_bits(address, data[:done])
        if done < len(data):
            late_bits = self._chance().getrandbits(8)
            self.cells[address + done] &= data[done] | late_bits
            raise self._fail(address + done)

    def erase(self, address: int) -> None:
        """Erase the sector that starts at `address`."""
        done = self._spend(ERASE_STEPS)
        self.erases[address] += 1
        sector = slice(address, address + SECTOR)
        if done < ERASE_STEPS:
            self.cells[sector] = _half_erased(self.cells[sector], done, self._chance())
            raise self._fail(address)
        self.cells[sector] = _BLANK

    def _clear_bits(self, address: int, data: bytes | bytearray) -> None:
        span = slice(address, address + len(data))
        if not _BLANK.startswith(self.cells[span]):
            data = (int.from_bytes(self.cells[span]) & int.from_bytes(data)).to_bytes(len(data))
        self.cells[span] = data

    def _spend(self, steps: int) -> int:
        """How many of an operation's steps the supply lasts for."""
        if not self.powered:
            raise PowerCut
        if self._cut_at is not None:
            steps = min(steps, self._cut_at - self.steps)
        self.changes += 1
        self.steps += steps
        return steps

    def _chance(self) -> random.Random:
        return random.Random(self._seed << 32 | self.steps)

    def _fail(self, address: int) -> PowerCut:
        self.powered = False
        self.torn = address - address % SECTOR
        return PowerCut()


def _half_erased(old: bytearray, step: int, chance: random.Random) -> bytes:
    """A sector whose erase was stopped.

    Datasheets promise nothing about it, so the steps take turns at four kinds of damage. Those
    that leave much intact are the hard ones: what is left looks valid.
    """
    edge = chance.randrange(SECTOR)
    kind = step % 4
    if kind == 0:
        return bytes(old[:edge]) + _BLANK[edge:]
    if kind == 1:
        return _BLANK[:edge] + old[edge:]
    if kind == 2:
        # Many chips program every cell to zero before they erase.
        return bytes(edge) + old[edge:]
    raised = -1
    for _ in range(1 + (ERASE_STEPS - step) // 6):
        raised &= chance.getrandbits(8 * SECTOR)
    return (int.from_bytes(old) | raised).to_bytes(SECTOR)
