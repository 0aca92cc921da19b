"""An app's lasting dict. Each entry is a blob of its own, so each is old or new after a cut."""

from __future__ import annotations

import gc
import json

from micropython import const

from snail.saves.layout import LARGEST_BLOB

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    _Dict = dict[str, Any]
else:
    _Dict = dict

LARGEST_TOTAL = 16384  # bytes of keys and JSON
MOST_ENTRIES = 512
LONGEST_KEY = 255  # bytes
_DEEPEST = const(8)  # lists and dicts within each other; CircuitPython's stack is small


class Entries(_Dict):
    """A dict that saves an entry when it is set or deleted.

    A change inside a list or dict that it holds is saved when that entry is next set.
    """

    def __init__(self, stored: Iterable[tuple[str, str]], save: Callable[[str, str], None]) -> None:
        """`stored` has each escaped key and its JSON, and `save` takes the same two."""
        super().__init__()
        self._save = save
        self._made = 0  # about how many bytes have been set since the last collection
        self._sizes: dict[str, int] = {}  # of the saved entries, so not of the defaults
        set_quietly = super().__setitem__
        for name, text in stored:
            try:
                value = json.loads(text)
            except (ValueError, RuntimeError):
                continue  # it is erased, or was spoilt in a backup; the app gets its default
            key = unescape(name)
            set_quietly(key, value)
            self._sizes[key] = _size(key, text)
        self._total = sum(self._sizes.values())

    def add_defaults(self, defaults: dict[str, Any]) -> None:
        """Give values to keys that have none. They are saved only when the app sets them."""
        for key, value in defaults.items():
            text = _checked_json(key, value)
            if key not in self:
                super().__setitem__(key, json.loads(text))

    def __setitem__(self, key: str, value: Any) -> None:
        text = _checked_json(key, value)
        size = _size(key, text)
        growth = size - self._sizes.get(key, 0)
        if growth > 0 and self._total + growth > LARGEST_TOTAL:
            raise ValueError("remember() holds 16 KB, and %r does not fit. Delete entries" % key)
        is_new = key not in self._sizes
        if is_new and len(self._sizes) >= MOST_ENTRIES:
            raise ValueError("remember() holds 512 entries. Delete some, or group them in lists")
        self._save(escape(key), text)
        # The app gets the value as it will after a restart: a copy, with lists for tuples.
        super().__setitem__(key, json.loads(text))
        self._sizes[key] = size
        self._total += growth
        # Entries made among much garbage would lie all over the heap, and leave no large gap.
        if is_new or size > 64:
            self._made += 32 + size
            if self._made > 512:
                self._made = 0
                gc.collect()

    def __delitem__(self, key: str) -> None:
        super().__delitem__(key)
        if key in self._sizes:
            self._save(escape(key), "")
            self._total -= self._sizes.pop(key)

    # The other methods of dict that change it would bypass the two above.

    def pop(self, key: str, *default: Any) -> Any:
        if default and key not in self:
            return default[0]
        value = self[key]
        del self[key]
        return value

    def popitem(self) -> tuple[str, Any]:
        for key in self.keys():
            return key, self.pop(key)
        raise KeyError("popitem(): dictionary is empty")

    def clear(self) -> None:
        for key in list(self.keys()):
            del self[key]

    def setdefault(self, key: str, default: Any = None) -> Any:
        if key not in self:
            self[key] = default
        return self[key]

    def update(self, other: Any = (), **more: Any) -> None:  # type: ignore[override]
        for pairs in other.items() if isinstance(other, dict) else other, more.items():
            for key, value in pairs:
                self[key] = value

    def __ior__(self, other: Any) -> Entries:  # type: ignore[override, misc]
        # CircuitPython never calls this and would save nothing, so the simulator must refuse.
        raise TypeError("|= does not save what remember() holds. Use update()")


def _size(key: str, text: str) -> int:
    return len(key.encode()) + len(text.encode())  # on a board, neither makes a copy


def escape(key: str) -> str:
    """Stored names ignore case and keys do not, so "A" is stored as "^a", and "^" as "^^"."""
    name = key.replace("^", "^^").encode()
    for byte in set(name):
        if 65 <= byte <= 90:  # "A" to "Z"
            name = name.replace(bytes((byte,)), b"^" + bytes((byte,)).lower())
    return name.decode()


def unescape(name: str) -> str:
    if "^" not in name:
        return name
    parts = [part.split("^") for part in name.split("^^")]
    return "^".join(
        [part[0] + "".join([p[:1].upper() + p[1:] for p in part[1:]]) for part in parts]
    )


def _checked_json(key: str, value: Any) -> str:
    if not isinstance(key, str):
        raise TypeError("remember() takes str keys, not %s. Use str(key)" % type(key).__name__)
    if len(key.encode()) > LONGEST_KEY:
        raise ValueError("remember() takes keys of up to 255 bytes, not %d" % len(key.encode()))
    text = _json(key, value, _DEEPEST)
    if len(text.encode()) > LARGEST_BLOB:
        raise _too_large(key)
    return text


def _json(key: str, value: Any, levels: int) -> str:
    """A value's JSON. json.dumps checks less on a board, and spells text longer on a PC."""
    if isinstance(value, (str, list, tuple, dict)) and len(value) > LARGEST_BLOB:
        raise _too_large(key)
    if isinstance(value, str):
        text = value.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
        if text and min(text.encode()) < 32:  # a board keeps each letter of a str that it walks
            text = "".join(["\\u%04x" % ord(c) if c < " " else c for c in text])
        return '"' + text + '"'
    if isinstance(value, float) and value - value != 0:
        raise ValueError("remember() cannot keep %r in %r. Use None" % (value, key))
    if value is None or isinstance(value, (bool, int, float)):
        return json.dumps(value)
    if not isinstance(value, (list, tuple, dict)):
        raise TypeError(
            "remember() cannot keep the %s in %r. Use numbers, text, lists and dicts"
            % (type(value).__name__, key)
        )
    if not levels:
        raise ValueError("remember() nests 8 deep at most, and %r is deeper. Flatten it" % key)
    is_dict = isinstance(value, dict)
    text = ""
    for item in value:
        if is_dict and not isinstance(item, str):
            raise TypeError(
                "remember() takes str keys, also in the dicts of %r. Use str(key)" % key
            )
        text += "," + _json(key, item, levels - 1)
        if is_dict:
            text += ":" + _json(key, value[item], levels - 1)
        if len(text) > LARGEST_BLOB:
            raise _too_large(key)
    return ("{%s}" if is_dict else "[%s]") % text[1:]


def _too_large(key: str) -> ValueError:
    return ValueError("remember() holds 1,024 bytes an entry, and %r is over. Split it up" % key)
