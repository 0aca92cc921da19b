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
    # Byte order marks, and the no-break spaces of text pasted from a web page.
    for line in data.replace(b"\xef\xbb\xbf", b"").replace(b"\xc2\xa0", b" ").splitlines():
        if line.strip()[:6].upper() == b"SNAIL_":
            from snail.hardware.keys import add

            add(settings, line)
    return settings
