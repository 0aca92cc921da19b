"""A model of the UC8151 e-ink controller, as the Badger 2040 has it, and of the like IL0373."""

from PIL import Image

from host_sim.devices import proven
from host_sim.devices.controller import Clock, noise, sweep
from host_sim.devices.epaper import Epaper

_GATES, _ROW_BYTES = 296, 16
_RAM_SIZE = _GATES * _ROW_BYTES
_ALL = (1 << 8 * _RAM_SIZE) - 1
_PANEL, _OLD, _NEW, _CLOCK, _INTERVAL, _WINDOW = 0x00, 0x10, 0x13, 0x30, 0x50, 0x90
_WHITE_WHITE, _BLACK_WHITE, _WHITE_BLACK, _BLACK_BLACK = 0x21, 0x22, 0x23, 0x24
_TABLES_IN_REGISTERS, _SCAN_UP, _SHIFT_RIGHT = 0x20, 0x08, 0x04  # of the panel setting
_TO_BLACK, _TO_WHITE = 1, 2  # a table's levels VDH and VDL
_HERTZ = {0x3C: 50, 0x3A: 100, 0x39: 200}
_FACTORY_MS = 4500  # as Pimoroni's driver declares it
_POWER_ON_MS, _POWER_OFF_MS = 40, 20  # assumed


class Uc8151(Epaper):
    """Mounted so that gates scanning down run left to right, and sources shifting right run down.

    It plays the waveform tables that it is given, so they decide both time and picture.
    """

    def __init__(self, clock: Clock, known: proven.Proven = proven.BADGER) -> None:
        super().__init__((_GATES, 8 * _ROW_BYTES), clock, known)
        self.power_cycle()

    def reset(self) -> None:
        self.asleep = self.powered = self._windowed = False
        self.busy_until = 0.0
        self._current = 0xFF
        self._registers: dict[int, bytearray] = {}
        self._addresses: list[int] = []
        self._rams = {ram: noise(_RAM_SIZE, ram) for ram in (_NEW, _OLD)}

    @property
    def busy_level(self) -> bool:
        return not self.busy

    def _command(self, byte: int) -> None:
        if self._ignores(f"command {byte:#04x}"):
            return
        self._check(byte, b"")
        self._current = byte
        self._registers[byte] = bytearray()
        if byte in (0x02, 0x04):
            self.powered = byte == 0x04
            self.busy_until = self.clock() + (_POWER_ON_MS if self.powered else _POWER_OFF_MS)
        elif byte in (0x91, 0x92):
            self._windowed = byte == 0x91
        elif byte in self._rams:
            self._addresses = self._window()[::-1]
        elif byte == 0x12:
            self._display()

    def _data(self, data: bytes) -> None:
        if self._ignores("data"):
            return
        if self._current not in self._rams:
            self._registers.setdefault(self._current, bytearray()).extend(data)
            self._check(self._current, self._registers[self._current])
            self.asleep = self._current == 0x07 and data[0] == 0xA5
        elif len(data) > len(self._addresses):
            self.abuses.append("more data than the window holds")
        else:
            for byte in data:
                self._rams[self._current][self._addresses.pop()] = byte

    def _register(self, command: int, default: int) -> int:
        return (self._registers.get(command) or [default])[0]

    def _window(self) -> list[int]:
        if not self._windowed:
            return list(range(_RAM_SIZE))
        held = self._registers.get(_WINDOW, bytearray(7))
        xs = sweep(held[0] >> 3, held[1] >> 3)
        ys = sweep(int.from_bytes(held[2:4]), int.from_bytes(held[4:6]))
        if xs.stop > _ROW_BYTES or ys.stop > _GATES:
            self.abuses.append(f"the window {xs} by {ys} is off the panel")
            return []
        if len(xs) < 2 or len(ys) < 2:  # UC8151c datasheet, command 90h
            self.abuses.append(f"the window {xs} by {ys} must end after it starts")
        return [y * _ROW_BYTES + x for y in ys for x in xs]

    def _phases(self, table: int) -> list[tuple[int, int]]:
        """A table is groups of four levels, their four lengths in frames, and a count."""
        held = self._registers.get(table, b"")
        return [
            (held[at] >> 6 - 2 * phase & 3, held[at + 1 + phase])
            for at in range(0, len(held) - 5, 6)
            for _ in range(held[at + 5])
            for phase in range(4)
            if held[at + 1 + phase]
        ]

    def _display(self) -> None:
        if not self.powered:
            self.abuses.append("refresh with the driver powered off")
            return
        inside = bytearray(_RAM_SIZE)
        for address in self._window():
            inside[address] = 0xFF
        window = int.from_bytes(inside)
        kind = "partial" if self._windowed else "full"
        flip = 0 if self._register(_INTERVAL, 0xD7) & 0x10 else _ALL
        new, old = (int.from_bytes(self._rams[ram]) ^ flip for ram in (_NEW, _OLD))  # 1 is white
        if not self._register(_PANEL, 0x0F) & _TABLES_IN_REGISTERS:
            self._refresh(kind, _FACTORY_MS, self._image(window), self._image(new))
            return
        kinds = {_WHITE_WHITE: old & new, _BLACK_WHITE: ~old & new, _WHITE_BLACK: old & ~new}
        kinds[_BLACK_BLACK] = _ALL & ~old & ~new
        driven = white = frames = 0
        for table, pixels in kinds.items():
            phases = self._phases(table)
            frames = max(frames, sum(length for _, length in phases))
            pushes = [level for level, _ in phases if level in (_TO_BLACK, _TO_WHITE)]
            driven |= pixels if pushes else 0
            white |= pixels if pushes[-1:] == [_TO_WHITE] else 0
        ms = 1000 * frames / _HERTZ.get(self._register(_CLOCK, 0x3C), 50)
        self._refresh(kind, ms, self._image(driven & window), self._image(white))

    def _image(self, bits: int) -> Image.Image:
        ram = Image.frombytes("1", (8 * _ROW_BYTES, _GATES), bits.to_bytes(_RAM_SIZE))
        image, setting = ram.transpose(Image.Transpose.TRANSPOSE), self._register(_PANEL, 0x0F)
        if setting & _SCAN_UP:
            image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        return image if setting & _SHIFT_RIGHT else image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
