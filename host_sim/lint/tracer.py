"""Follows an app's calls: how deep they go on a board's stack, and which line drew what."""

import dis
import functools
import inspect
import sys
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any

from host_sim.lint import heap
from host_sim.lint.place import Place, at, is_apps

STACK = 2048
"""Bytes in CircuitPython's stack of Python calls."""

_UNDER_A_HOOK = 440  # bytes of it that the shell's own calls take
_SIZED = (list, tuple, dict, set, str, bytes, bytearray)


@functools.lru_cache(maxsize=4096)
def _cost(code: CodeType) -> int:
    """A call takes five words, one for each variable and pending value, and three for a `try`."""
    if not code.co_filename.startswith(("apps/", "/apps/", "/lib/snail/")):
        return 0
    if code.co_flags & inspect.CO_GENERATOR:  # its state is on the heap
        return 0
    words = 5 + len({*code.co_varnames, *code.co_cellvars, *code.co_freevars})
    words += max(1, code.co_stacksize - 1) + 3 * bool(code.co_exceptiontable)
    # A `for` keeps its iterator there too, in four words where CPython has one.
    loops = [(it.offset, it.argval) for it in dis.get_instructions(code) if it.opname == "FOR_ITER"]
    words += 3 * max((sum(a <= start < b for a, b in loops) for start, _ in loops), default=0)
    return (4 * words + 7) & ~7


class Tracer:
    def __init__(self) -> None:
        self._session: Any = None
        self._top: FrameType | None = None
        self._lengths: dict[CodeType, int] = {}
        self.deepest = 0
        """The most bytes of the stack in use."""
        self.deepest_place = Place()
        self.places: dict[int, Place] = {}
        """For each place in the display list, the line that last drew there."""
        self.scratch = heap.Weight(0, 0)
        """The most that one call has held in its local variables alone."""

    def follow(self, session: Any, hook: Callable[..., Any], *arguments: Any) -> Any:
        if self._top:  # the app has caused one of its own functions to be called
            return hook(*arguments)
        self._session, self._top = session, sys._getframe()
        before = sys.gettrace()
        sys.settrace(self._called)
        try:
            return hook(*arguments)
        finally:
            sys.settrace(before)
            self._top = None

    def _called(self, frame: FrameType, event: str, _: Any) -> Any:
        code, caller = frame.f_code, frame.f_back
        depth, apps_frame = _UNDER_A_HOOK + _cost(code), None
        if depth == _UNDER_A_HOOK:
            return None
        while caller and caller is not self._top:
            depth += _cost(caller.f_code)
            if not apps_frame and is_apps(caller.f_code.co_filename):
                apps_frame = caller
            caller = caller.f_back
        line = at(apps_frame.f_code.co_filename, apps_frame.f_lineno) if apps_frame else None
        if depth > self.deepest and line and self.deepest <= STACK:
            self.deepest, self.deepest_place = depth, line
        if is_apps(code.co_filename):
            frame.f_trace_lines = False
            return (
                self._returned
                if self._session.items is None and code.co_flags & inspect.CO_OPTIMIZED
                else None
            )
        if line and self._session.items is not None:
            self.places[len(self._session.items)] = line
        return None

    def _returned(self, frame: FrameType, event: str, result: Any) -> Any:
        if event == "return":
            values = [*frame.f_locals.values(), result]
            length = sum(len(value) for value in values if type(value) in _SIZED)
            if length > self._lengths.get(frame.f_code, 0):
                self._lengths[frame.f_code] = length * 9 // 8
                scale = heap.Scale(ignored=[id(self._session), id(self._session.shell)])
                scale.add(heap.namespace(frame.f_globals) + heap.namespace(self._session.globals))
                self.scratch = max(self.scratch, scale.add(values))
        return self._returned
