"""Plays a list of events on a real chip, and prints the heap in use. This is board code."""

from __future__ import annotations

import gc
import json
import sys

from snail.shell.loader import read_source

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_ROOMY_POOL = 3000  # bytes


class Probe:
    def __init__(self, make_stage: Callable[..., Any], dice: Any, plan: dict[str, Any]) -> None:
        self._plan = plan
        self._now = self._forced = self._allocated = 0
        sys.modules["random"] = dice
        self._stage = make_stage(*plan["look"], lambda: self._now)
        self._stage.blob = plan["blob"]

    def run(self) -> None:
        stage = self._stage
        _make_room_for_names()
        gc.collect()
        # Leave as much free as the whole shell would.
        ballast = [bytes(1007) for _ in range((_heap("free") - self._plan["free"]) // 1028)]
        bare = _live()
        for module in self._plan["modules"]:
            __import__(module)
        before = _live()
        items = self._play()
        total = _live()
        stage.drop_picture()
        peak = _live()
        items.clear()
        held = _live()
        figures = {"peak": peak - before, "held": held - before, "picture": total - peak}
        figures["modules"] = before - bare
        ballast.clear()
        figures["compile_room"] = _compile_room("apps/" + self._plan["file"])
        figures["forced_collections"] = self._forced
        print("lint>", json.dumps(figures))

    def _play(self) -> list[Any]:
        stage = self._stage
        items: list[Any] = []
        for self._now, event, touched in self._plan["events"]:  # noqa: B020
            stage.touched = set(touched)
            if event == "open":
                app = stage.admit(self._plan["file"])
                stage.start(app)
            elif event == "tick":
                app.tick()
            elif event == "draw":
                items = app.compose()
                stage.screen.draw(items, app.hint)
                stage.screen.changes()
                print("lint> frame")
            else:
                app.key(event)
            # Nothing here collects, so if less is in use than before, the heap ran out.
            allocated, self._allocated = self._allocated, _heap("alloc")
            self._forced += self._allocated < allocated
        return items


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
    source = read_source(file)
    broken = source + b"\n)"
    before = _live()
    try:
        compile(broken, file, "exec")
    except SyntaxError:
        tree = _heap("alloc") - before
    code = compile(source, file, "exec")
    room = len(source) + tree + _live() - before
    del code
    return room
