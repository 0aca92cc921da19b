"""Turns an app's failure into a screen that names file, line and cause."""

from __future__ import annotations

import traceback

from snail.hardware.timers import SECONDS
from snail.shell import AppError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.shell.loader import App
    from snail.shell.state import Shell

_HEADING = "Traceback (most recent call last):\n"
_HUNG = "It ran for %d s without returning. Is a loop endless?" % SECONDS
_TOO_DEEP = ("pystack exhausted", "maximum recursion depth exceeded")  # as Python words it


def report(shell: Shell, app: App, error: BaseException) -> None:
    """Close the app, which raised `error`, and show why."""
    error = _explained(app, error)
    cause = _cause(shell, error)
    trace = to_console(shell, app, error)
    shell.discard()
    shell.saver.flush(shell.clock.now(), True)
    where = app.file[len("apps/") :]
    at = max(trace.rfind('File "%s", line ' % app.file), trace.rfind('File "/apps/%s/' % app.name))
    if at >= 0:
        file, _, after = trace[trace.find("apps/", at) + len("apps/") :].partition('", line ')
        where = file + " line " + after.split("\n")[0].split(",")[0]
    shell.notify(where, cause)


def to_console(shell: Shell, app: App, error: BaseException) -> str:
    """Print the traceback, less the shell's own calls above the app's first, and return it."""
    shell.watchdog.feed()
    error = _explained(app, error)
    if isinstance(error, AppError):
        trace = "%s: %s\n" % (app.file, _cause(shell, error))
    else:
        trace = _traceback(error)
    place = '  File "%s", line ' % app.file
    if place not in trace and '  File "/apps/' in trace:  # a hook from a module of the app's
        place = '  File "/apps/'
    if place in trace:
        trace = _HEADING + trace[trace.find(place) :]
    else:
        # No line of the app's was running: a hook could not be called, or what it drew was refused.
        hook = app.running or "draw"
        line = _line_that_defines(app.file, hook) if hook in app.globals else 0
        if line:
            trace = "%s%s%d\n%s" % (_HEADING, place, line, trace.replace(_HEADING, ""))
    print(trace, end="")
    shell.tell("fault", trace)
    return trace


def after_watchdog(shell: Shell) -> None:
    """Say that the watchdog reset the board, and which app was open then."""
    file = shell.preferences.last_app or "An app"
    message = "The watchdog restarted the board. " + _HUNG
    print("%s: %s" % (file, message))
    shell.tell("fault", "%s: %s\n" % (file, message))
    shell.notify(file, message)


def _explained(app: App, error: BaseException) -> BaseException:
    """A clearer error, if this one comes of calling a variable that has a hook's name."""
    hook = app.running
    value = app.globals.get(hook)
    if not isinstance(error, TypeError) or value is None or callable(value):
        return error
    if 'File "%s"' % app.file in _traceback(error):  # it came from a line of the app's own
        return error
    kind = type(value).__name__
    return AppError("%s() is a hook, but %s is set to a value (%s). Rename it" % (hook, hook, kind))


def _traceback(error: BaseException) -> str:
    try:
        return "".join(traceback.format_exception(error))
    except BaseException:  # the app's own exception class failed to describe itself
        plain = Exception(type(error).__name__)
        return "".join(traceback.format_exception(Exception, plain, error.__traceback__))


def _line_that_defines(file: str, hook: str) -> int:
    """The last line that defines or assigns the hook's name at the top level, or 0."""
    found = 0
    starts = tuple([(form % hook).encode() for form in ("def %s(", "%s =", "%s=", "%s:")])
    try:
        with open("/" + file, "rb") as source:
            for number, line in enumerate(source):
                if line.startswith(starts):
                    found = number + 1
    except OSError:
        pass
    return found


def _cause(shell: Shell, error: BaseException) -> str:
    try:
        text = str(error.args[0] if isinstance(error, SyntaxError) and error.args else error)
    except BaseException:
        text = "its __str__() fails"
    if isinstance(error, AppError):
        return text + "."
    if shell.watchdog.raised(error):
        return _HUNG
    if isinstance(error, SystemExit):
        text = "it called sys.exit(). An app is closed with BACK"
    elif isinstance(error, MemoryError):
        text = "the memory ran out. Keep less, or use a board with more RAM"
    elif isinstance(error, RuntimeError) and text.startswith(_TOO_DEEP):
        text = "too deep a recursion. A board allows about 20 calls"
    kind = type(error).__name__
    return kind + ": " + text if text else kind
