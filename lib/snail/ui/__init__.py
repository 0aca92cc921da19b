"""Turns an app's display list into a one-bit frame.

Each item of the list names a widget (`widget.py`). The layout asks the widgets for their marks, and
gives each item a placement (`layout.py`). The screen works out which areas have changed, paints the
marks that lie there on a canvas, and copies the canvas into the frame (`screen.py`).
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    Value = TypeVar("Value")


def need(
    call: str, value: Value, kind: type | tuple[type, ...] = str, wanted: str = "a str"
) -> Value:
    """Check an argument that an app gives, so that a mistake names the call and what it needs."""
    if not isinstance(value, kind):
        raise TypeError("%s() needs %s, not %s" % (call, wanted, type(value).__name__))
    return value


def need_function(call: str, function: object) -> None:
    if not callable(function):
        kind = type(function).__name__
        raise TypeError("%s() needs a function, with no () after its name, not %s" % (call, kind))
