"""Tells whether an app may have claimed pins, which only a reload is sure to free.

CircuitPython keeps a pin claimed after its object has gone, and cannot say which pins are claimed.
But every pin comes from `board` or `microcontroller`, so the app's imports tell.
"""

from __future__ import annotations

import os

from snail.shell import drive

_SOURCES_OF_PINS = ("board", "microcontroller")


def may_be_held(app: str) -> bool:
    """Whether the app, or a module in its folder, imports pins or a library that might use some."""
    libraries = [name.split(".")[0] for name in drive.names("lib") if name != "snail"]
    paths = ["apps/%s.py" % app, "apps/" + app]
    while paths:
        path = paths.pop()
        if path.endswith(".mpy"):  # its imports cannot be read
            return True
        if path.endswith(".py"):
            for name in _imported(path):
                if name in _SOURCES_OF_PINS or name in libraries or name.startswith("adafruit_"):
                    return True
        else:
            paths += [path + "/" + name for name in drive.names(path)]
    return False


def _imported(path: str) -> list[str]:
    """The first part of each name on the lines that hold the word "import"."""
    names = []
    try:
        with open("/" + path, "rb") as file:
            source = file.read(os.stat("/" + path)[6])
        at = source.find(b"import")
        while at >= 0:
            end = source.find(b"\n", at)
            end = len(source) if end < 0 else end
            line = source[source.rfind(b"\n", 0, at) + 1 : end].split(b"#")[0].decode()
            for mark in ",;:()\"'":
                line = line.replace(mark, " ")
            if line.split()[:2] != ["from", "snail"]:  # which has a board() of its own
                names += [word.split(".")[0] for word in line.split()]
            at = source.find(b"import", end)
    except (OSError, UnicodeError):
        pass  # then it has not run either
    except MemoryError:
        return list(_SOURCES_OF_PINS)
    return names
