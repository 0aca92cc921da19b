"""The task of `snail.cache`. It holds an app's cache in RAM, and seldom writes it to flash."""

from __future__ import annotations

from binascii import crc32

from micropython import const

from snail.context import Session, Task
from snail.saves import SaveError
from snail.ui import need

_PARTS = const(3)  # blobs, named "APP/^0" and so on
_PART_BYTES = const(1020)  # and up to 3 more, to end on a whole character
_ROOM = const(3040)  # for the keys, the texts and their lengths
_HOUR = const(3_600_000)
_BURST = const(4)  # writes that are made at once, before it is one an hour


def cache(app: Session, key: str, text: str | None) -> str:
    need("cache", key)
    for task in app.tasks:
        if isinstance(task, Cache):
            break
    else:
        task = Cache(app)
        app.tasks.append(task)
    if text is not None:
        if app.items is not None:
            raise RuntimeError("draw() may read the cache, but not write it")
        task.put(key, need("cache", text))
    return task.get(key)


class Cache(Task):
    """On flash it is a checksum, then "LENGTH,LENGTH,", the key and the text of each entry."""

    def __init__(self, app: Session) -> None:
        self._name = app.name + "/^%d"
        self._store = app.shell.saver.store
        self._entries: list[tuple[str, str]] = []
        """Keys and texts, from the first that was written to the last."""
        self._changed = False
        self._not_before = -_BURST * _HOUR
        try:
            stored = "".join([self._store.load(self._name % part) for part in range(_PARTS)])
        except SaveError:
            return
        checksum, rest = stored[:8], stored[8:]
        while rest and (self._entries or checksum == _checksum(rest)):
            key_length, text_length, rest = rest.split(",", 2)
            start = int(key_length)
            end = start + int(text_length)
            self._entries.append((rest[:start], rest[start:end]))
            rest = rest[end:]

    def get(self, key: str) -> str:
        for entry in self._entries:
            if entry[0] == key:
                return entry[1]
        return ""

    def put(self, key: str, text: str) -> None:
        if len(text) > _ROOM or len(_joined([(key, text)]).encode()) > _ROOM:
            print("cache() keeps 3,000 bytes, so this text is dropped")
            text = ""
        if text != self.get(key):
            entries = [entry for entry in self._entries if entry[0] != key]
            entries += [(key, text)] if text else []
            while len(_joined(entries).encode()) > _ROOM:
                entries.pop(0)
            self._entries, self._changed = entries, True

    def turn(self, now: int, ready: bool, asleep: bool) -> int:
        if self._changed and now >= self._not_before:
            self._not_before = max(self._not_before, now - (_BURST - 1) * _HOUR) + _HOUR
            self.close()
        return self._not_before - now if self._changed else _HOUR

    def close(self) -> None:
        if not self._changed:
            return
        self._changed = False
        try:
            text = _joined(self._entries)
            data = (text and _checksum(text) + text).encode()
            for part in range(_PARTS):
                end = _PART_BYTES
                while end < len(data) and data[end] & 0xC0 == 0x80:
                    end += 1
                self._store.save(self._name % part, data[:end].decode())
                data = data[end:]
        except (SaveError, MemoryError):
            pass  # a cache may be dropped


def _joined(entries: list[tuple[str, str]]) -> str:
    return "".join(["%d,%d,%s%s" % (len(key), len(text), key, text) for key, text in entries])


def _checksum(text: str) -> str:
    return "%08x" % crc32(text.encode())
