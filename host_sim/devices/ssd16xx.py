"""A model of the SSD1680, SSD1681 and SSD1683 e-ink controllers."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from PIL import Image

from host_sim.devices.controller import Clock, noise, sweep
from host_sim.devices.epaper import Epaper
from host_sim.devices.proven import Proven

_NEW, _PREVIOUS = 0x24, 0x26
_GATES, _DEEP_SLEEP, _ENTRY_MODE, _SOFT_RESET, _ACTIVATE = 0x01, 0x10, 0x11, 0x12, 0x20
_RAM_OPTIONS, _SEQUENCE, _USER_ID, _WAVEFORM = 0x21, 0x22, 0x2E, 0x32
_X_WINDOW, _Y_WINDOW, _X_COUNTER, _Y_COUNTER = 0x44, 0x45, 0x4E, 0x4F
_SOFT_RESET_MS, _POWER_CHANGE_MS = 2, 100
_ROW_BYTES = {"SSD1680": 22, "SSD1681": 25, "SSD1683": 50}

# The bits of the update sequence.
_ANALOG_ON, _LOAD_WAVEFORM, _DIFFERENTIAL, _DISPLAY, _ANALOG_OFF = 0x40, 0x10, 0x08, 0x04, 0x02

_TO_BLACK, _TO_WHITE = 1, 2  # a waveform's levels VSH1 and VSL
_FRAMES_TO_TURN_A_PIXEL = 5  # assumed: the one frame that touches up an unchanged pixel cannot
_MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


@dataclass(frozen=True)
class Glass:
    """A panel as it is held: on its side, so that the RAM's Y runs along its width."""

    chip: str
    size: tuple[int, int]
    full_ms: int
    partial_ms: int
    proven: Proven
    has_partial_waveform: bool = True
    """Whether the panel's own memory (OTP) holds one."""
    longest_reset_ms: float = math.inf
    offset: int = 0
    """On an SSD1680, how far beyond source S8 the glass starts."""
    mounted_turned: bool = False
    """Whether the board holds it upside down."""
    times_its_waveform: bool = False
    """Whether a refresh takes what the uploaded waveform adds up to, and not the times above."""
    user_id: int = 0
    """The first byte of the ID in its own memory."""


