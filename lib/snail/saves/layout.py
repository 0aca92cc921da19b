"""Where saves are kept, and the record that holds one. docs/saves.md describes the format.

A record's markers are bytes that UTF-8 never uses, so one is found by a search at C speed
instead of a walk through all that come before it.
"""

from __future__ import annotations

from binascii import crc32

COPIES = "/saves/a/save.bin", "/saves/b/save.bin"
PADDING = 4096  # at both ends of a copy: a whole flash sector away from its neighbours
CAPACITY = 77824  # of a copy, between the paddings
SMALL_CAPACITY = 24576  # on a drive of under 768 KB, such as a Pico W's
LARGEST_BLOB = 1024
HEADER = 32
INDEX_ENTRY = 12
# Between the journal's header and its records are two bytes, each programmed once at most.
NEWS = 32  # what boot.py has to tell the user
TOLD = 33  # what the user has been told
JOURNAL = 34
# The header of generation 0, which stands for "no copy yet".
NO_COPY = b"SNAIL\x01" + bytes(22) + b"\x3f\x38\x2d\x72"


def key_of(name: str) -> bytes:
    """How a name's records begin: a marker, the FNV-1a hash, the name and another marker."""
    text = name.encode().lower()
    value = 0x811C9DC5
    for byte in text:
        value = (value ^ byte) * 0x01000193 & 0xFFFFFFFF
    return b"\xfe" + value.to_bytes(4, "big") + text + b"\xfc"


def encode(key: bytes, blob: bytes) -> bytes:
    return key + crc32(blob, crc32(key)).to_bytes(4, "big") + blob + b"\xfd"


def find(area: bytes, key: bytes) -> bytes | None:
    """The blob in the key's last sound record, if there is one."""
    at = area.rfind(key)
    while at >= 0:
        start = at + len(key) + 4
        blob = area[start : area.find(b"\xfd", start)]
        if area.startswith(encode(key, blob), at):
            return blob
        at = area.rfind(key, 0, at)
    return None


def capacity_on(drive_size: int) -> int:
    """How much a new copy holds on a drive of this many bytes."""
    return SMALL_CAPACITY if drive_size < 768 * 1024 else CAPACITY


def capacity_of(file_size: int) -> int:
    """How much an existing copy holds. It keeps its size on any drive."""
    return SMALL_CAPACITY if file_size == SMALL_CAPACITY + 2 * PADDING else CAPACITY
