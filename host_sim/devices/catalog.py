"""The handhelds that can be simulated: a board, and the panel that is fitted to it.

Boards and wires come from the firmware's own tables. Each panel's size and behaviour are stated
here afresh, so that a mistake in the firmware's driver shows up as a wrong picture.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from host_sim.devices import proven, st77xx
from host_sim.devices.controller import Clock, Controller
from host_sim.devices.flash import ports
from host_sim.devices.sh1106 import Sh1106
from host_sim.devices.ssd16xx import Glass, Ssd16xx
from host_sim.devices.ssd1306 import Ssd1306
from host_sim.devices.st77xx import St77xx
from host_sim.devices.uc8151 import Uc8151
from host_sim.errors import UserError
from snail.hardware import BUTTONS
from snail.hardware.boards import PROFILES, Profile
from snail.hardware.catalog import PANELS
from snail.hardware.wiring import DEFAULTS, pairs

__all__ = ["BUTTONS", "HANDHELDS", "LAYOUTS", "PROFILED", "Handheld", "handheld"]

_PICO_PINS = {f"GP{n}": n for n in (*range(23), 25, 26, 27, 28)}
_PICO_PINS |= {"LED": 25, "A0": 26, "A1": 27, "A2": 28, "GP26_A0": 26, "GP27_A1": 27, "GP28_A2": 28}

_I2C = ("scl", "sda")
_SPI = ("sck", "mosi", "cs", "dc", "reset")
_EINK = (*_SPI, "busy")
_OF_SOME_PROFILES = ("register_clock", "register_data", "register_latch", "stick_x", "stick_y")
OPTIONAL = ("reset", "busy", "backlight", "ok", "back")
"""The wires that settings.toml can set to "none"."""


@dataclass(frozen=True)
class Handheld:
    panel: str
    """The firmware's name for the panel."""
    title: str
    """What to buy."""
    controller: Callable[[Clock], Controller]
    lines: tuple[str, ...]
    """The wires that the panel has."""
    board_id: str = "raspberry_pi_pico"
    pins: Mapping[str, int] = field(default_factory=lambda: _PICO_PINS)
    """The GPIO behind each name in the `board` module."""
    screen: str = ""
    """The controller behind `board.DISPLAY`, if the firmware draws through that."""
    port: ports.Port = ports.RP2040

    @property
    def settings(self) -> dict[str, str]:
        """The firmware's settings when settings.toml only names the panel."""
        profile = PROFILES.get(self.board_id)
        return pairs(
            f"{DEFAULTS} {PANELS[self.panel].settings} {profile.settings if profile else ''}"
        )

    @property
    def wires(self) -> dict[str, int]:
        return self.wires_with({})

    def wires_with(self, chosen: Mapping[str, str]) -> dict[str, int]:
        """The GPIO for each button and line, once settings have moved or removed some."""
        usual = self.settings
        wires = {"latch": self.pins["EN_3V3"]} if usual["latch"] else {}
        for role in (*self.lines, *BUTTONS):
            name = chosen.get(role, "").upper()
            if name == "NONE" and role in OPTIONAL:
                continue
            name = name if name in self.pins else usual[role]
            if name in self.pins:
                wires[role] = self.pins[name]
        return wires | {role: self.pins[usual[role]] for role in _OF_SOME_PROFILES if role in usual}


def _eink(panel: str, title: str, glass: Glass) -> Handheld:
    return Handheld(panel, title, partial(Ssd16xx, glass), _EINK)


