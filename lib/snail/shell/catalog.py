"""Finds the apps on the drive, and reads their names and icons without running them."""

from __future__ import annotations

from snail.shell import drive

TYPE_CHECKING = False
if TYPE_CHECKING:
    Entry = tuple[str, str, str]
    """An app's name, its icon, and its file's name."""

BOM = b"\xef\xbb\xbf"


def stem(file: str) -> str:
    return file[: file.lower().rfind(".py")]


def header(start: bytes) -> dict[bytes, str]:
    """The `# key: value` comments before the first line of code, with keys in lower case."""
    found: dict[bytes, str] = {}
    for line in (start[3:] if start.startswith(BOM) else start).splitlines():
        line = line.strip()
        if line:
            if line[0] != 35:
                break
            key, _, value = line.partition(b":")
            try:
                found.setdefault(key.strip(b"# \t").lower(), value.strip().decode())
            except UnicodeError:
                pass  # opening the app will name its encoding as the cause
    return found


def scan() -> list[Entry]:
    """The apps, by name."""
    found = []
    for file in drive.names("apps"):
        # Notepad adds ".txt" unasked. Such a file is listed, so that opening it can say so.
        if file.lower().endswith((".py", ".py.txt")) and not file.startswith("__"):
            try:
                with open("/apps/" + file, "rb") as source:
                    start = source.read(768)
            except OSError:
                continue
            keys = header(start.partition(b"\nimport")[0])
            name = keys.get(b"name") or stem(file)
            found.append((len(file), file, name, (keys.get(b"icon") or "snail").lower()))
    listed = []
    taken = set()
    for _, file, name, icon in sorted(found):
        # A copy of an app has the same header, and is told apart by its file's name.
        name = stem(file) if name in taken else name
        taken.add(name)
        listed.append((name[:1].isdigit(), name.lower(), (name, icon, file)))  # numbers come last
    return [entry for _, _, entry in sorted(listed)]
