"""File names as FAT stores them: an 8.3 name, after long-name slots if it needs them."""

import errno
import functools
import itertools
import re
from collections.abc import Iterable

from host_sim.devices.flash.disk import error

LONG_NAME = 0x0F
_LAST_PART = 0x40
_LOWER_STEM, _LOWER_SUFFIX = 0x08, 0x10
_PART = 26  # bytes of UTF-16 in a slot

_FORBIDDEN = re.compile(r'[\x00-\x1f\x7f"*:<>?|]')
_NOT_SHORT = re.compile(r"[^A-Za-z0-9!#$%&'()@^_`{}~-]")


def split(path: str) -> list[str]:
    """The names along a path, from the root, which is also the working folder."""
    names: list[str] = []
    for name in path.replace("\\", "/").split("/"):
        if name == "..":
            del names[-1:]
        elif name not in ("", "."):
            name = name.rstrip(". ")
            if not name or _FORBIDDEN.search(name) or len(_utf16(name)) > 510:
                raise error(errno.EINVAL, path)
            names.append(name)
    return names


def encode(name: str, taken: Iterable[bytes]) -> tuple[list[bytes], bytes, int]:
    """The long-name slots, the 8.3 name and its case flags; `taken` holds the 8.3 names in use."""
    stem, dot, suffix = name.rpartition(".")
    if not dot:
        stem, suffix = name, ""
    if 0 < len(stem) <= 8 and len(suffix) <= 3 and not _NOT_SHORT.search(stem + suffix):
        short = _short(stem, suffix)
        if all(part in (part.lower(), part.upper()) for part in (stem, suffix)):
            return [], short, _LOWER_STEM * stem.islower() | _LOWER_SUFFIX * suffix.islower()
    else:
        stem, suffix = _NOT_SHORT.sub("_", stem), _NOT_SHORT.sub("_", suffix)[:3]
        tails = (f"~{number}" for number in itertools.count(1))
        shorts = (_short(stem[: 8 - len(tail)] + tail, suffix) for tail in tails)
        short = next(itertools.filterfalse(set(taken).__contains__, shorts))
    return _long_slots(name, _checksum(short)), short, 0


@functools.lru_cache(maxsize=1024)
def decode(long_slots: tuple[bytes, ...], slot: bytes) -> str:
    """The name of the entry in `slot`, given the long-name slots before it."""
    if long_slots and long_slots[0][0] & _LAST_PART and long_slots[0][13] == _checksum(slot[:11]):
        text = b"".join(part[1:11] + part[14:26] + part[28:] for part in reversed(long_slots))
        return text.decode("utf-16-le", "replace").partition("\0")[0]
    stem, suffix = slot[:8].decode("cp437").rstrip(" "), slot[8:11].decode("cp437").rstrip(" ")
    if slot[12] & _LOWER_STEM:
        stem = stem.lower()
    if slot[12] & _LOWER_SUFFIX:
        suffix = suffix.lower()
    return f"{stem}.{suffix}" if suffix else stem


def _utf16(name: str) -> bytes:
    return name.encode("utf-16-le", "replace")


def _short(stem: str, suffix: str) -> bytes:
    return f"{stem:8}{suffix:3}".upper().encode()


def _checksum(short: bytes) -> int:
    total = 0
    for byte in short:
        total = ((total >> 1 | total << 7) + byte) & 0xFF
    return total


def _long_slots(name: str, checksum: int) -> list[bytes]:
    text = _utf16(name)
    count = -(-len(text) // _PART)
    text = (text + b"\0\0").ljust(count * _PART, b"\xff")
    slots = []
    for number in range(count, 0, -1):
        part = text[(number - 1) * _PART : number * _PART]
        order = bytes([number | (_LAST_PART if number == count else 0)])
        kind = bytes([LONG_NAME, 0, checksum])
        slots.append(order + part[:10] + kind + part[10:22] + b"\0\0" + part[22:])
    return slots
