"""Deals with what an app may have left inside CircuitPython's own modules.

CircuitPython cannot say which pins are claimed or whether `random` was seeded, and it keeps no
record of the built-in modules that were imported. So the closed app's own words must tell. A wrong
guess costs only a needless reload, or a needless new seed.
"""

from __future__ import annotations

import os
import random

from snail.shell import drive

_HARDWARE = ("board", "microcontroller", "displayio")
"""Every pin comes from one of the first two. The last can release the firmware's own display."""


def clear_away(app: str) -> bool:
    """Undo what can be undone. Say whether a reload is needed for the rest."""
    words: list[str] = []
    paths = ["apps/%s.py" % app, "apps/" + app]
    while paths:
        path = paths.pop()
        if path.endswith(".mpy"):  # it cannot be read, so it may have done anything
            words += "board", "seed"
        elif path.endswith(".py"):
            words += _telling_words(path)
        else:
            paths += [path + "/" + name for name in drive.names(path)]
    if "seed" in words:  # or the next game would deal the same cards every time
        random.seed(int.from_bytes(os.urandom(3), "little"))
    libraries = [name.split(".")[0] for name in drive.names("lib") if name != "snail"]
    return any(it in _HARDWARE or it in libraries or it.startswith("adafruit_") for it in words)


def _telling_words(path: str) -> list[str]:
    """The first part of each name on the lines that import; and "seed", if that is called."""
    words = []
    try:
        with open("/" + path, "rb") as file:
            source = file.read(os.stat("/" + path)[6])
        if b"seed(" in source:
            words.append("seed")
        at = source.find(b"import")
        while at >= 0:
            end = source.find(b"\n", at)
            end = len(source) if end < 0 else end
            line = source[source.rfind(b"\n", 0, at) + 1 : end].split(b"#")[0].decode()
            for mark in ",;:()\"'":
                line = line.replace(mark, " ")
            if line.split()[:2] != ["from", "snail"]:  # which has a board() of its own
                words += [word.split(".")[0] for word in line.split()]
            at = source.find(b"import", end)
    except (OSError, UnicodeError):
        pass  # then it has not run either
    except MemoryError:
        return ["board", "seed"]
    return words