class Ssd16xx(Epaper):
    def __init__(self, glass: Glass, clock: Clock) -> None:
        super().__init__(glass.size, clock, glass.proven)
        self.glass = glass
        self._row_bytes = _ROW_BYTES[glass.chip]
        self._ram_size = self._row_bytes * glass.size[0]
        self.power_cycle()

    def power_cycle(self) -> None:
        self._lose_rams()
        self._lose_registers()
        self.reset()

    def _lose_rams(self) -> None:
        self._rams = {ram: noise(self._ram_size, ram) for ram in (_NEW, _PREVIOUS)}

    def _lose_registers(self) -> None:
        self._current = 0x7F
        self._registers: dict[int, bytearray] = {}
        self._addresses: Iterator[int] | None = None
        self._factory_waveform: str | None = None
        """Which of the panel's own waveforms is loaded, if any: "full" or "partial"."""

    def reset(self) -> None:
        # Waveshare's drivers pulse RESET before a partial refresh, and rely on the set-up staying.
        if self.asleep:
            self._lose_registers()
        self.asleep = self.powered = False
        self.busy_until = 0.0

    def reset_released(self, held_ms: float) -> None:
        if held_ms > self.glass.longest_reset_ms:
            self.abuses.append(f"RESET was low for {held_ms:.0f} ms, which cuts this board's power")

    @property
    def busy_level(self) -> bool:
        return self.busy or self.asleep

    def _image(self, bits: int) -> Image.Image:
        width, height = self.size
        ram = Image.frombytes("1", (self._row_bytes * 8, width), bits.to_bytes(self._ram_size))
        if self._register(_GATES, 0, 2) & 1:  # the gates are scanned from the far end
            ram = ram.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        first = self.glass.offset
        if self.glass.chip == "SSD1680" and not self._register(_RAM_OPTIONS, 0, 1) & 0x80:
            first += 8  # the RAM starts at source S0, not S8
        shown = ram.crop((first, 0, first + height, width))
        return shown.rotate(270 if self.glass.mounted_turned else 90, expand=True)

    def answer(self, command: int) -> bytes:
        return bytes([self.glass.user_id]) if command == _USER_ID and not self.asleep else b""

    def _command(self, byte: int) -> None:
        if self._ignores(f"command {byte:#04x}"):
            return
        self._check(byte, b"")
        self._current = byte
        self._registers[byte] = bytearray()
        if byte == _SOFT_RESET:
            self._lose_registers()
            self.powered = False
            self.busy_until = self.clock() + _SOFT_RESET_MS
        elif byte == _ACTIVATE:
            self._activate()
        elif byte == _WAVEFORM:
            self._factory_waveform = None
        elif byte in (_ENTRY_MODE, _X_WINDOW, _Y_WINDOW, _X_COUNTER, _Y_COUNTER):
            self._addresses = None

    def _data(self, data: bytes) -> None:
        if self._ignores("data"):
            return
        if self._current in self._rams:
            if not self._register(_ENTRY_MODE, 3) & 1:
                # When X counts down, so do the pixels within a byte (SSD1680 datasheet, 8.3).
                data = data.translate(_MIRRORED)
            ram = self._rams[self._current]
            self._addresses = self._addresses or self._walk()
            for byte, address in zip(data, self._addresses, strict=False):
                ram[address] = byte
        else:
            self._registers.setdefault(self._current, bytearray()).extend(data)
            self._check(self._current, self._registers[self._current])
            self.asleep = self._current == _DEEP_SLEEP and data[0] != 0
            if self.asleep:  # as the least forgiving of these controllers does
                self._lose_rams()

    def _register(self, command: int, default: int, start: int = 0, length: int = 1) -> int:
        held = self._registers.get(command, b"")[start : start + length]
        return int.from_bytes(held, "little") if held else default

    def _walk(self) -> Iterator[int]:
        """The RAM address of each byte from the counters on, round and round the window."""
        mode, row = self._register(_ENTRY_MODE, 3), self._row_bytes
        x_step, y_step = 1 if mode & 1 else -1, 1 if mode & 2 else -1
        xs = sweep(self._register(_X_WINDOW, 0), self._register(_X_WINDOW, row - 1, 1), x_step)
        last_y = self._register(_Y_WINDOW, self.size[0] - 1, 2, 2)
        ys = sweep(self._register(_Y_WINDOW, 0, 0, 2), last_y, y_step)
        x, y = self._register(_X_COUNTER, 0), self._register(_Y_COUNTER, 0, 0, 2)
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
        steps = self._register(_SEQUENCE, 0xFF)
        kind = "partial" if steps & _DIFFERENTIAL else "full"
        if steps & (_ANALOG_ON | _ANALOG_OFF):
            self.busy_until = self.clock() + _POWER_CHANGE_MS
        if steps & _LOAD_WAVEFORM:
            self._registers.pop(_WAVEFORM, None)
            has_it = kind == "full" or self.glass.has_partial_waveform
            self._factory_waveform = kind if has_it else None
        if steps & _DISPLAY:
            if not (self.powered or steps & _ANALOG_ON):
                self.abuses.append("refresh with the driver powered off")
            self._display(kind)
        self.powered = bool(self.powered or steps & _ANALOG_ON) and not steps & _ANALOG_OFF

    def _display(self, kind: str) -> None:
        everything = (1 << 8 * self._ram_size) - 1
        new, previous = (int.from_bytes(self._rams[ram]) for ram in (_NEW, _PREVIOUS))
        if self._register(_RAM_OPTIONS, 0) & 0x40:  # the previous frame is bypassed, and reads as 0
            previous = 0
        driven, white = 0, new
        if self._factory_waveform == kind:
            # A partial waveform drives only the pixels that differ between the two RAMs, so a
            # wrong previous frame leaves stale pixels on the glass.
            driven = new ^ previous if kind == "partial" else everything
        elif len(self._registers.get(_WAVEFORM, b"")) >= 153:
            white = 0
            cases = ~previous & ~new, ~previous & new, previous & ~new, previous & new
            for table, pixels in enumerate(cases):
                level = self._last_push(table)
                driven |= pixels & everything if level else 0
                white |= pixels & everything if level == _TO_WHITE else 0
        else:
            self.abuses.append(f"a {kind} refresh with no waveform for it")
        ms: float = self.glass.partial_ms if kind == "partial" else self.glass.full_ms
        ms = self._waveform_ms() if self.glass.times_its_waveform else ms
        self._refresh(kind, ms, self._image(driven), self._image(white))

    def _waveform_ms(self) -> float:
        """After the groups' lengths come their frame rates: four bits each, in steps of 25 Hz."""
        waveform, ms = self._registers.get(_WAVEFORM, bytearray()).ljust(153, b"\0"), 0.0
        for group in range(12):
            a, b, more_ab, c, d, more_cd, repeats = waveform[60 + 7 * group : 67 + 7 * group]
            frames = ((a + b) * (more_ab + 1) + (c + d) * (more_cd + 1)) * (repeats + 1)
            rate = waveform[144 + group // 2] >> (0 if group % 2 else 4) & 7
            ms += frames * 40 / max(rate, 1)
        return ms

    def _last_push(self, table: int) -> int:
        """Where one table of an uploaded waveform leaves its pixels, or 0 if it leaves them be.

        There are five tables with a byte of four levels for each of 12 groups. Each group then has
        7 bytes: the lengths of phases A and B, a count, those of C and D, a count, and its repeats.
        """
        waveform = self._registers[_WAVEFORM]
        last = frames = 0
        for group in range(12):
            a, b, _, c, d, _, repeats = waveform[60 + 7 * group : 67 + 7 * group]
            for phase, length in list(enumerate((a, b, c, d))) * (repeats + 1):
                level = waveform[12 * table + group] >> 6 - 2 * phase & 3
                if length and level in (_TO_BLACK, _TO_WHITE):
                    last, frames = level, length + (frames if level == last else 0)
        return last if frames >= _FRAMES_TO_TURN_A_PIXEL else 0
