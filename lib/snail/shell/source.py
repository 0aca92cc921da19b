"""Reads an app's file and runs its top level. This module is unloaded once the app has started."""

from __future__ import annotations

import os
import sys
import zlib

from snail.shell import AppError
from snail.shell.drive import BOM

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from snail.context import Session

LARGEST = 24_576
"""Bytes of source. A larger file may not leave the board room to compile it."""
DEFLATED = b"# Deflated to fit this drive. `snail push` puts the source here again.\n\0"
"""On a small drive, a bundled app is its header, then this, and then all its source, deflated."""


def run(app: Session, names: dict[str, Any]) -> dict[str, Any]:
    """Run the file with `names` as its globals, and give its globals."""
    memory = app.shell.memory
    has_folder = bool(app.shell.drive.names("apps/" + app.name))
    try:
        code = compile(read_source(app.file), app.file, "exec")
    except MemoryError:
        if has_folder or "." in app.name or app.name in sys.modules:
            raise  # an import by this name would find something else
        if os.stat("/" + app.file)[6] < LARGEST // 2:
            raise  # its source was not what filled the heap
        code = None
    memory.before_app()
    if has_folder:
        memory.look_in("/apps/" + app.name)
    if code:
        exec(code, names)
    else:
        memory.look_in("apps")  # unlike `compile`, an import does not hold the source in RAM
        names = __import__(app.name).__dict__
    if not callable(names.get("draw")):
        raise AppError("It has no draw(). Add one, or copy the whole file again")
    return names


def read_source(file: str) -> bytes:
    if file.lower().endswith(".txt"):
        raise AppError("Its name ends in .txt. Rename it to end in .py")
    try:
        size = os.stat("/" + file)[6]
    except OSError:
        raise AppError("It is no longer on the drive. Copy it again")
    if size > LARGEST:
        raise AppError("It has %d bytes; the limit is 24,576. Shorten it" % size)
    with open("/" + file, "rb") as opened:
        if opened.read(3) != BOM:
            opened.seek(0)
        source = opened.read(size)
    at = source.find(DEFLATED)
    if at >= 0:
        try:
            source = bytes(zlib.decompress(source[at + len(DEFLATED) :], -15))
        except Exception:  # each kind of Python has its own error for this
            source = b""
        size = len(source)
    if source[:2] in (b"\xff\xfe", b"\xfe\xff") or b"\0" in source[:4].rstrip(b"\0"):
        raise AppError("It is in UTF-16. Save it as UTF-8")
    if not source or source[-1] in (0, 255):
        raise AppError("It is empty or half copied. Copy it again")
    try:
        # In pieces, since the heap may have no room for a second copy of the whole.
        start = 0
        while start < size:
            end = source.find(b"\n", start + 1024) + 1 or size
            source[start:end].decode()
            start = end
    except UnicodeError:
        raise AppError("It is not in UTF-8. Save it as UTF-8")
    return source
