"""Keeps the heap roomy and quick to allocate from."""

from __future__ import annotations

import gc
import sys

import snail

_resident = ["snail.shell.loader"]
_anchors: list[list[None]] = []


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

    Each huge list opens an area or lies at the edge of one, and what is left of it keeps that area
    from being given back. That must be over one block long, or the area counts as empty.
    """
    try:
        for _ in range(3):
            _anchors.append([None] * 10_000)
    except MemoryError:
        pass
    for anchor in _anchors:
        anchor.clear()
        anchor += [None] * 8


def tidy() -> None:
    """Collect garbage now, between frames, then fill the first small holes that this leaves.

    CircuitPython looks for room from the first free block on, so with holes among the firmware's
    own objects every large allocation walks past them all, and a frame takes a fifth longer. Only
    allocations of a single block, such as these pairs, move the place where the search starts.
    """
    gc.collect()
    if snail.compact:  # large panels are slow anyway, and need the holes to keep small things in
        all(enumerate(range(1300)))


def settle() -> None:
    """On a large panel, collect before making what will last, so that it lies close together.

    Made among garbage, it would leave no gaps large enough for the bands of a frame.
    """
    if not snail.compact:
        gc.collect()
