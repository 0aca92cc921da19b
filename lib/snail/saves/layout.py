"""Where saves are kept, and their header and record. docs/saves.md describes the format."""

from __future__ import annotations

import os
import struct
import sys
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from nvm import ByteArray

FOLDER = "/saves"
COPIES = "/saves/a/save.bin", "/saves/b/save.bin"
# A Fruit Jam mounts a drive at /saves that a PC cannot write. The names of mounts are
# case-sensitive and FAT's are not, so capitals reach the folder on CIRCUITPY on every board.
INBOX = "/SAVES/inbox.bin"
SETTINGS = "/settings"  # the name of the device's own blob

PADDING = 4096  # at both ends of a copy, to keep it a whole flash sector from its neighbours
CAPACITY = 77824  # of a copy, between the paddings
SMALL_CAPACITY = 24576  # on a drive of under 768 KB, such as a Pico W's
LARGEST_BLOB = 1024

HEADER = 32
HEADER_FORMAT = ">5sBIIIIHI"  # all but the stamp
INDEX_ENTRY = 12
INDEX_FORMAT = ">4s4sI"
# The header of generation 0, which stands for "no copy yet".
NO_COPY = b"SNAIL\x01" + bytes(22) + b"\x3f\x38\x2d\x72"

# Offsets in the journal. The two bytes after its header are each programmed once at most.
NEWS = 32  # what boot.py has to tell the user
TOLD = 33  # what the user has been told
JOURNAL = 34  # the first record


class Header:
    """A header's fields. Unless its checksum holds, `version` is 0 and the rest mean nothing."""

    def __init__(self, data: bytes) -> None:
        self.data = data = data[:HEADER]
        fields = struct.unpack(HEADER_FORMAT + "I", data + bytes(HEADER - len(data)))
        magic, version, generation, absorbed, inbox, size, index_size, checksum, stamp = fields
        self.version: int = version if magic == b"SNAIL" and crc32(data[:-4]) == stamp else 0
        self.generation: int = generation
        self.absorbed: int = absorbed  # the stamp of the journal that was folded in
        self.inbox: int = inbox  # the stamp of the last inbox that was taken in
        self.size: int = size
        self.index_size: int = index_size
        self.index_checksum: int = checksum
        self.stamp: int = stamp


def journal_memory() -> ByteArray | None:
    """`microcontroller.nvm`, or None if it is too small for a journal."""
    from microcontroller import nvm  # here, because a PC imports this module too

    return nvm if nvm and len(nvm) >= 4096 else None


def can_append() -> bool:
    """Whether a write to blank bytes of nvm leaves the rest alone. Other ports erase it first."""
    return sys.platform in ("RP2040", "RP2350")


def read(path: str, offset: int, size: int) -> bytes:
    """Part of a file; less, or nothing, if it cannot be read."""
    try:
        with open(path, "rb") as file:
            file.seek(offset)
            return file.read(size)
    except OSError:
        return b""


def size_of(path: str) -> int:
    """A file's size, or -1 if there is no such file."""
    try:
        return os.stat(path)[6]
    except OSError:
        return -1


def capacity() -> int:
    """How much the copies hold. Both are asked, as a cut can tear the size in a folder entry."""
    first, second = COPIES
    return min(capacity_of(size_of(first)), capacity_of(size_of(second)))


def capacity_on(drive_size: int) -> int:
    """How much a new copy holds on a drive of this many bytes."""
    return SMALL_CAPACITY if drive_size < 768 * 1024 else CAPACITY


def capacity_of(file_size: int) -> int:
    """How much an existing copy holds. It keeps its size on any drive."""
    return SMALL_CAPACITY if file_size == SMALL_CAPACITY + 2 * PADDING else CAPACITY


def room_for(copies: int, capacity: int, cluster_size: int) -> int:
    """The free space that making copies takes, with their folders and the guard."""
    return PADDING + 4 * cluster_size + copies * (capacity + 2 * PADDING + 2 * cluster_size)


def app_of(name: str) -> str:
    """Whose blob or entry a name is. An entry's name is the app's, a slash and its key."""
    return name.partition("/")[0] or name


def key_of(name: str) -> bytes:
    """How a name's records begin: a marker, the FNV-1a hash, the name and another marker."""
    lowered = name.encode().lower()
    # In halves of 16 bits, because a board makes garbage of every integer over 30 bits.
    high, low = 0x811C, 0x9DC5
    for byte in lowered:
        low ^= byte
        product = low * 0x193  # the prime is 0x01000193
        high = (high * 0x193 + (low << 8) + (product >> 16)) & 0xFFFF
        low = product & 0xFFFF
    return b"\xfe" + struct.pack(">HH", high, low) + lowered + b"\xfc"


def encode(key: bytes, blob: bytes) -> bytes:
    return key + crc32(blob, crc32(key)).to_bytes(4, "big") + blob + b"\xfd"


def text(data: bytes) -> str:
    """A name or a blob. One that is not UTF-8 was made by another program, and counts as empty."""
    try:
        return data.decode()
    except UnicodeError:
        return ""


def find(area: bytes, key: bytes) -> bytes | None:
    """The blob in the key's last sound record, if there is one.

    UTF-8 never uses the markers, so a quick search replaces a walk through the records.
    """
    at = area.rfind(key)
    while at >= 0:
        start = at + len(key) + 4
        blob = area[start : area.find(b"\xfd", start)]
        if area.startswith(encode(key, blob), at):
            return blob
        at = area.rfind(key, 0, at)
    return None
