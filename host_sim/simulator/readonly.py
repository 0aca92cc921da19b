"""What CircuitPython keeps in flash, a program cannot change.

Its built-in modules and classes, and all functions, refuse assignment and deletion. In the
simulator those are the PC's own objects, so the same rule keeps an app from harming the PC's
`json` or Blinka, and with them the next simulator. Modules and classes on the drive can be changed.
"""

import copy
import sys
from collections.abc import Mapping
from enum import Enum
from types import FunctionType, ModuleType
from typing import Any, NoReturn

from host_sim.simulator.pins import Pin

_OF_AN_EXCEPTION = ("__traceback__", "__cause__", "__context__", "__suppress_context__")


def _refuse(name: str) -> NoReturn:
    raise AttributeError(f"can't set attribute '{name}'")


class BuiltInModule(ModuleType):
    """One program's read-only copy of a module."""

    def __init__(self, name: str, contents: Mapping[str, Any]) -> None:
        super().__init__(name)
        vars(self).update(contents)

    def __setattr__(self, name: str, value: object) -> None:
        if (self.__name__, name) != ("sys", "path"):
            _refuse(name)
        super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        _refuse(name)


class Builtins(ModuleType):
    """The `builtins` module, the one built-in that takes assignment.

    That changes what a bare name gives, while the module goes on showing the original. Deleting
    the name brings the original back.
    """

    __slots__ = ("_in_force",)
    _in_force: dict[str, Any]

    def __init__(self, in_force: dict[str, Any]) -> None:
        super().__init__("builtins")
        vars(self).update(in_force)
        super().__setattr__("_in_force", in_force)

    def __setattr__(self, name: str, value: object) -> None:
        self._in_force[name] = value

    def __delattr__(self, name: str) -> None:
        del self._in_force[name]
        if name in vars(self):
            self._in_force[name] = vars(self)[name]


def public_names(module: ModuleType) -> dict[str, Any]:
    """What a PC's module offers, less the modules that it imports. Lists and dicts are copied."""
    return {
        name: copy.copy(value) if isinstance(value, list | dict | set) else value
        for name, value in vars(module).items()
        if name == "__path__" or not (name.startswith("_") or isinstance(value, ModuleType))
    }


def _belongs_to_the_pc(kind: type) -> bool:
    return getattr(sys.modules.get(kind.__module__), kind.__name__, None) is kind


def writable(target: Any, name: str) -> Any:
    """Return `target` if a board would let a program set or delete this attribute of it."""
    kind = type(target)
    if isinstance(target, type):
        allowed = not _belongs_to_the_pc(target)
    elif kind is FunctionType or isinstance(target, Enum | Pin):
        allowed = False
    elif isinstance(target, ModuleType) or not _belongs_to_the_pc(kind):
        allowed = True
    elif isinstance(target, BaseException):
        allowed = name in _OF_AN_EXCEPTION
    elif isinstance(found := getattr(kind, name, None), property):
        allowed = found.fset is not None
    else:  # a built-in object takes no new attributes, and its methods stay
        allowed = not name.startswith("_") and name in getattr(target, "__dict__", ())
    if not allowed:
        _refuse(name)
    return target
