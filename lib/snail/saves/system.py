"""What the rare jobs need from CircuitPython. It is apart from `layout`, which stays in RAM."""

from __future__ import annotations

import gc
import os

import microcontroller
import storage

from snail.saves import layout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import TypeVar

    Item = TypeVar("Item")

SCRATCH = "mend"  # how the names of a repair's temporary folders start


def scratch() -> list[str]:
    """The names that a repair has left in the saves folder."""
    try:
        return [name for name in os.listdir(layout.FOLDER) if name.startswith(SCRATCH)]
    except OSError:
        return []


def mount_point() -> str:
    """Where the drive with the copies is mounted. A Fruit Jam has a drive just for saves."""
    try:
        storage.getmount(layout.FOLDER)
    except OSError:
        return "/"
    return layout.FOLDER


def pc_holds_drive() -> bool:
    mount = mount_point()
    try:
        if storage.getmount(mount).readonly:
            storage.remount(mount, readonly=True)  # changes nothing, but is refused under a PC
    except RuntimeError:
        return True
    return False


def feed_watchdog() -> None:
    watchdog = getattr(microcontroller, "watchdog", None)
    if watchdog is not None and watchdog.mode is not None:
        watchdog.feed()


def collecting(items: Iterable[Item], every: int = 48) -> Iterator[Item]:
    """The items, with a garbage collection now and then, for a loop that keeps something of each.

    What it keeps would otherwise lie all over the heap, and leave no gap for a large buffer.
    """
    for count, item in enumerate(items):
        if count % every == every // 2:
            gc.collect()
        yield item
