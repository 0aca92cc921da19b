"""A model of the ST7789 LCD controller, as the PicoSystem has it."""

from PIL import Image, ImageChops

from host_sim.devices.controller import Clock, Controller

_WIDTH, _HEIGHT, _RAM_ROWS = 240, 240, 320
_COLUMNS, _ROWS, _WRITE, _ORDER, _FORMAT = 0x2A, 0x2B, 0x2C, 0x36, 0x3A
_MIRRORS_AND_SWAP = 0xE0  # of the memory access control
_RGB565 = 0x05


class St7789(Controller):
    """A 16-bit pixel counts as white if its red is over half. The backlight is left out."""

    lit = True

    def __init__(self, clock: Clock) -> None:
        super().__init__((_WIDTH, _HEIGHT), clock)
        self.power_cycle()

    def power_cycle(self) -> None:
        self._ram = bytearray(b"\xff\xff\0\0" * (_WIDTH * _RAM_ROWS // 2))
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
        high_bytes = Image.frombytes("L", self.size, bytes(self._ram[: 2 * _WIDTH * _HEIGHT : 2]))
        picture = high_bytes.convert("1", dither=Image.Dither.NONE)
        # This glass is of the kind that shows true colours with inversion on.
        return picture if self._inverted else ImageChops.invert(picture)

    def _command(self, byte: int) -> None:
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
        elif data:
            self._pixels(data)

    def _bounds(self, command: int, size: int) -> range:
        held = self._registers.get(command) or (size - 1).to_bytes(4)
        return range(int.from_bytes(held[:2]), min(int.from_bytes(held[2:]) + 1, size))

    def _pixels(self, data: bytes) -> None:
        order, depth = (int.from_bytes(self._registers.get(key, b"")) for key in (_ORDER, _FORMAT))
        if order & _MIRRORS_AND_SWAP or depth & 7 != _RGB565:
            self.abuses.append(f"pixel order {order:#04x} in format {depth:#04x} is not modelled")
            return
        xs, ys = self._bounds(_COLUMNS, _WIDTH), self._bounds(_ROWS, _RAM_ROWS)
        if self._written + len(data) > 2 * len(xs) * len(ys):
            self.abuses.append(f"more pixels than the window {xs} by {ys} holds")
            return
        taken = 0
        while taken < len(data):
            row, within = divmod(self._written + taken, 2 * len(xs))
            piece = data[taken : taken + 2 * len(xs) - within]
            at = 2 * (ys[row] * _WIDTH + xs.start) + within
            self._ram[at : at + len(piece)] = piece
            taken += len(piece)
        self._written += taken
        self.revision += 1
