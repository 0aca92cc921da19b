"""Hands out a picture in strips, so that a huge one is never in memory in full colour."""

import struct
import zlib
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageFile

# The layouts of a PNG's rows that Pillow can both read and write, and their bits for each pixel.
_PNG_BITS = {"1": 1, "P;1": 1, "P;2": 2, "P;4": 4, "P": 8, "L": 8, "LA": 16, "I;16B": 16}
_PNG_BITS |= {"RGB": 24, "RGBA": 32}
_READ_AT_ONCE = 1 << 16


def strips(picture: ImageFile.ImageFile, path: Path, rows: int) -> Iterator[Image.Image]:
    """The picture from the top, `rows` at a time. All but a plain PNG is first decoded whole."""
    layout = str(picture.tile[0][3]) if picture.format == "PNG" and picture.tile else ""
    if layout in _PNG_BITS and not picture.info.get("interlace"):
        yield from _png_strips(picture, path, rows, layout)
        return
    picture.load()
    for top in range(0, picture.height, rows):
        yield picture.crop((0, top, picture.width, min(top + rows, picture.height)))


def _png_strips(picture: Image.Image, path: Path, rows: int, layout: str) -> Iterator[Image.Image]:
    """Pillow decodes only whole pictures, so each strip is given to it as one.

    A PNG's row is a filter's number and then differences from the row above. So each strip is
    led by the last row of the strip before, unfiltered, which is then cut off again.
    """
    width = picture.width
    row_bytes = 1 + (width * _PNG_BITS[layout] + 7) // 8
    chunks, inflater = _png_data(picture, path), zlib.decompressobj()
    above = bytes(row_bytes)
    for top in range(0, picture.height, rows):
        height = min(rows, picture.height - top)
        data = bytearray(above)
        while missing := (height + 1) * row_bytes - len(data):
            packed = inflater.unconsumed_tail or next(chunks, b"")
            unpacked = inflater.decompress(packed, missing)
            if inflater.eof and len(unpacked) < missing or not (packed or unpacked):
                raise OSError("it is cut short")
            data += unpacked
        stored = zlib.compress(data, level=0)
        strip = Image.frombytes(picture.mode, (width, height + 1), stored, "zip", layout)
        above = b"\0" + strip.crop((0, height, width, height + 1)).tobytes("raw", layout)
        strip = strip.crop((0, 1, width, height + 1))
        if picture.palette:
            strip.putpalette(picture.palette)
        strip.info = picture.info
        yield strip
    for _ in chunks:  # the EXIF data may come last
        pass


def _png_data(picture: Image.Image, path: Path) -> Iterator[bytes]:
    """The compressed pixels, in pieces. EXIF data that is met on the way goes to `picture.info`."""
    with path.open("rb") as file:
        file.seek(8)  # past the signature
        while len(head := file.read(8)) == 8:
            length, kind = struct.unpack(">I4s", head)
            end = file.tell() + length
            if kind == b"eXIf":
                picture.info["exif"] = file.read(min(length, _READ_AT_ONCE))
            while kind == b"IDAT" and (piece := file.read(min(end - file.tell(), _READ_AT_ONCE))):
                yield piece
            file.seek(end + 4)  # past the checksum
