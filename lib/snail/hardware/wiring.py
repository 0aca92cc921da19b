"""Which panel is fitted and which pin does what: the board's profile, then settings.toml."""

from __future__ import annotations

import board

from snail.hardware import HardwareError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

BUTTONS = ("up", "down", "left", "right", "ok", "back")

_PICO = (
    "panel=oled sck=GP18 mosi=GP19 cs=GP17 dc=GP20 reset=GP21 busy=GP22 sda=GP16 scl=GP17 "
    "up=GP2 down=GP3 left=GP4 right=GP5 ok=GP6 back=GP7 pressed=low start= trace=0 eink_offset=0"
)


class Wiring:
    def __init__(self, settings: dict[str, str]) -> None:
        self.values = dict(pair.split("=") for pair in _PICO.split())
        """Each setting's name, in lower case and less SNAIL_ or SNAIL_PIN_, and its value."""
        if "_pi_pico" not in board.board_id:
            from snail.hardware.boards import profile

            self.values.update(profile())
        for key in settings:
            name = key[10:].lower() if key.startswith("SNAIL_PIN_") else key[6:].lower()
            if name not in self.values:
                raise HardwareError("settings.toml: %s is not a setting. Check its spelling" % key)
            self.values[name] = settings[key]
        self._taken: list[tuple[Pin, str]] = []

    def pin(self, role: str) -> Pin:
        name = self.values[role].upper()
        key = "SNAIL_PIN_" + role.upper()
        pin: Pin | None = getattr(board, name, None)
        if type(pin).__name__ != "Pin" or pin is None:
            raise HardwareError("This board has no pin %s. Set %s in settings.toml" % (name, key))
        for other, user in self._taken:
            if other == pin and user != key:
                raise HardwareError("%s and %s are both %s. Move one" % (user, key, name))
        self._taken.append((pin, key))
        return pin

    def choice(self, name: str, allowed: tuple[str, ...]) -> str:
        """A setting that has a few possible values."""
        value = self.values[name].lower()
        if value not in allowed:
            known = name.upper(), value, ", ".join(allowed)
            raise HardwareError("settings.toml: SNAIL_%s is %r. Use one of %s" % known)
        return value
