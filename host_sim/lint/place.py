"""Places in an app's code, which is its file and the modules in its folder."""

import re
import sys
from typing import Any, NamedTuple


class Place(NamedTuple):
    line: int = 0
    """0 if no one line is to blame."""
    module: str = ""
    """Such as "maze/rules.py"; "" for the app's own file."""


def is_apps(file: str) -> bool:
    """The shell compiles an app as apps/NAME.py, and imports its modules from /apps/NAME/."""
    return file.startswith(("apps/", "/apps/"))


def at(file: str, line: int) -> Place:
    return Place(line, file.removeprefix("/apps/") if file[0] == "/" else "")


def frames_in(trace: str) -> list[tuple[str, int]]:
    """The file and the line of each call in a traceback."""
    return [
        (file, int(line)) for file, line in re.findall(r'(?m)^ *File "(.+)", line (\d+)', trace)
    ]


def last_in(trace: str) -> Place:
    return next((at(*frame) for frame in reversed(frames_in(trace)) if is_apps(frame[0])), Place())


def running() -> Place:
    """The app's line from which the caller was reached."""
    frame = sys._getframe()
    while frame.f_back and not is_apps(frame.f_code.co_filename):
        frame = frame.f_back
    return at(frame.f_code.co_filename, frame.f_lineno) if frame.f_back else Place()


def of(function: Any) -> Place:
    code = getattr(function, "__code__", None)
    is_known = code and is_apps(code.co_filename)
    return at(code.co_filename, code.co_firstlineno) if code and is_known else Place()
