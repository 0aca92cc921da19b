"""A model of the SH1106 OLED controller."""

from PIL import Image, ImageChops

from host_sim.devices import proven
from host_sim.devices.controller import Clock, Controller, noise

_COLUMNS, _PAGES = 132, 8
_MARGIN = 2  # the glass shows the middle 128 columns
_WITH_ARGUMENT = b"\x81\xa8\xad\xd3\xd5\xd9\xda\xdb"


class Sh1106(Controller):
    """It has page addressing only. Upright is with segment remap and reversed COM scan."""

    lit = True

    def __init__(self, clock: Clock) -> None:
        super().__init__((_COLUMNS - 2 * _MARGIN, _PAGES * 8), clock, proven.SH1106)
        self.power_cycle()

    def power_cycle(self) -> None:
        self._ram = noise(_COLUMNS * _PAGES)
        self.reset()

    def reset(self) -> None:
        self.asleep = True
        self.contrast = 0x80
        self._inverse = self._remap = self._scan_reversed = False
        self._column = self._page = 0
        self._waiting: int | None = None
        self.revision += 1

    def picture(self) -> Image.Image:
        if self.asleep:
            return Image.new("1", self.size)
        on_its_side = Image.frombytes("1", (_PAGES * 8, _COLUMNS), bytes(self._ram), "raw", "1;R")
        picture = on_its_side.transpose(Image.Transpose.TRANSPOSE)
        picture = picture.crop((_MARGIN, 0, _COLUMNS - _MARGIN, _PAGES * 8))
        if not self._remap:
            picture = picture.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        if not self._scan_reversed:
            picture = picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        return ImageChops.invert(picture) if self._inverse else picture

    def _command(self, byte: int) -> None:
        self.revision += 1
        if self._waiting is None:
            self._check(byte, b"")
        if self._waiting is not None:
            self._check(self._waiting, bytes([byte]))
            if self._waiting == 0x81:
                self.contrast = byte
            self._waiting = None
        elif byte in _WITH_ARGUMENT:
            self._waiting = byte
        elif byte < 0x10:
            self._column = self._column & 0xF0 | byte
        elif byte < 0x20:
            self._column = self._column & 0x0F | (byte & 0x0F) << 4
        elif byte & 0xF8 == 0xB0:
            self._page = byte & 7
        elif byte in (0xA0, 0xA1):
            self._remap = byte == 0xA1
        elif byte in (0xA6, 0xA7):
            self._inverse = byte == 0xA7
        elif byte in (0xAE, 0xAF):
            self.asleep = byte == 0xAE
        elif byte in (0xC0, 0xC8):
            self._scan_reversed = byte == 0xC8

    def _data(self, data: bytes) -> None:
        room = max(0, _COLUMNS - self._column)
        if len(data) > room:
            self.abuses.append(f"data past the end of page {self._page}")
            data = data[:room]
        end = self._column + len(data)
        self._ram[self._column * _PAGES + self._page : end * _PAGES : _PAGES] = data
        self._column = end
        self.revision += 1
