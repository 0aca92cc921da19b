"""Buttons that have no pin of their own: those behind a shift register, and a stick."""

from collections.abc import Collection

_PYBADGE = ("back", "ok", "start", "select", "right", "down", "up", "left")
"""The order in which its register gives its buttons. B is BACK, and A is OK."""

_TILTS = {"stick_x": ("left", "right"), "stick_y": ("up", "down")}


class ShiftRegister:
    """A 74HC165. A pressed button is high. A board with a stick has only the first four."""

    def __init__(self, has_stick: bool) -> None:
        self._buttons = _PYBADGE[:4] if has_stick else _PYBADGE
        self._bits: list[bool] = []

    def inputs(self, pressed: Collection[str]) -> list[bool]:
        return [name in pressed for name in self._buttons]

    def load(self, pressed: Collection[str]) -> None:
        """It does this for as long as its latch is low."""
        self._bits = self.inputs(pressed)

    def shift(self) -> None:
        """It does this when its clock rises."""
        del self._bits[:1]

    @property
    def level(self) -> bool:
        return any(self._bits[:1])


def stick_position(axis: str, pressed: Collection[str]) -> float:
    """The share of the supply's voltage on an axis. It rests a little off centre."""
    low, high = _TILTS[axis]
    return 0.51 + 0.45 * ((high in pressed) - (low in pressed))
