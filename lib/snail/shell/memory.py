"""Owns the heap and the loaded modules: an app gets room, and leaves nothing behind."""

from __future__ import annotations

import builtins
import gc
import sys

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LARGEST_AREA = const(200_000)
# Names that are learnt in play stay for good, all over the heap. So room for the largest app's
# source, in one piece, is left outside it. CircuitPython takes that room when it has no other.
_LEFT_UNGROWN = const(28_000)
_UNUSABLE = const(5000)  # in holes too small for a frame's garbage, and as a margin
_FEWEST_TICKS = const(4)  # between two checks of the heap
_MOST_TICKS = const(64)

_anchor: list[None] = []


class Memory:
    """The modules that are loaded when this is made stay. Any others go when an app closes."""

    def __init__(self) -> None:
        self._resident = sys.modules.copy()
        self._path = list(sys.path)
        self._originals: list[tuple[Any, dict[str, Any]]] = []
        """While an app is open: each module and class of the firmware, and its attributes."""
        self.next_check = 0
        """The tick at which to call `check_heap`."""
        self._collected_at = self._room = 0
        """The tick of the last collection in play, and the room for garbage that it left."""

    def before_app(self) -> None:
        """Note all that an app could overwrite. Call this once its file has been compiled."""
        for name, module in self._resident.items():
            if name.startswith(("snail", "adafruit")):
                self._originals.append((module, module.__dict__.copy()))
                for value in module.__dict__.values():
                    if isinstance(value, type) and getattr(value, "__module__", "") == name:
                        self._originals.append((value, value.__dict__.copy()))

    def repair(self) -> None:
        """Put back what the app has overwritten or deleted, so that the firmware can draw."""
        if self._originals:
            _repair_builtins()
        for owner, attributes in self._originals:
            current = owner.__dict__
            for name in attributes:
                if name not in current or current[name] is not attributes[name]:
                    setattr(owner, name, attributes[name])
        sys.modules.update(self._resident)
        if sys.path != self._path:
            sys.path[:] = self._path

    def after_app(self) -> None:
        """Leave the modules as they were before the app, and free all that it used."""
        self.repair()
        gc.enable()
        while self._originals:
            owner, attributes = self._originals.pop()
            if len(owner.__dict__) > len(attributes):
                for name in list(owner.__dict__):
                    if name not in attributes:
                        delattr(owner, name)
        self.tidy()

    def unload(self, name: str) -> None:
        """Free a module that the open app has finished with."""
        unload(name)

    def tidy(self) -> None:
        """Unload the modules that do not stay, and collect the garbage."""
        for name in list(sys.modules):
            if name not in self._resident:
                unload(name)
        gc.collect()
        self.next_check = self._room = 0

    def check_heap(self, tick: int) -> None:
        """Between two frames of a game, collect the garbage if the heap is soon to run out.

        A collection in the middle of a frame would make that frame late. Asking what is free takes
        some milliseconds, so the garbage of the last ticks decides when to ask again.
        """
        used = self._room - _room_for_garbage()
        ticks = tick - self._collected_at
        if not self._room or used < 0:  # the pace of the garbage is not known
            ticks = used = 0
        if not ticks or 2 * used > self._room:
            gc.collect()
            self._collected_at, self._room = tick, _room_for_garbage()
        wait = _FEWEST_TICKS
        if self._room <= 0:  # collecting early would only mean collecting more often
            wait = _MOST_TICKS
        elif ticks:
            full_at = self._collected_at + ticks * self._room // (used + 1)
            wait = max(wait, min((full_at - tick) * 7 // 8, _MOST_TICKS))
        self.next_check = tick + wait


def unload(name: str) -> None:
    """Forget a module, so that the next collection frees it."""
    module = sys.modules.pop(name, None)
    package, _, child = name.rpartition(".")
    if module and getattr(sys.modules.get(package), child, None) is module:
        delattr(sys.modules[package], child)


def grow_heap() -> None:
    """Grow the heap to nearly its full size, in one piece.

    CircuitPython adds an area to its heap only when a collection has not freed enough, so a heap
    that is nearly full is collected in every frame. One huge list makes it add a large area. It
    gives back an area that is empty, so the list is shrunk, in place, and kept.
    """
    global _anchor
    for size in range(min(_LARGEST_AREA, _free() - _LEFT_UNGROWN), 0, -16_000):
        try:
            _anchor = [None] * (size // 4)
        except MemoryError:
            continue
        _anchor.clear()
        _anchor += [None] * 8  # an area that uses only its first block counts as empty
        return


def _room_for_garbage() -> int:
    return _free() - _LEFT_UNGROWN - _UNUSABLE


def _free() -> int:
    return gc.mem_free()  # type: ignore[attr-defined, no-any-return]


def _repair_builtins() -> None:
    """Undo assignments such as `builtins.len = 1`.

    CircuitPython keeps those in a hidden table. A bare name is looked up there first, while an
    attribute of `builtins` is always the original, and so the two differ.
    """
    try:
        names = builtins.list(builtins.__dict__)
        values = builtins.eval(",".join(names), {})
    except builtins.MemoryError:
        return  # this runs again when the app has been freed
    for name, value in builtins.zip(names, values):
        if value is not builtins.getattr(builtins, name):
            builtins.delattr(builtins, name)
