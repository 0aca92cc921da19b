"""Reads one line of settings.toml. A drive with no settings never compiles this."""

from __future__ import annotations

from snail.hardware import HardwareError

_QUOTES = ('"', '"'), ("'", "'"), ("\u201c", "\u201d"), ("\u2018", "\u2019")


def add(settings: dict[str, str], line: bytes) -> None:
    """Only key and value are decoded, so a comment may be in any encoding."""
    key, equals, rest = line.partition(b"=")
    rest = rest.strip()
    value, closed = rest.split(b"#")[0], equals
    for opening, closing in _QUOTES:
        if rest.startswith(opening.encode()):
            value, closed, _ = rest[len(opening.encode()) :].partition(closing.encode())
            break
    try:
        if not closed:
            raise HardwareError('settings.toml: write %s as KEY = "value"' % line.decode())
        name, text = key.strip().decode().upper(), value.strip().decode()
    except UnicodeError:
        raise HardwareError("settings.toml is not UTF-8. Save it as UTF-8")
    if settings.setdefault(name, text).lower() != text.lower():
        raise HardwareError("settings.toml sets %s twice. Remove one" % name)
