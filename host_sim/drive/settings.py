"""Writes and edits settings.toml."""

import re
from collections.abc import Mapping

from host_sim.devices.catalog import HANDHELDS
from snail.hardware import HardwareError
from snail.hardware.settings import parse

_BOM = b"\xef\xbb\xbf"
_BLANKS = rb"(?:[ \t]|\xc2\xa0|\xef\xbb\xbf)*"
_VALUE = rb"""(?:"[^"\r\n]*"|'[^'\r\n]*'|[^#\r\n]*[^#\s]|)"""


def starter(panel: str) -> bytes:
    """The settings.toml of a new drive.

    The default, `oled`, is left unset, so that the same drive serves every board with a profile.
    """
    panel = panel.lower()
    return (
        f"# One of {', '.join(HANDHELDS)}.\n"
        "# Unset, it is the board's own display, or else oled.\n"
        f'{"# " if panel == "oled" else ""}SNAIL_PANEL = "{panel}"\n\n'
        "# To move a wire, or to start in an app:\n"
        '# SNAIL_PIN_OK = "GP6"\n'
        '# SNAIL_START = "billy"\n'
    ).encode()


def read(data: bytes) -> dict[str, str]:
    """The keys as the firmware sees them; none if it would refuse the file, as it then says."""
    try:
        return parse(data)
    except HardwareError:
        return {}


def changed(data: bytes, keys: Mapping[str, str]) -> bytes:
    """`data` with these keys set, and every other byte as it was, comments included.

    This edits lines and does not parse TOML, so that it copes with all that the firmware does.
    """
    bom, data = (_BOM, data[3:]) if data.startswith(_BOM) else (b"", data)
    newline = b"\r\n" if b"\r\n" in data else b"\n"
    for key, value in keys.items():
        line = f'{key} = "{value}"'.encode(errors="replace")
        data, found = _setting(key).subn(line.replace(b"\\", b"\\\\"), data)
        if not found:  # at the top, since keys under a [table] belong to it
            data = line + newline + data
    return bom + data


def _setting(key: str) -> re.Pattern[bytes]:
    """Matches from the start of a key's line to the end of its value, however it is spelled."""
    name = key.encode().replace(b"_", b"[-_]")
    parts = rb"(?<![^\r\n])", rb"(?:export[ \t]+)?[\"']?%s[\"']?" % name, b"="
    return re.compile(_BLANKS.join(parts) + rb"(?:%s(?!#)%s)?" % (_BLANKS, _VALUE), re.IGNORECASE)
