"""Boards whose chip cannot be emulated, rewired onto a Pico under their own pin names."""

from dataclasses import replace

from host_sim.devices.catalog import HANDHELDS, MAGTAG_PANELS
from host_sim.devices.flash.ports import RP2040
from host_sim.drive import build

BOARDS = ["pybadge", "pygamer", "badger2350", *(f"magtag {glass}" for glass in MAGTAG_PANELS)]

_FIXED = {"sck": 18, "mosi": 19, "battery": 26, "stick_x": 27, "stick_y": 28, "backlight": 22}

_BOARD_MODULE = """
import sys, microcontroller
class board:
    board_id = {board_id!r}
for name, gpio in {pins!r}.items():
    setattr(board, name, getattr(microcontroller.pin, "GPIO%d" % gpio))
sys.modules["board"] = board
"""
_LCD = """
import busio, busdisplay, displayio, fourwire
displayio.release_displays()
spi = busio.SPI(board.TFT_SCK, board.TFT_MOSI)
bus = fourwire.FourWire(
    spi, command=board.TFT_DC, chip_select=board.TFT_CS, reset=board.TFT_RST, baudrate=60_000_000
)
board.DISPLAY = busdisplay.BusDisplay(
    bus, b"\\x11\\0\\x36\\1\\xa0\\x3a\\1\\5\\x29\\0", width=160, height=128,
    backlight_pin=board.TFT_LITE, backlight_pwm_frequency=100, auto_refresh=False,
)
"""


def on_a_pico(name, then=""):
    """The board's name, its rewired model, and a code.py that first makes its `board` module."""
    panel, _, glass = name.partition(" ")
    fitted = HANDHELDS[panel]
    settings, spare = fitted.settings, iter(range(18))
    roles = [*fitted.wires, "battery", *["backlight"] * bool(fitted.screen)]
    pins = {settings[role]: _FIXED[role] if role in _FIXED else next(spare) for role in roles}
    controller = MAGTAG_PANELS[glass] if glass else fitted.controller
    code = _BOARD_MODULE.format(board_id=fitted.board_id, pins=pins) + _LCD * bool(fitted.screen)
    code += then + build.firmware()["code.py"].decode()
    return panel, replace(fitted, pins=pins, port=RP2040, controller=controller), code
