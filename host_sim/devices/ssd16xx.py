"""A model of the SSD1680, SSD1681 and SSD1683 e-ink controllers."""

from collections.abc import Iterator
from dataclasses import dataclass

from PIL import Image

from host_sim.devices.controller import Clock, sweep
from host_sim.devices.epaper import Epaper

_NEW, _PREVIOUS = 0x24, 0x26
_SOFT_RESET_MS, _POWER_OFF_MS = 2, 100

# The bits of update control 2 (0x22).
_ANALOG_ON, _DIFFERENTIAL, _DISPLAY, _ANALOG_OFF = 0x40, 0x08, 0x04, 0x02


@dataclass(frozen=True)
class Glass:
    """A panel as it is held: on its side, so that the RAM's Y runs along its width."""

    size: tuple[int, int]
    ram_bytes: int
    """The length of one RAM row."""
    full_ms: int
    partial_ms: int
    offset: int = 0
    """The RAM X of the first visible pixel."""


class Ssd16xx(Epaper):
    def __init__(self, glass: Glass, clock: Clock) -> None:
        super().__init__(glass.size, clock)
        self.glass = glass
        self._ram_size = glass.ram_bytes * glass.size[0]
        self.power_cycle()

    def power_cycle(self) -> None:
        self._lose_rams()
        self.reset()

    def _lose_rams(self) -> None:
        self._rams = {_NEW: bytearray(b"\x5a" * self._ram_size)}
        self._rams[_PREVIOUS] = bytearray(b"\x3c" * self._ram_size)

    def reset(self) -> None:
        self.asleep = self.powered = False
        self.busy_until = 0.0
        self._current = 0x7F
        self._registers: dict[int, bytearray] = {}
        self._addresses: Iterator[int] | None = None

    @property
    def busy_level(self) -> bool:
        return self.busy or self.asleep

    def _image(self, bits: int) -> Image.Image:
        width, height = self.size
        ram = Image.frombytes("1", (self.glass.ram_bytes * 8, width), bits.to_bytes(self._ram_size))
        visible = ram.crop((self.glass.offset, 0, self.glass.offset + height, width))
        return visible.transpose(Image.Transpose.ROTATE_90)

    def _command(self, byte: int) -> None:
        if self._deaf(f"command {byte:#04x}"):
            return
        self._current = byte
        self._registers[byte] = bytearray()
        if byte == 0x12:
            self.reset()
            self.busy_until = self.clock() + _SOFT_RESET_MS
        elif byte == 0x20:
            self._activate()
        elif byte in (0x11, 0x44, 0x45, 0x4E, 0x4F):
            self._addresses = None

    def _data(self, data: bytes) -> None:
        if not data or self._deaf("data"):
            return
        if self._current in self._rams:
            ram = self._rams[self._current]
            self._addresses = self._addresses or self._walk()
            for byte, address in zip(data, self._addresses, strict=False):
                ram[address] = byte
        else:
            self._registers.setdefault(self._current, bytearray()).extend(data)
            self.asleep = self._current == 0x10 and data[0] != 0
            if self.asleep:  # as the least forgiving of these controllers does
                self._lose_rams()

    def _register(self, command: int, default: int, start: int = 0, length: int = 1) -> int:
        held = self._registers.get(command, b"")[start : start + length]
        return int.from_bytes(held, "little") if held else default

    def _walk(self) -> Iterator[int]:
        """The RAM address of each byte from the counters on, round and round the window."""
        mode, row = self._register(0x11, 3), self.glass.ram_bytes
        x_step, y_step = 1 if mode & 1 else -1, 1 if mode & 2 else -1
        xs = sweep(self._register(0x44, 0), self._register(0x44, row - 1, 1), x_step)
        last_y = self._register(0x45, self.size[0] - 1, 2, 2)
        ys = sweep(self._register(0x45, 0, 0, 2), last_y, y_step)
        x, y = self._register(0x4E, 0), self._register(0x4F, 0, 0, 2)
        if x not in xs or y not in ys or max(xs) >= row or max(ys) >= self.size[0]:
            self.abuses.append(f"RAM write at ({x}, {y}) with the window {xs} by {ys}")
            return
        if mode & 4:
            window = [j * row + i for i in xs for j in ys]
        else:
            window = [j * row + i for j in ys for i in xs]
        yield from window[window.index(y * row + x) :]
        while True:
            yield from window

    def _activate(self) -> None:
        steps, now = self._register(0x22, 0xFF), self.clock()
        self.busy_until = now + _POWER_OFF_MS
        if steps & _DISPLAY:
            if not (self.powered or steps & _ANALOG_ON):
                self.abuses.append("refresh with the driver powered off")
            self._display(bool(steps & _DIFFERENTIAL))
        self.powered = bool(self.powered or steps & _ANALOG_ON) and not steps & _ANALOG_OFF

    def _display(self, differential: bool) -> None:
        new, previous = (int.from_bytes(self._rams[ram]) for ram in (_NEW, _PREVIOUS))
        if self._register(0x21, 0) & 0x40:  # the previous-frame RAM is bypassed and reads as 0
            previous = 0
        # A differential waveform drives only the pixels that differ between the two RAMs, so a
        # wrong previous frame leaves stale pixels on the glass.
        if differential:
            kind, ms, driven = "partial", self.glass.partial_ms, self._image(new ^ previous)
        else:
            kind, ms, driven = "full", self.glass.full_ms, Image.new("1", self.size, 255)
        self._refresh(kind, ms, driven, self._image(new))
