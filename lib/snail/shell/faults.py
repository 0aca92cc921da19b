"""Turns an app's failure into a screen that names file, line and cause."""

from __future__ import annotations

import traceback

from snail.hardware.guard import SECONDS
from snail.shell import loop, notice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.shell.state import Shell

_HEADING = "Traceback (most recent call last):\n"
_HUNG = "It ran for %d s without returning. Is a loop endless?" % SECONDS


def report(shell: Shell, error: BaseException) -> None:
    """Close the app in front, which raised `error`."""
    session = shell.stack[-1]
    file = session.file
    cause = _cause(error)
    if type(error).__name__ == "AppError":
        trace = "%s: %s\n" % (file, cause)
    else:
        trace = _from_the_app_on(error, file, getattr(session, "running", ""))
    print(trace, end="")
    shell.tell("fault", trace)
    loop.close(shell)

    where = file[len("apps/") :]
    _, found, after = trace.rpartition('File "%s", line ' % file)
    if found:
        line = " line " + after.split("\n")[0].split(",")[0]
        # The line's number must not be what a narrow screen cuts off.
        layout = shell.screen.layout
        room = layout.field()[0] // layout.styles[0].font("small").width - len(line)
        where, cause = (
            (where + line, cause) if len(where) <= room else (line[1:], where + ": " + cause)
        )
    notice.show(shell, where, cause)


def _from_the_app_on(error: BaseException, file: str, hook: str) -> str:
    """The traceback, less the shell's own calls above the app's first."""
    trace = "".join(traceback.format_exception(error))
    place = '  File "%s", line ' % file
    at = trace.find(place)
    if at >= 0:
        return _HEADING + trace[at:]
    # The app's code never ran: its hook takes other arguments, or what it drew was refused.
    try:
        with open("/" + file, "rb") as source:
            for number, line in enumerate(source):
                if line.startswith(b"def " + (hook or "draw").encode() + b"("):
                    return "%s%s%d\n%s" % (_HEADING, place, number + 1, trace[len(_HEADING) :])
    except OSError:
        pass
    return trace


def _cause(error: BaseException) -> str:
    kind = type(error).__name__
    text = str(error.args[0]) if isinstance(error, SyntaxError) and error.args else str(error)
    if kind == "AppError":
        return text + "."
    if kind == "WatchDogTimeout":
        return _HUNG
    if isinstance(error, SystemExit):
        text = "it called sys.exit(). An app is closed with BACK"
    elif isinstance(error, MemoryError):
        text = "the memory ran out. Keep less in lists and strings"
    elif kind == "RecursionError" or "pystack" in text or "recursion" in text:
        text = "too deep a recursion. A board allows about 20 calls"
    return kind + ": " + text if text else kind


def after_watchdog(shell: Shell) -> None:
    shell.launcher.wanted = ""
    file = shell.preferences.last_app or "An app"
    message = "The watchdog restarted the board. " + _HUNG
    print("%s: %s" % (file, message))
    shell.tell("fault", "%s: %s\n" % (file, message))
    notice.show(shell, file, message)
