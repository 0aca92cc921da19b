"""Checks the arguments that an app gives, so that a mistake names the call and what it needs."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    Value = TypeVar("Value")


def need(
    call: str, value: Value, kind: type | tuple[type, ...] = str, wanted: str = "a str"
) -> Value:
    if not isinstance(value, kind):
        raise TypeError("%s() needs %s, not %s" % (call, wanted, type(value).__name__))
    return value


def need_function(call: str, function: object) -> None:
    if not callable(function):
        kind = type(function).__name__
        raise TypeError("%s() needs a function, with no () after its name, not %s" % (call, kind))
