"""A model of the SSD1306 OLED controller."""

from collections.abc import Iterator

from PIL import Image, ImageChops

from host_sim.devices import proven
from host_sim.devices.controller import Clock, Controller, noise, sweep

_COLUMNS, _PAGES = 128, 8
_HORIZONTAL, _VERTICAL, _BY_PAGE = range(3)
_ARGUMENTS = {0x21: 2, 0x22: 2} | dict.fromkeys(b"\x20\x81\x8d\xa8\xad\xd3\xd5\xd9\xda\xdb", 1)


class Ssd1306(Controller):
    """Mounted like the common modules: upright with segment remap and reversed COM scan."""

    lit = True

    def __init__(self, clock: Clock) -> None:
        super().__init__((_COLUMNS, _PAGES * 8), clock, proven.SSD1306)
        self.power_cycle()

    def power_cycle(self) -> None:
        self._ram = noise(_COLUMNS * _PAGES)
        self.reset()

    def reset(self) -> None:
        self.asleep = True
        self.contrast = 0x7F
        self._pump = self._inverse = self._remap = self._scan_reversed = False
        self._mode = _BY_PAGE
        self._columns, self._pages = (0, _COLUMNS - 1), (0, _PAGES - 1)
        self._column = self._page = 0
        self._pending = bytearray()
        self.revision += 1

    def picture(self) -> Image.Image:
        if self.asleep or not self._pump:
            return Image.new("1", self.size)
        on_its_side = Image.frombytes("1", (_PAGES * 8, _COLUMNS), bytes(self._ram), "raw", "1;R")
        picture = on_its_side.transpose(Image.Transpose.TRANSPOSE)
        if not self._scan_reversed:
            picture = picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        return ImageChops.invert(picture) if self._inverse else picture

    def _command(self, byte: int) -> None:
        # A command's arguments arrive as command bytes too.
        self._pending.append(byte)
        command, *arguments = self._pending
        if len(arguments) == _ARGUMENTS.get(command, 0):
            self._pending.clear()
            self._execute(command, arguments)

    def _execute(self, command: int, arguments: list[int]) -> None:
        self._check(command, bytes(arguments))
        self.revision += 1
        if command == 0x20:
            self._mode = arguments[0] & 3
        elif command == 0x21:
            self._columns = arguments[0] & 0x7F, arguments[1] & 0x7F
            self._column = self._columns[0]
        elif command == 0x22:
            self._pages = arguments[0] & 7, arguments[1] & 7
            self._page = self._pages[0]
        elif command == 0x81:
            self.contrast = arguments[0]
        elif command == 0x8D:
            self._pump = bool(arguments[0] & 4)
        elif command in (0xA0, 0xA1):
            self._remap = command == 0xA1
        elif command in (0xA6, 0xA7):
            self._inverse = command == 0xA7
        elif command in (0xAE, 0xAF):
            self.asleep = command == 0xAE
        elif command in (0xC0, 0xC8):
            self._scan_reversed = command == 0xC8
        elif command < 0x20 and self._mode == _BY_PAGE:  # one half of the column
            shift = 4 * (command >> 4)
            self._column = (self._column & ~(15 << shift) | (command & 15) << shift) & 0x7F
        elif command & 0xF8 == 0xB0 and self._mode == _BY_PAGE:
            self._page = command & 7

    def _data(self, data: bytes) -> None:
        if self._pending:
            self.abuses.append(f"data in the middle of command {self._pending[0]:#04x}")
        self.revision += 1
        places = self._places()
        next(places)
        for byte in data:
            # Segment remap acts as a byte is written, not on what the RAM already holds.
            column = self._column if self._remap else _COLUMNS - 1 - self._column
            self._ram[column * _PAGES + self._page] = byte
            self._column, self._page = next(places)

    def _places(self) -> Iterator[tuple[int, int]]:
        """The column and page of each byte from here on."""
        column, page = self._column, self._page
        while True:
            if self._mode == _VERTICAL:
                for x in sweep(column, self._columns[1]):
                    yield from ((x, y) for y in sweep(page, self._pages[1]))
                    page = self._pages[0]
            else:
                for y in sweep(page, self._pages[1] if self._mode == _HORIZONTAL else page):
                    yield from ((x, y) for x in sweep(column, self._columns[1]))
                    column = self._columns[0]
            column = self._columns[0]
            page = page if self._mode == _BY_PAGE else self._pages[0]
            if column > self._columns[1] or page > self._pages[1]:
                raise ValueError("the SSD1306's window ends before it starts")
