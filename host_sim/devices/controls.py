"""Buttons that have no pin of their own: those behind a shift register, and a stick."""

from collections.abc import Collection

_PYBADGE = ("back", "ok", "start", "select", "right", "down", "up", "left")
"""The order in which its register gives its buttons. B is BACK, and A is OK."""

_TILTS = {"stick_x": ("left", "right"), "stick_y": ("up", "down")}


def register_bits(pressed: Collection[str], has_stick: bool) -> list[bool]:
    """A pressed button is high. On a board with a stick, only the first four are wired."""
    return [name in pressed and not (has_stick and at >= 4) for at, name in enumerate(_PYBADGE)]


def stick_position(axis: str, pressed: Collection[str]) -> float:
    """The share of the supply's voltage on an axis. It rests a little off centre."""
    low, high = _TILTS[axis]
    return 0.51 + 0.45 * ((high in pressed) - (low in pressed))