# The times of the waveforms are those that the GxEPD2 library declares.
_ON_A_PICO = [
    Handheld("oled", '0.96" SSD1306 OLED, SPI (7 pins)', Ssd1306, _SPI),
    _eink(
        "eink29",
        '2.9" e-ink, Good Display GDEY029T94',
        Glass("SSD1680", (296, 128), 1750, 400, proven.GDEY029T94),
    ),
    _eink(
        "eink213",
        '2.13" e-ink, Good Display GDEY0213B74 or Waveshare V4',
        Glass("SSD1680", (250, 122), 1700, 500, proven.GDEY0213B74),
    ),
    _eink(
        "eink154",
        '1.54" e-ink, Good Display GDEY0154D67',
        Glass("SSD1681", (200, 200), 2000, 500, proven.GDEY0154D67),
    ),
    _eink(
        "eink42",
        '4.2" e-ink, Good Display GDEY042T81, WeAct or Waveshare V2',
        Glass("SSD1683", (300, 400), 1200, 400, proven.GDEY042T81),
    ),
    Handheld("oled-i2c", '0.96" SSD1306 OLED, I2C (4 pins)', Ssd1306, _I2C),
    Handheld("sh1106", '1.3" SH1106 OLED, SPI (7 pins)', Sh1106, _SPI),
    Handheld("sh1106-i2c", '1.3" SH1106 OLED, I2C (4 pins)', Sh1106, _I2C),
    _eink(
        "waveshare29",
        "Waveshare Pico-ePaper-2.9 V2, black and white",
        Glass("SSD1680", (296, 128), 4100, 750, proven.WAVESHARE_29_V2, False, longest_reset_ms=5),
    ),
    _eink(
        "weact29",
        'WeAct Studio 2.9" e-paper module, black and white',
        Glass("SSD1680", (296, 128), 4000, 750, proven.DEPG0290BS, has_partial_waveform=False),
    ),
    Handheld(
        "waveshare-lcd13",
        "Waveshare Pico-LCD-1.3, with its stick and buttons",
        partial(St77xx, st77xx.WAVESHARE_LCD13),
        (*_SPI, "backlight"),
    ),
]
HANDHELDS = {fitted.panel: fitted for fitted in _ON_A_PICO}

_MAGTAG = Glass("SSD1680", (296, 128), 1750, 400, proven.MAGTAG_FPC_A005, mounted_turned=True)
_NEWEST_MAGTAG = Glass(
    "SSD1680",
    (296, 128),
    4100,
    750,
    proven.MAGTAG_FPC_7519,
    False,
    mounted_turned=True,
    user_id=0x44,
)
MAGTAG_PANELS: dict[str, Callable[[Clock], Controller]] = {
    "IL0373": partial(Uc8151, known=proven.GDEW029T5),
    "FPC-A005": partial(Ssd16xx, _MAGTAG),
    "FPC-7519": partial(Ssd16xx, _NEWEST_MAGTAG),
}
"""The three that MagTags have been sold with. `--panel magtag` has the newest."""
_BADGER_2350 = Glass(
    "SSD1680",
    (264, 176),
    1680,
    840,
    proven.BADGER_2350,
    False,
    offset=-8,
    mounted_turned=True,
    times_its_waveform=True,
)

_SCREENS: dict[str, Callable[[Clock], Controller]] = {
    "SH1106": Sh1106,
    "ST7789": partial(St77xx, st77xx.PICOSYSTEM),
    "ST7735": partial(St77xx, st77xx.PYBADGE),
}
_FITTED = HANDHELDS | {
    "uc8151": Handheld("uc8151", "", Uc8151, _EINK),
    "badger2350-eink": _eink("badger2350-eink", "", _BADGER_2350),
    "magtag-eink": Handheld("magtag-eink", "", MAGTAG_PANELS["FPC-7519"], _EINK),
}


def _from_profile(board_id: str, profile: Profile) -> Handheld:
    panel = pairs(profile.settings).get("panel", "oled")
    if profile.screen:
        controller, lines = _SCREENS[profile.screen], tuple[str, ...](_SPI)
    else:
        controller, lines = _FITTED[panel].controller, _FITTED[panel].lines
    pins = {name: int(gpio) for name, gpio in pairs(profile.gpios).items()}
    port = getattr(ports, profile.chip)
    return Handheld(panel, profile.title, controller, lines, board_id, pins, profile.screen, port)


PROFILED = {it.name: _from_profile(board_id, it) for board_id, it in PROFILES.items()}
"""The boards that the firmware knows by their id, with no settings."""
HANDHELDS |= PROFILED | {"builtin": PROFILED["macropad"]}

LAYOUTS = ("oled", "eink29", "eink213", "eink154", "eink42", "picosystem", "pybadge", "badger2350")
"""One handheld for each size of screen. Any other draws the same frames as one of these."""


def handheld(panel: str) -> Handheld:
    try:
        return HANDHELDS[panel.lower()]
    except KeyError:
        raise UserError(f"There is no panel {panel!r}. Use {', '.join(HANDHELDS)}.") from None
