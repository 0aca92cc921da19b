"""Finds the apps on the drive, and reads their names and icons without running them.

This module is unloaded once the launcher has its list.
"""

from __future__ import annotations

from micropython import const

from snail.shell import drive
from snail.ui.names import listing

TYPE_CHECKING = False
if TYPE_CHECKING:
    Entry = tuple[str, str, str]
    """An app's name as a row's label, its icon, and its file's name."""

_HEADER_BYTES = const(768)


def header(start: bytes) -> dict[bytes, str]:
    """The `# key: value` comments before the first line of code, with keys in lower case."""
    found: dict[bytes, str] = {}
    for line in (start[3:] if start.startswith(drive.BOM) else start).splitlines():
        line = line.strip()
        if line:
            if not line.startswith(b"#"):
                break
            key, _, value = line.partition(b":")
            try:
                found.setdefault(key.strip(b"# \t").lower(), value.strip().decode())
            except UnicodeError:
                pass  # opening the app will name its encoding as the cause
    return found


def scan() -> list[Entry]:
    """The apps, in the order of their names."""
    entries = []
    taken = set()
    # A copy of an app has the same header and a longer file name, which then serves as its name.
    for _, file in sorted([(len(file), file) for file in drive.names("apps")]):
        # Notepad adds ".txt" unasked. Such a file is listed, so that opening it can say so.
        if file.lower().endswith((".py", ".py.txt")) and not file.startswith("__"):
            try:
                with open("/apps/" + file, "rb") as source:
                    keys = header(source.read(_HEADER_BYTES).partition(b"\nimport")[0])
            except OSError:
                continue
            name = keys.get(b"name")
            if not name or name in taken:
                name = drive.stem(file)
            taken.add(name)
            entries.append((name, (keys.get(b"icon") or "snail").lower(), file))
    listed = [(label,) + entries[at][1:] for label, at in listing([entry[0] for entry in entries])]
    numbers = [entry for entry in listed if "0" <= entry[0] < ":"]
    return [entry for entry in listed if not "0" <= entry[0] < ":"] + numbers
