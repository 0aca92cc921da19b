"""Works out which panel is fitted and which pin does what.

Each of these overrules the one before: the defaults for a Pico, what the board's own pin names
suggest, the panel's settings, the board's profile, and settings.toml.
"""

from __future__ import annotations

from snail.hardware import HardwareError
from snail.hardware.catalog import PANELS, SCANNERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from microcontroller import Pin

    from snail.hardware.boards import Profile

DEFAULTS = (
    "panel=oled sck=GP18 mosi=GP19 cs=GP17 dc=GP20 reset=GP21 busy=GP22 sda=GP16 scl=GP17 "
    "backlight=none speaker=none spi_mhz=4 eink_offset=0 display_off= display_on= latch= "
    "buttons=pins up=GP2 down=GP3 left=GP4 right=GP5 ok=GP6 back=GP7 pressed=low start= trace=0 "
    "tx=GP0 rx=GP1 utc_offset="
)


def pairs(text: str) -> dict[str, str]:
    """Turn "a=1 b=2" into a dictionary."""
    return dict(pair.split("=") for pair in text.split())


def name_of(key: str) -> str:
    """The setting that a key stands for: "ok" for SNAIL_PIN_OK, "panel" for SNAIL_PANEL."""
    return (key[10:] if key.startswith("SNAIL_PIN_") else key[6:]).lower()


class Wiring:
    """`board` is CircuitPython's module of that name, or on the PC an object with its names."""

    def __init__(self, keys: dict[str, str], board: Any, warnings: list[str]) -> None:
        self._board = board
        self._taken: list[tuple[Pin, str]] = []
        chosen = {name_of(key): value for key, value in keys.items()}
        profile = _profile(board.board_id)

        self.values = values = pairs(DEFAULTS)
        """Every setting's value, by the name that `name_of` gives."""
        for role in "sck", "mosi", "sda", "scl", "tx", "rx":
            if hasattr(board, role.upper()):
                values[role] = role.upper()
        for name in "AUDIO", "SPEAKER":
            if hasattr(board, name):
                values["speaker"] = name
        own_panel = profile.get("panel", "builtin" if hasattr(board, "DISPLAY") else "oled")
        panel = _panel_named(chosen.get("panel", own_panel).lower(), board.board_id)
        self.panel_type = PANELS[panel]
        values.update(pairs(self.panel_type.settings))
        values.update(profile)
        for key in keys:
            if name_of(key) in values:
                values[name_of(key)] = keys[key]
            else:
                warnings.append(
                    "settings.toml: %s is not a setting. Check its spelling." % key[:40]
                )
        values["panel"] = panel
        if values["trace"] not in ("0", "1"):
            warnings.append("settings.toml: SNAIL_TRACE is ignored. Use 0 or 1.")

    def pin(self, role: str) -> Pin:
        """The pin for a role such as "cs". No two roles may share one."""
        name = self.values[role].upper()
        key = "SNAIL_PIN_" + role.upper()
        pin: Pin | None = getattr(self._board, name, None)
        if pin is None or type(pin).__name__ != "Pin":
            raise HardwareError("This board has no pin %s. Set %s in settings.toml" % (name, key))
        for other, user in self._taken:
            if other == pin and user != key:
                raise HardwareError("%s and %s are both %s. Move one" % (user, key, name))
        self._taken.append((pin, key))
        return pin

    def optional_pin(self, role: str) -> Pin | None:
        """The same, for a wire that may be set to "none"."""
        return None if self.values[role].lower() == "none" else self.pin(role)

    def choice(self, name: str, allowed: tuple[str, ...]) -> str:
        """A setting that has a few possible values."""
        value = self.values[name].lower()
        if value not in allowed:
            raise _wrong_value(name, value, "one of " + ", ".join(allowed))
        return value

    def spi_hertz(self) -> int:
        value = self.values["spi_mhz"]
        try:
            if 1 <= int(value) <= 62:
                return int(value) * 1_000_000
        except ValueError:
            pass
        raise _wrong_value("spi_mhz", value, "a whole number from 1 to 62")

    def eink_offset(self) -> int:
        """How far into an SSD1680's RAM the picture starts, in pixels."""
        return int(self.choice("eink_offset", ("-8", "0", "8", "16")))

    def pressed_level(self) -> bool:
        return self.choice("pressed", ("low", "high")) == "high"

    def scanner_module(self) -> str:
        return SCANNERS[self.choice("buttons", tuple(SCANNERS))]


def _wrong_value(name: str, value: str, wanted: str) -> HardwareError:
    return HardwareError("settings.toml: SNAIL_%s is %r. Use %s" % (name.upper(), value, wanted))


def _profile(board_id: str) -> dict[str, str]:
    if "_pi_pico" in board_id:  # a Pico has none, and is spared loading them
        return {}
    profile = _profiles().get(board_id)
    return pairs(profile.settings) if profile else {}


def _profiles() -> dict[str, Profile]:
    try:
        from snail.hardware.boards import PROFILES
    except ImportError:  # a small drive is spared them, unless its board has one
        return {}
    return PROFILES


def _panel_named(name: str, board_id: str) -> str:
    """SNAIL_PANEL may hold a panel's name, or this board's, which stands for the board's panel."""
    if name in PANELS:
        return name
    for its_id, profile in _profiles().items():
        if name == profile.name:
            if its_id == board_id:
                return pairs(profile.settings).get("panel", "oled")
            raise HardwareError(
                "settings.toml: SNAIL_PANEL is %r, but this board is a %s. Change or remove it"
                % (name, board_id)
            )
    raise _wrong_value("panel", name, "one of " + ", ".join(sorted(PANELS)))
