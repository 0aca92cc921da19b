"""Reads PBM pictures, binary (P4) and plain (P1)."""

from __future__ import annotations

from binascii import hexlify

from snail.ui.canvas import mask

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO

# Four pixels of a row, as a hex digit, spread out over four columns of a strip.
_SPREAD = {
    digit: bytes((n >> 3, 0, n >> 2 & 1, 0, n >> 1 & 1, 0, n & 1, 0))
    for n, digit in enumerate(b"0123456789abcdef")
}


def measure(path: str) -> tuple[int, int]:
    """A file's width and height."""
    with open(path, "rb") as file:
        try:
            width, height, _ = header(file)
        except ValueError as error:
            raise _naming(path, error)
    return width, height


def read(path: str, white: bool) -> list[int]:
    with open(path, "rb") as file:
        try:
            return parse(file, white)
        except ValueError as error:
            raise _naming(path, error)


def _naming(path: str, error: ValueError) -> ValueError:
    return ValueError("%s %s" % (path[len("/apps/") :], error))


def header(file: IO[bytes]) -> tuple[int, int, bool]:
    """The width, the height and whether the pixels are binary; leaves `file` at the first."""
    magic = file.read(2)
    if magic not in (b"P1", b"P4"):
        raise ValueError("is not a PBM picture. Make one with `snail image`")
    size: list[int] = []
    digits = b""
    while len(size) < 2:
        byte = file.read(1)
        if byte == b"#":
            byte = file.readline()[-1:]
        if byte.isdigit() and len(digits) < 4:
            digits += byte
        elif not byte.isspace() or digits and not int(digits):
            raise ValueError("has a damaged header. Copy it again")
        elif digits:
            size.append(int(digits))
            digits = b""
    width, height = size
    start = file.tell()
    needed = (width + 7) // 8 * height if magic == b"P4" else width * height
    if file.seek(0, 2) - start < needed:
        raise ValueError("is cut short. Copy it again")
    file.seek(start)
    return width, height, magic == b"P4"


def parse(file: IO[bytes], white: bool) -> list[int]:
    """The picture's strips, with ink for its white pixels or for its black ones."""
    width, height, binary = header(file)
    stride = (width + 7) // 8
    strips = []
    for top in range(0, height, 16):
        bits = 0
        rows = min(16, height - top)
        for y in range(rows):
            if binary:
                spread = b"".join([_SPREAD[digit] for digit in hexlify(file.read(stride))])
            else:
                spread = _plain_row(file, width)
            bits |= int.from_bytes(spread, "little") << y
        every = mask((1 << rows) - 1, width)  # a row's last byte may have bits to spare
        strips.append(bits & every ^ every if white else bits & every)
    return strips


def _plain_row(file: IO[bytes], width: int) -> bytes:
    digits = b""
    while len(digits) < width:
        more = file.read(width - len(digits))
        digits += b"".join(more.split())
        if not more or digits.strip(b"01"):
            raise ValueError("is damaged or cut short. Copy it again")
    return digits.replace(b"0", b"\0\0").replace(b"1", b"\1\0")
