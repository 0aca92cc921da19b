"""Records of the files that the tools put on a drive, which tell them from the user's own.

A record is a JSON object that maps each file's path to the digest of its contents.
"""

import functools
import gzip
import hashlib
import json
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path

from host_sim.drive import build, compiler, names

INSTALLED = ".snail.json"
"""Written by `snail install`, and by the simulator in a folder that it fills."""
GZIPPED = ".snail.json.gz"
"""What a small drive has in its place."""
BUILT = "lib/snail/built.json"
"""Written by `snail build`. It is not hidden, so that a copy by hand takes it along."""
PUSHED = ".snail-pushed.json"

LARGEST = 1 << 20
"""The size in bytes past which a record counts as damaged."""

Digests = dict[str, str]


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def digests_of(files: Mapping[str, bytes]) -> Digests:
    return {name: digest(data) for name, data in files.items()}


def encode(digests: Mapping[str, str]) -> bytes:
    return json.dumps(digests, indent=0, separators=(",", ":"), sort_keys=True).encode()


def gzipped(files: Mapping[str, bytes]) -> bytes:
    return gzip.compress(encode(digests_of(files)), mtime=0)


def _gunzipped(data: bytes | None) -> bytes:
    try:
        return zlib.decompressobj(wbits=31).decompress(data or b"", LARGEST + 1)
    except zlib.error:
        return b""


def parse(data: bytes | None) -> Digests:
    """The sound entries of a record. One that is missing or damaged has none."""
    try:
        found = json.loads(data) if data and len(data) <= LARGEST else None
    except (ValueError, RecursionError):
        found = None
    entries = found.items() if isinstance(found, dict) else ()
    return {name: value for name, value in entries if isinstance(value, str) and _may_list(name)}


def _may_list(name: str) -> bool:
    """An update deletes files that a record lists, so it may list only where the tools write."""
    written_there = build.is_firmware(name) or name.startswith("apps/") or name == "settings.toml"
    return written_there and not names.fault_of_path(name)


@functools.cache
def earlier_releases() -> list[Digests]:
    """The files of the releases whose `snail build` wrote no record."""
    folder = Path(__file__).with_name("releases")
    return [parse(path.read_bytes()) for path in sorted(folder.glob("*.json"))]


class Shipped:
    """Knows the files that Snailbox may have put on one drive."""

    def __init__(self, read: Callable[[str], bytes | None]) -> None:
        """`read` gives a file of the drive, or None."""
        self.installed = parse(read(INSTALLED)) | parse(_gunzipped(read(GZIPPED)))
        self._records = [self.installed, parse(read(BUILT)), *earlier_releases()]

    def names(self) -> set[str]:
        return {name for record in self._records for name in record}

    def includes(self, name: str, data: bytes | None) -> bool:
        """Whether this is a file exactly as some release shipped it, and so holds nobody's work."""
        if data is None:
            return False
        if name == BUILT or digest(data) in (record.get(name) for record in self._records):
            return True
        if not name.endswith(".mpy"):
            return build.firmware().get(name) == data
        source_name = name.removesuffix(".mpy") + ".py"
        source, bundled = build.firmware().get(source_name), compiler.bundled()
        return bool(source is not None and bundled and bundled.compile(source_name, source) == data)

    def was_deleted(self, name: str, data: bytes | None) -> bool:
        """Whether a file was installed, and the user has since deleted it."""
        return data is None and name in self.installed
