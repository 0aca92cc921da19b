"""Keeps compiled files between commands, in the user's cache folder. It is safe to delete."""

import contextlib
import hashlib
import os
import shutil
from collections.abc import Callable
from pathlib import Path

import platformdirs

MOST_FILES = 1000
"""About ten releases, or 3 MB. Past this, the files that were used longest ago are deleted."""

_CHECKSUM_BYTES = 32


def folder() -> Path:
    return platformdirs.user_cache_path("snailbox", appauthor=False) / "mpy"


def remembered(key: bytes, make: Callable[[], bytes]) -> bytes:
    """What `make` returned for this key before, or returns now. A damaged entry is made again."""
    path = folder() / hashlib.sha256(key).hexdigest()
    with contextlib.suppress(OSError):
        entry = path.read_bytes()
        checksum, data = entry[:_CHECKSUM_BYTES], entry[_CHECKSUM_BYTES:]
        if checksum == hashlib.sha256(data).digest():
            os.utime(path)
            return data
    data = make()
    with contextlib.suppress(OSError):  # a cache that cannot be written only costs time
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(hashlib.sha256(data).digest() + data)
        _prune()
    return data


def _prune() -> None:
    # Release 1.0.0 kept its own cache here, and never pruned it.
    shutil.rmtree(folder().with_name("stripped"), ignore_errors=True)
    paths = list(folder().iterdir())
    if len(paths) > MOST_FILES:
        paths.sort(key=lambda path: path.stat().st_mtime_ns, reverse=True)
        for path in paths[MOST_FILES * 3 // 4 :]:
            path.unlink(missing_ok=True)
