"""Weighs CPython's objects as a board would hold them: 32-bit words, in blocks of 16 bytes."""

import array
import collections
import gc
import sys
from collections.abc import Collection, Iterable
from types import FunctionType, GeneratorType, MethodType, ModuleType
from typing import Any, NamedTuple

_TABLE_SIZES = (0, 2, 4, 6, 8, 10, 12, 17, 23, 29, 37, 47, 59, 73, 97, 127, 167, 223, 293, 389)
_TABLE_SIZES_ON = (521, 691, 919, 1223, 1627, 2161, 3229, 4831, 7243, 10861, 16273, 24407)
_EMPTY_LIST = sys.getsizeof([])
_WEIGHTLESS = {bool, float, type(None)}  # these fit in the word that refers to them


class Weight(NamedTuple):
    total: int
    largest: int
    """The largest single allocation."""


def blocks(size: int) -> int:
    return (size + 15) & ~15


def _slots(count: int) -> int:
    """A hash table grows only when it is full, to the next of some fixed sizes."""
    return next((size for size in _TABLE_SIZES + _TABLE_SIZES_ON if size >= count), count)


def _capacity(items: list[Any]) -> int:
    """A list that was appended to has doubled its room. CPython's own slack tells which were."""
    if (sys.getsizeof(items) - _EMPTY_LIST) // 8 <= len(items) + 1:
        return max(4, len(items))
    return max(4, 1 << (len(items) - 1).bit_length())


def _is_from_the_board(kind: type) -> bool:
    module = sys.modules.get(kind.__module__)
    return getattr(module, kind.__name__, None) is not kind and kind.__module__ != "builtins"


class Scale:
    """Weighs each object once, however many refer to it."""

    def __init__(self, constants: Collection[object] = (), ignored: Iterable[int] = ()) -> None:
        """`constants` are strings that are counted with the code; `ignored` are objects' ids."""
        self._constants = constants
        self.seen = set(ignored)
        self.strings: set[str | bytes] = set()
        """Those that have been weighed."""

    def add(self, roots: Iterable[Any]) -> Weight:
        """The weight of all that `roots` lead to and that was not weighed before."""
        total = largest = 0
        seen, waiting = self.seen, list(roots)
        while waiting:
            it = waiting.pop()
            kind = type(it)
            if kind in _WEIGHTLESS or kind is int and -0x40000000 <= it < 0x40000000:
                continue
            if id(it) not in seen:
                seen.add(id(it))
                head, body = self._parts(it, waiting)
                total += head + blocks(body)
                if body > largest:
                    largest = body
        return Weight(total, blocks(largest))

    def _parts(self, it: Any, waiting: list[Any]) -> tuple[int, int]:
        """The bytes of an object's head and of its body. What it refers to joins `waiting`."""
        if isinstance(it, tuple):
            waiting += it
            return 0, 8 + 4 * len(it) if it else 0
        if isinstance(it, str | bytes):
            if len(it) < 2 and isinstance(it, str) or it in self._constants:
                return 0, 0
            self.strings.add(it)
            return 16, len(it.encode(errors="replace") if isinstance(it, str) else it) + 1
        if isinstance(it, int):
            return 16, (it.bit_length() + 15) // 16 * 2
        if isinstance(it, list):
            waiting += it
            return 16, 4 * _capacity(it)
        if isinstance(it, dict):
            waiting += it
            waiting += it.values()
            return 16, 8 * _slots(len(it))
        if isinstance(it, set | frozenset):
            waiting += it
            return 16, 4 * _slots(len(it))
        if isinstance(it, collections.deque):
            waiting += it
            return 32, 4 * (1 + (it.maxlen or len(it)))
        if isinstance(it, bytearray | array.array):
            return 16, len(it) * min(4, getattr(it, "itemsize", 1))
        if isinstance(it, FunctionType):
            if not it.__code__.co_filename.startswith(("apps/", "/apps/", "/lib/")):
                return 0, 0
            cells = it.__closure__ or ()
            waiting += [*(it.__defaults__ or ()), *gc.get_referents(*cells)]
            return 32 * bool(cells) + 16 * len(cells), 16 + 4 * len(it.__defaults__ or ())
        if isinstance(it, MethodType):
            waiting.append(it.__self__)
        elif isinstance(it, property):
            waiting += it.fget, it.fset
        elif isinstance(it, GeneratorType):
            waiting += it.gi_frame.f_locals.values() if it.gi_frame else ()
            return 32, 4 * (it.gi_code.co_nlocals + it.gi_code.co_stacksize)
        elif isinstance(it, ModuleType):
            return 0, 0
        elif _is_from_the_board(it if isinstance(it, type) else type(it)):
            fields = namespace(getattr(it, "__dict__", {}))
            waiting += fields
            return 96 if isinstance(it, type) else 16, 8 * _slots(len(fields))
        elif not isinstance(it, range | memoryview):
            return 0, 0
        return 16, 0

    def add_module(self, names: dict[str, Any]) -> Weight:
        values = namespace(names)
        table = blocks(8 * _slots(len(values) + 2))
        self.seen.add(id(names))
        total, largest = self.add(values)
        return Weight(total + 32 + table, max(largest, table))


def namespace(names: Any) -> list[Any]:
    """The values of a namespace, less those that only CPython puts there."""
    return [it for name, it in names.items() if name[:2] != "__" or isinstance(it, FunctionType)]
