"""A model of the ST7789 LCD controller, behind 240 x 240 glass."""

from PIL import Image, ImageChops

from host_sim.devices import proven
from host_sim.devices.controller import Clock, Controller

_WIDTH, _HEIGHT, _RAM_ROWS = 240, 240, 320
_COLUMNS, _ROWS, _WRITE, _ORDER, _FORMAT = 0x2A, 0x2B, 0x2C, 0x36, 0x3A
_MIRROR_Y, _MIRROR_X, _SWAP_AXES = 0x80, 0x40, 0x20  # of the memory access control
_SIXTEEN_BITS = 0x05


class St7789(Controller):
    """A pixel counts as white if its red is over half. The backlight is left out."""

    lit = True

    def __init__(self, clock: Clock, on_its_side: bool = False) -> None:
        """Waveshare mounts the glass on its side, and the PicoSystem upright."""
        known = proven.WAVESHARE_LCD13 if on_its_side else proven.PICOSYSTEM
        super().__init__((_WIDTH, _HEIGHT), clock, known)
        self._on_its_side = on_its_side
        self.power_cycle()

    def power_cycle(self) -> None:
        self._ram = bytearray(b"\xff\0" * (_WIDTH * _RAM_ROWS // 2))
        self.reset()

    def reset(self) -> None:
        self.asleep = self._sleep_in = True
        self._on = self._inverted = False
        self._current = 0
        self._registers: dict[int, bytearray] = {}
        self._written = 0
        self.revision += 1

    def picture(self) -> Image.Image:
        if self.asleep:
            return Image.new("1", self.size)
        reds = Image.frombytes("L", self.size, bytes(self._ram[: _WIDTH * _HEIGHT]))
        picture = reds.convert("1", dither=Image.Dither.NONE)
        if self._on_its_side:
            picture = picture.transpose(Image.Transpose.ROTATE_90)
        # This glass is of the kind that shows true colours with inversion on.
        return picture if self._inverted else ImageChops.invert(picture)

    def _command(self, byte: int) -> None:
        self._check(byte, b"")
        self._current = byte
        self._registers[byte] = bytearray()
        self._written = 0
        if byte == 0x01:
            self.reset()
        elif byte in (0x10, 0x11):
            self._sleep_in = byte == 0x10
        elif byte in (0x20, 0x21):
            self._inverted = byte == 0x21
        elif byte in (0x28, 0x29):
            self._on = byte == 0x29
        self.asleep = self._sleep_in or not self._on
        self.revision += 1

    def _data(self, data: bytes) -> None:
        if self._current != _WRITE:
            self._registers.setdefault(self._current, bytearray()).extend(data)
            self._check(self._current, self._registers[self._current])
        else:
            self._pixels(data)

    def _bounds(self, command: int, size: int) -> range:
        held = self._registers.get(command) or (size - 1).to_bytes(4)
        return range(int.from_bytes(held[:2]), min(int.from_bytes(held[2:]) + 1, size))

    def _pixels(self, data: bytes) -> None:
        order, depth = (int.from_bytes(self._registers.get(key, b"")) for key in (_ORDER, _FORMAT))
        size = 2 if depth & 7 == _SIXTEEN_BITS else 3
        reds = data[-self._written % size :: size]
        done = -(-self._written // size)
        self._written += len(data)

        # The steps through RAM that one column and one row make, and where the first pixel goes.
        across, down = -1 if order & _MIRROR_X else 1, -_WIDTH if order & _MIRROR_Y else _WIDTH
        origin = (_WIDTH - 1 if across < 0 else 0) + (_WIDTH * (_RAM_ROWS - 1) if down < 0 else 0)
        columns, rows = _WIDTH, _RAM_ROWS
        if order & _SWAP_AXES:
            across, down, columns, rows = down, across, rows, columns
        xs, ys = self._bounds(_COLUMNS, columns), self._bounds(_ROWS, rows)
        if done + len(reds) > len(xs) * len(ys):
            self.abuses.append(f"more pixels than the window {xs} by {ys} holds")
            return
        taken = 0
        while taken < len(reds):
            row, column = divmod(done + taken, len(xs))
            piece = reds[taken : taken + len(xs) - column]
            first = origin + ys[row] * down + xs[column] * across
            end = first + len(piece) * across
            self._ram[first : end if end >= 0 else None : across] = piece
            taken += len(piece)
        self.revision += 1
