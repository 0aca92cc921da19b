"""Reads the SNAIL_ keys of settings.toml, however they were typed or saved.

`os.getenv` would read the whole file for each key, and silently miss one in lower case or behind a
byte order mark. This module needs no board, so the tools on the PC read settings with it too.
"""

from __future__ import annotations

import os

from micropython import const

from snail.hardware import HardwareError

MISNAMED = ("settings.toml.txt", "settings.toml.toml", "settings.txt", "setting.toml")
"""What editors and people call the file by mistake."""

_MOST_BYTES = const(32768)
_QUOTES = ('"', '"'), ("'", "'"), ("\u201c", "\u201d"), ("\u2018", "\u2019")


def read(warnings: list[str]) -> dict[str, str]:
    """The keys on this board's drive. A misnamed file counts if settings.toml sets nothing."""
    keys = _read_file("settings.toml", warnings)
    for name in os.listdir("/"):
        if name.lower() in MISNAMED:
            if keys:
                warnings.append("%s is ignored. Move its lines into settings.toml." % name)
            else:
                keys = _read_file(name, warnings)
                warnings.append("Rename %s to settings.toml." % name)
    return keys


def _read_file(name: str, warnings: list[str]) -> dict[str, str]:
    try:
        with open("/" + name, "rb") as file:
            return parse(file.read(min(os.stat("/" + name)[6], _MOST_BYTES + 1)), warnings)
    except OSError:
        return {}


def parse(data: bytes, warnings: list[str] | None = None) -> dict[str, str]:
    """Keys come back in upper case, and values without their quotes.

    A line that cannot be used is added to `warnings`. If it is about the panel or a pin it raises
    HardwareError instead, because a wrong guess there would leave no screen to show a warning on.
    """
    if len(data) > _MOST_BYTES:
        raise HardwareError("settings.toml is over 32 KB. Remove what is not a setting")
    if b"\0" in data:
        raise HardwareError("settings.toml is UTF-16 or damaged. Save it as UTF-8")
    keys: dict[str, str] = {}
    for line in data.splitlines():
        key = key_of(line)
        problem = ""
        if key.startswith("SNAIL_"):
            problem = _add(keys, key, line)
            if problem and key.startswith(("SNAIL_PANEL", "SNAIL_PIN_")):
                raise HardwareError("settings.toml: " + problem)
        elif key == "PANEL" or key.startswith("PIN_") or "SNAIL" in key:
            problem = "%s is ignored. A key must start with SNAIL_" % key[:40]
        if problem and warnings is not None:
            warnings.append("settings.toml: %s." % problem)
    return keys


def key_of(line: bytes) -> str:
    """The key that a line sets, or "". `export "snail-panel" = 1` sets SNAIL_PANEL."""
    key = _tidy(line).split(b"#")[0].split(b"=")[0].split(b":")[0].upper()
    if not (b"SNAIL" in key or b"PANEL" in key or b"PIN" in key):
        return ""
    # Whatever is not a letter or a digit separates words: quotes, dashes, dots and spaces.
    words = "".join([chr(c) if 48 <= c <= 57 or 65 <= c <= 90 else " " for c in key]).split()
    # Other formats write comments so. And a malformed line of CircuitPython's may hold a password.
    if key.startswith((b";", b"//")) or "CIRCUITPY" in words[:2]:
        return ""
    return "_".join(words[1:] if words[0] in ("EXPORT", "SET") else words)


def _tidy(line: bytes) -> bytes:
    """Drop byte order marks, and the no-break spaces of text pasted from a web page."""
    return line.replace(b"\xef\xbb\xbf", b"").replace(b"\xc2\xa0", b" ").strip()


def _add(keys: dict[str, str], key: str, line: bytes) -> str:
    """Add a line's value to `keys`, or say why not. Its comment may be in any encoding."""
    before, equals, rest = _tidy(line).partition(b"=")
    rest = rest.strip()
    value, closed = rest.split(b"#")[0], equals
    for opening, closing in _QUOTES:
        if rest.startswith(opening.encode()):
            value, closed, _ = rest[len(opening.encode()) :].partition(closing.encode())
            break
    if not closed or b"#" in before or b":" in before:
        return '%s cannot be read. Write it as KEY = "value"' % key[:40]
    try:
        text = value.strip().decode()
    except UnicodeError:
        return "%s is not UTF-8. Save the file as UTF-8" % key[:40]
    if keys.setdefault(key, text).lower() != text.lower():
        return "%s is set twice. Remove one" % key[:40]
    return ""
