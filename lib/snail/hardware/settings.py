"""Reads the SNAIL_ keys of settings.toml.

`os.getenv` would read the whole file for each key, and silently miss one in lower case or behind a
byte order mark.
"""

from __future__ import annotations

from snail.hardware import HardwareError


def read() -> dict[str, str]:
    try:
        with open("/settings.toml", "rb") as file:
            return parse(file.read())
    except OSError:
        return {}


def parse(data: bytes) -> dict[str, str]:
    """Keys come back in upper case, values without their quotes."""
    if b"\0" in data:
        raise HardwareError("settings.toml is UTF-16 or damaged. Save it as UTF-8")
    settings: dict[str, str] = {}
    for line in (data[3:] if data.startswith(b"\xef\xbb\xbf") else data).splitlines():
        line = line.strip()
        if line[:6].upper() != b"SNAIL_":
            continue
        try:
            key, equals, value = line.decode().partition("=")
        except UnicodeError:
            raise HardwareError("settings.toml is not UTF-8. Save it as UTF-8")
        key, value = key.strip().upper(), value.strip()
        closing = {'"': '"', "'": "'", "\u201c": "\u201d", "\u2018": "\u2019"}.get(value[:1])
        if not equals or closing and closing not in value[1:]:
            raise HardwareError('settings.toml: write %s as KEY = "value"' % line.decode())
        value = (value[1:].split(closing)[0] if closing else value.split("#")[0]).strip()
        if settings.setdefault(key, value) != value:
            raise HardwareError("settings.toml sets %s twice. Remove one" % key)
    return settings
