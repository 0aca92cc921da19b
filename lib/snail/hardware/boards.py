"""Profiles: the settings of boards that bring their own display or buttons.

Pin names are those of each board's `board` module. settings.toml overrules any of them.
"""

from __future__ import annotations

import board

from snail.hardware import HardwareError

PROFILES = {
    "adafruit_feather_rp2040_thinkink": (
        "thinkink",
        "panel=eink213 sck=EPD_SCK mosi=EPD_MOSI cs=EPD_CS dc=EPD_DC reset=EPD_RESET busy=EPD_BUSY "
        "up=D5 down=D6 left=D9 right=D10 ok=D11 back=D12",
    ),
    "adafruit_macropad_rp2040": (
        "macropad",
        "panel=builtin display_off=AE display_on=AF "
        "up=KEY8 down=KEY11 left=KEY10 right=KEY12 ok=KEY9 back=KEY7",
    ),
    "pimoroni_picosystem": (
        "picosystem",
        "panel=builtin display_off=28 display_on=29 "
        "up=SW_UP down=SW_DOWN left=SW_LEFT right=SW_RIGHT ok=SW_A back=SW_B",
    ),
    "pimoroni_badger2040": (
        "badger",
        "panel=uc8151 cs=INKY_CS dc=INKY_DC reset=INKY_RST busy=INKY_BUSY latch=ENABLE_DIO "
        "up=SW_UP down=SW_DOWN left=SW_A right=SW_C ok=SW_B back=none pressed=high",
    ),
}
"""For each `board.board_id`: the name that `--panel` takes, and the settings."""


def profile() -> dict[str, str]:
    """This board's settings. One with no profile still offers its own display and bus pins."""
    values = {role: role for role in ("sck", "mosi", "sda", "scl") if hasattr(board, role.upper())}
    if hasattr(board, "DISPLAY"):
        values["panel"] = "builtin"
    for setting in PROFILES.get(board.board_id, ("", ""))[1].split():
        name, value = setting.split("=")
        values[name] = value
    if "latch" in values:
        # On its battery, the board stays on only while this output of CircuitPython's is high.
        getattr(board, values.pop("latch")).value = True
    return values


def panel_of(name: str) -> str:
    """The panel that a board's name stands for; any other name stands for itself."""
    for board_id, (known, _) in PROFILES.items():
        if name == known:
            if board_id != board.board_id:
                raise HardwareError(
                    "settings.toml: SNAIL_PANEL is %r, but this board is a %s. Change or remove it"
                    % (name, board.board_id)
                )
            return profile()["panel"]
    return name
