"""A model of the ST7735 and ST7789 LCD controllers."""

from dataclasses import dataclass

from PIL import Image, ImageChops

from host_sim.devices import proven
from host_sim.devices.controller import Clock, Controller, noise

_COLUMNS, _ROWS, _WRITE, _ORDER, _FORMAT = 0x2A, 0x2B, 0x2C, 0x36, 0x3A
_MIRROR_Y, _MIRROR_X, _SWAP_AXES, _BLUE_FIRST = 0x80, 0x40, 0x20, 0x08  # of the order
_SIXTEEN_BITS = 0x05


@dataclass(frozen=True)
class LcdGlass:
    size: tuple[int, int]
    ram: tuple[int, int]
    """The controller's columns and rows. The glass shows the first of them."""
    quarter_turns: int
    """How far the board turns the glass, anticlockwise."""
    needs_inversion: bool
    """Whether it shows true colours with inversion on."""
    proven: proven.Proven


PICOSYSTEM = LcdGlass((240, 240), (240, 320), 0, True, proven.PICOSYSTEM)
WAVESHARE_LCD13 = LcdGlass((240, 240), (240, 320), 1, True, proven.WAVESHARE_LCD13)
PYBADGE = LcdGlass((160, 128), (128, 160), 3, False, proven.PYBADGE)


class St77xx(Controller):
    """The backlight is left out."""

    lit = True

    def __init__(self, glass: LcdGlass, clock: Clock) -> None:
        super().__init__(glass.size, clock, glass.proven)
        self._glass = glass
        self.power_cycle()

    def power_cycle(self) -> None:
        columns, rows = self._glass.ram
        grey = Image.frombytes("L", self._glass.ram, bytes(noise(columns * rows)))
        self._ram = grey.convert("RGB")
        self._pixels = bytearray()
        """The bytes of the write that is going on. They are decoded when they are needed."""
        self.reset()

    def reset(self) -> None:
        self._store_pixels()
        self._pixels.clear()
        self.asleep = self._sleep_in = True
        self._on = self._inverted = False
        self._current = 0
        self._registers: dict[int, bytearray] = {}
        self.revision += 1

    def picture(self) -> Image.Image:
        """A pixel counts as white if it is over half as bright as white."""
        return self.in_colour().convert("L").convert("1", dither=Image.Dither.NONE)

    def in_colour(self) -> Image.Image:
        if self.asleep:
            return Image.new("RGB", self.size)
        self._store_pixels()
        glass = self._glass
        width, height = self.size[:: -1 if glass.quarter_turns % 2 else 1]
        shown = self._ram.crop((0, 0, width, height)).rotate(90 * glass.quarter_turns, expand=True)
        return shown if self._inverted == glass.needs_inversion else ImageChops.invert(shown)

    def _command(self, byte: int) -> None:
        self._store_pixels()
        self._pixels.clear()
        self._check(byte, b"")
        self._current = byte
        self._registers[byte] = bytearray()
        if byte == 0x01:
            self.reset()
        elif byte in (0x10, 0x11):
            self._sleep_in = byte == 0x10
        elif byte in (0x20, 0x21):
            self._inverted = byte == 0x21
        elif byte in (0x28, 0x29):
            self._on = byte == 0x29
        elif byte == _WRITE:
            xs, ys = self._window()
            self._room = len(xs) * len(ys) * self._bytes_per_pixel()
        self.asleep = self._sleep_in or not self._on
        self.revision += 1

    def _data(self, data: bytes) -> None:
        if self._current != _WRITE:
            self._registers.setdefault(self._current, bytearray()).extend(data)
            self._check(self._current, self._registers[self._current])
        elif len(self._pixels) + len(data) > self._room:
            self.abuses.append("more pixels than the window {} by {} holds".format(*self._window()))
        else:
            self._pixels += data
            self.revision += 1

    def _register(self, command: int) -> int:
        return int.from_bytes(self._registers.get(command, b""))

    def _bytes_per_pixel(self) -> int:
        return 2 if self._register(_FORMAT) & 7 == _SIXTEEN_BITS else 3

    def _window(self) -> tuple[range, range]:
        columns, rows = self._glass.ram[:: -1 if self._register(_ORDER) & _SWAP_AXES else 1]
        return self._bounds(_COLUMNS, columns), self._bounds(_ROWS, rows)

    def _bounds(self, command: int, size: int) -> range:
        held = self._registers.get(command) or (size - 1).to_bytes(4)
        return range(int.from_bytes(held[:2]), min(int.from_bytes(held[2:]) + 1, size))

    def _store_pixels(self) -> None:
        if not self._pixels:
            return
        xs, ys = self._window()
        size = self._bytes_per_pixel()
        rows, rest = divmod(len(self._pixels) // size, len(xs))
        self._paste(self._pixels, xs.start, ys.start, len(xs), rows)
        self._paste(self._pixels[rows * len(xs) * size :], xs.start, ys.start + rows, rest, 1)

    def _paste(self, data: bytearray, x: int, y: int, width: int, height: int) -> None:
        """Put a rectangle of addresses where the order sends them in RAM."""
        if not (width and height):
            return
        if self._bytes_per_pixel() == 2:
            end = 2 * width * height
            words = bytearray(end)
            words[0::2], words[1::2] = data[1:end:2], data[0:end:2]
            piece = Image.frombytes("RGB", (width, height), bytes(words), "raw", "BGR;16")
        else:
            piece = Image.frombytes("RGB", (width, height), bytes(data))
        order = self._register(_ORDER)
        if order & _BLUE_FIRST:
            piece = Image.merge("RGB", piece.split()[::-1])
        if order & _SWAP_AXES:
            piece, x, y = piece.transpose(Image.Transpose.TRANSPOSE), y, x
        if order & _MIRROR_X:
            piece = piece.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
            x = self._ram.width - x - piece.width
        if order & _MIRROR_Y:
            piece = piece.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
            y = self._ram.height - y - piece.height
        self._ram.paste(piece, (x, y))
