"""Keeps the heap roomy and quick to allocate from."""

from __future__ import annotations

import gc
import sys

_resident = ["snail.shell.loader"]


def remember() -> None:
    """Note which modules stay when apps close."""
    _resident.extend(sys.modules)


def drop(name: str) -> None:
    del sys.modules[name]
    package, _, child = name.rpartition(".")
    if hasattr(sys.modules.get(package), child):
        delattr(sys.modules[package], child)


def unload() -> None:
    """Drop the modules that were imported for an app."""
    for name in list(sys.modules):
        if name not in _resident:
            drop(name)


def tidy() -> None:
    """Collect garbage now, between frames, then fill the small holes that this leaves.

    CircuitPython looks for room from the first free block on, so with holes all over the live
    objects every large allocation walks past all of them, and a frame takes several times as long.
    Only allocations of a single block, such as pairs, move the place where the search starts.
    """
    gc.collect()
    try:
        open_ground = id(tuple(bytes(1024)))
    except MemoryError:
        return
    for _ in range(48):
        if id((_, _)) > open_ground:
            break
        all(enumerate(range(64)))
