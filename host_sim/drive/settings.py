"""Writes and edits settings.toml."""

import re
from collections.abc import Mapping

from snail.hardware import HardwareError
from snail.hardware.settings import key_of, parse

_BOM = b"\xef\xbb\xbf"
_BEFORE_THE_COMMENT = re.compile(
    rb"""[^=#\r\n]* (= [ \t]* ("[^"\r\n]*" | '[^'\r\n]*')?)? [^#\r\n]*""", re.VERBOSE
)
_CIRCUITPYTHONS_VALUE = rb'"(\\.|[^"\\])*"\s*(#.*)?|\w.*'


def starter(panel: str) -> bytes:
    """The settings.toml of a new drive.

    The default, `oled`, is left unset, so that the same drive serves every board with a profile.
    """
    panel = panel.lower()
    return (
        "# `snail panels` lists the names, such as oled, oled-i2c, sh1106, eink29 and eink42.\n"
        "# Unset, it is the board's own display, or else oled.\n"
        f'{"# " if panel == "oled" else ""}SNAIL_PANEL = "{panel}"\n\n'
        "# To move a wire, or to start in an app:\n"
        '# SNAIL_PIN_OK = "GP6"\n'
        '# SNAIL_START = "billy"\n\n'
        "# For Weather and other apps that fetch, on a board with Wi-Fi:\n"
        '# CIRCUITPY_WIFI_SSID = "my network"\n'
        '# CIRCUITPY_WIFI_PASSWORD = "my password"\n'
    ).encode()


def read(data: bytes) -> dict[str, str]:
    """The keys as the firmware sees them; none if it would refuse the file, as it then says."""
    try:
        return parse(data)
    except HardwareError:
        return {}


def unreadable_wifi_keys(data: bytes) -> list[str]:
    """Those whose lines CircuitPython, which is stricter than the firmware, misses or misreads."""
    return [
        key.decode()
        for key in (b"CIRCUITPY_WIFI_SSID", b"CIRCUITPY_WIFI_PASSWORD")
        for line in data.splitlines()
        if key in line.partition(b"#")[0].upper().replace(b"-", b"_")
        and not re.fullmatch(rb"\s*%s\s*=\s*(%s)" % (key, _CIRCUITPYTHONS_VALUE), line)
    ]


def changed(data: bytes, keys: Mapping[str, str]) -> bytes:
    """`data` with these keys set, and every other byte as it was, comments included.

    This edits lines and does not parse TOML, so that it copes with all that the firmware does.
    """
    bom, data = (_BOM, data[3:]) if data.startswith(_BOM) else (b"", data)
    newline = b"\r\n" if b"\r\n" in data else b"\n"
    lines = data.splitlines(keepends=True)
    for key, value in keys.items():
        setting = f'{key} = "{value}"'.encode(errors="replace")
        places = [at for at, line in enumerate(lines) if _key(line) == _key(setting)]
        for at in places:
            lines[at] = setting + _comment_and_ending(lines[at])
        if not places:  # at the top, since keys under a [table] belong to it
            lines.insert(0, setting + newline)
    return bom + b"".join(lines)


def _key(line: bytes) -> str:
    """The key that a line sets: as the firmware reads it, if it is one of the firmware's."""
    return key_of(line) or line.partition(b"=")[0].strip().upper().decode(errors="replace")


def _comment_and_ending(line: bytes) -> bytes:
    setting = _BEFORE_THE_COMMENT.match(line)
    return line[len(setting[0].rstrip()) :] if setting else b""
