"""Keeps the heap roomy and quick to allocate from."""

from __future__ import annotations

import gc
import sys

_resident = ["snail.shell.loader"]
_anchor: list[None] = []
_open_ground = _batches = 0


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


def claim() -> None:
    """Grow the heap now. It otherwise grows only when full, so collections come ever closer.

    The last list that fits opens a new area, and what is left of it keeps that area from closing.
    """
    global _anchor
    lists = []
    try:
        for _ in range(3):
            _anchor = [None] * 10_000
            lists.append(_anchor)
    except MemoryError:
        pass
    for each in lists:
        each.clear()
    _anchor.extend([None] * 16)  # an area that uses only its first block counts as empty


def tidy() -> None:
    """Collect garbage now, between frames. `pack` should follow."""
    global _open_ground, _batches
    gc.collect()
    try:
        _open_ground, _batches = id((_batches,) * 2048), 24
    except MemoryError:
        _batches = 0


def pack() -> bool:
    """Spend 2 ms filling the holes that a collection left; False if there is no need.

    CircuitPython looks for room from the first free block on, so with holes among the live objects
    every large allocation walks past them all, and a frame takes a fifth longer. Only allocations
    of a single block, such as pairs, move the place where the search starts.
    """
    global _batches
    if _batches and id((_batches, _batches)) < _open_ground:
        _batches -= 1
        return all(enumerate(range(200)))
    _batches = 0
    return False
