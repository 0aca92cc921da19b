"""The words of a game's description that the whole engine uses."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

EDGES = ("left", "right", "top", "bottom")
MAP = "map"
ACTIONS = ("accelerate", "move", "impulse")


def is_number(value: Any) -> bool:
    return type(value) in (int, float) and -1e9 < value < 1e9


def is_pair(value: Any) -> bool:
    return isinstance(value, (tuple, list)) and len(value) == 2 and all(map(is_number, value))


def pair(field: str, value: tuple[float, float]) -> tuple[float, float]:
    if not is_pair(value):
        raise ValueError("%s needs (x, y), not %r" % (field, value))
    return value


def targets(rule: dict[str, Any]) -> Any:
    return (rule["hits"],) if isinstance(rule["hits"], str) else rule["hits"]


def fail(where: str, field: str, problem: str) -> NoReturn:
    raise ValueError("%s: %r %s" % (where, field, problem))
