"""Picks a few values out of JSON that arrives in pieces, and keeps nothing else of it.

`adafruit_json_stream` would end a list at its first null, and take "12" for a cut-off "125".
"""

from __future__ import annotations

import json

from micropython import const

from snail.net.http import FetchError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

_MOST_KEPT = const(8192)  # bytes of JSON, in all the picked values together
_LONGEST_KEY = const(512)

_SPACE = const(32)
_QUOTE = const(34)
_COMMA = const(44)
_COLON = const(58)
_BACKSLASH = const(92)
_OPENING = 91, 123  # [ {
_CLOSING = 93, 125  # ] }


class Picker:
    """It goes into a list or an object only if a field lies there. Others are only counted through.

    `path` is that of the whole text, followed by a dot, if the text is part of a larger one.
    """

    def __init__(self, fields: Sequence[str], path: str = "") -> None:
        self.values: dict[str, Any] = dict.fromkeys(fields)
        self._wanted = set(fields)
        self._room = _MOST_KEPT
        self._root = path
        self._entered: list[tuple[str, int]] = []
        """The path and a dot of each list or object that we are in, and its index or -1."""
        self._path: str | None = None
        """The path of the value that is being read, or None while a key is."""
        self._text: bytearray | None = None
        """The key or the value so far, or None if it is of no interest."""
        self._depth = 0  # of the brackets that are open in this value
        self._in_string = self._escaped = False

    def feed(self, piece: bytes) -> bool:
        """Take the next bytes. True means that `values` is complete, and no more are needed."""
        in_string, escaped, depth, text = self._in_string, self._escaped, self._depth, self._text
        for byte in piece:
            if in_string:
                in_string = escaped or byte != _QUOTE
                escaped = byte == _BACKSLASH and not escaped
            elif byte <= _SPACE:
                continue
            elif depth:
                if byte == _QUOTE:
                    in_string = True
                elif byte in _OPENING:
                    depth += 1
                elif byte in _CLOSING:
                    depth -= 1
            elif byte in _OPENING:
                if self._enter(byte == _OPENING[0]):
                    text = self._text
                    continue
                depth = 1
            elif not self._entered:
                if byte not in (0xEF, 0xBB, 0xBF):  # a byte order mark
                    raise FetchError("Reply is not JSON")
            elif byte in (_COMMA, _COLON) or byte in _CLOSING:
                self._end_text(byte)
                if not (self._entered and self._wanted):
                    return True
                text = self._text
                continue
            else:
                in_string = byte == _QUOTE
            if text is not None and len(text) <= _MOST_KEPT:
                text.append(byte)
        self._in_string, self._escaped, self._depth = in_string, escaped, depth
        return False

    def _enter(self, is_list: bool) -> bool:
        """Go into the list or object that starts here, unless it is to be kept or passed whole."""
        prefix = self._root
        if self._entered:
            prefix = "%s." % self._path
            if self._text is not None or not self._within(prefix):
                return False
        self._entered.append((prefix, 0 if is_list else -1))
        self._expect(prefix + "0" if is_list else None)
        return True

    def _within(self, prefix: str) -> list[str]:
        return [field for field in self._wanted if field.startswith(prefix)]

    def _expect(self, path: str | None) -> None:
        self._path = path
        self._text = bytearray() if path is None or path in self._wanted else None

    def _end_text(self, punctuation: int) -> None:
        prefix, index = self._entered[-1]
        path, text = self._path, self._text or bytearray()
        if punctuation == _COLON:
            if path is not None or text[:1] != b'"':
                raise FetchError("Reply is not JSON")
            # No field has a NUL, so a key that is too long to keep matches none.
            self._expect(prefix + (_value_of(text) if len(text) <= _LONGEST_KEY else "\0"))
            return
        if text:
            if path is None:
                raise FetchError("Reply is not JSON")
            self._keep(path, text)
        if punctuation != _COMMA:
            self._entered.pop()
            self._expect("\0")
        elif index < 0:
            self._expect(None)
        else:
            self._entered[-1] = prefix, index + 1
            self._expect(prefix + str(index + 1))

    def _keep(self, path: str, text: bytearray) -> None:
        self._room -= len(text)
        if self._room < 0:
            raise FetchError("Reply too long")
        self.values[path] = _value_of(text)
        self._wanted.discard(path)
        inner = self._within(path + ".")
        if inner and text[0] in _OPENING:
            picker = Picker(inner, path + ".")
            picker.feed(bytes(text))
            for field in inner:
                if field not in picker._wanted:
                    self.values[field] = picker.values[field]
                    self._wanted.discard(field)


def _value_of(text: bytearray) -> Any:
    try:
        return json.loads(str(text, "utf-8"))
    except (ValueError, RuntimeError):
        raise FetchError("Reply is not JSON")
