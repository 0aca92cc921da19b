"""Plays a key script on a real chip, and prints the heap in use. This is board code."""

from __future__ import annotations

import gc
import json
import sys

from snail.shell.source import read_source

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_ROOMY_POOL = 3000  # bytes


def caches(modules: dict[str, Any]) -> list[Any]:
    """The drawing code's caches: those of its tables that are empty before an app has drawn."""
    return [
        value
        for name, module in modules.items()
        if name.startswith("snail.ui.")
        for value in module.__dict__.values()
        if isinstance(value, (dict, list, set)) and not value  # noqa: UP038
    ]


class Probe:
    def __init__(self, make_device: Callable[..., Any], plan: dict[str, Any]) -> None:
        self._plan = plan
        self.now = self._frames = self._forced = self._allocated = self._bare = self._before = 0
        self._ballast: list[bytes] = []
        self._items: list[Any] = []
        self._caches: list[Any] = []
        self._device = make_device(self, plan["look"], plan["file"], plan["saves"])

    def read_clock(self) -> int:
        return self.now

    def run(self) -> None:
        device = self._device
        _make_room_for_names()
        device.boot(self._observe)
        for action, ms in self._plan["steps"]:
            if not device.ended:
                device.perform(action, ms)
        shell = device.shell
        shell.watchdog.disarm()
        if not shell.app:
            return  # it has failed, and the console says why
        total = _live()
        for name in list(device.surface.__dict__) if device.surface else ():
            setattr(device.surface, name, None)
        for cache in self._caches:
            cache.clear()
        shell.screen.reset(self._plan["look"]["large"])
        peak = _live()
        self._items.clear()
        held = _live()
        before = self._before
        figures = {"peak": peak - before, "held": held - before, "picture": total - peak}
        figures["modules"] = before - self._bare
        self._ballast.clear()
        device.surface = None
        shell.discard()
        figures["compile_room"] = _compile_room("apps/" + self._plan["file"])
        figures["forced_collections"] = self._forced
        print("lint>", json.dumps(figures))

    def _observe(self, shell: Any, event: str, detail: str) -> None:
        if event == "fault":
            self._device.ended = True
        elif event == "open" and shell.app:
            self._before_start(shell.app)
        elif event == "frame" and shell.app:
            print("lint> frame")
            self._frames += 1
            self._device.ended = self._frames >= self._plan["frames"]
            # Nothing collects during play, so if less is in use than before, the heap ran out.
            allocated, self._allocated = self._allocated, _heap("alloc")
            self._forced += self._allocated < allocated

    def _before_start(self, app: Any) -> None:
        compose = app.compose

        def keep_items() -> object:
            self._items = compose()
            return self._items

        app.compose = keep_items
        memory = app.shell.memory
        memory.before_app()  # now, so that what it keeps is not charged to the app
        memory.before_app = gc.collect
        # Leave as much free as a board with a real panel and real saves would.
        self._ballast = [bytes(1007) for _ in range((_heap("free") - self._plan["free"]) // 1028)]
        self._bare = _live()
        for module in self._plan["modules"]:
            __import__(module)
        self._caches = caches(sys.modules)
        self._before = _live()


def _heap(which: str) -> int:
    size: int = getattr(gc, "mem_" + which)()
    return size


def _live() -> int:
    gc.collect()
    return _heap("alloc")


def _make_room_for_names() -> None:
    """The index of names doubles when it is full. That step is not the app's, so take it now."""
    for batch in range(100):
        before = _heap("alloc")
        for number in range(16):
            hasattr(gc, f"_{batch}_{number}")
        if _heap("alloc") - before > _ROOMY_POOL:
            return


def _compile_room(file: str) -> int:
    """A syntax error at the very end leaves the whole parse tree on the heap, to be counted."""
    broken = read_source(file) + b"\n)"
    before = _live()
    try:
        compile(broken, file, "exec")
    except SyntaxError:
        tree = _heap("alloc") - before
    code = compile(broken[:-2], file, "exec")
    room = len(broken) + tree + _live() - before
    del code
    return room
