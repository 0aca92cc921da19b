"""Boards whose chip cannot be emulated, rewired onto a Pico under their own pin names.

`python -m tests.hardware.stand_in pico.uf2` plays each bundled app with a PyBadge's heap.
"""

import sys
from dataclasses import replace
from pathlib import Path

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
_SMALL_HEAP = """
import gc
gc.collect()
ballast = bytearray(gc.mem_free() - 147_000)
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


def with_its_own_pins(name):
    """A code.py for a board that has an RP2040, but whose own build is not at hand."""
    fitted = HANDHELDS[name]
    board = _BOARD_MODULE.format(board_id=fitted.board_id, pins=dict(fitted.pins))
    return board + build.firmware()["code.py"].decode()


def play_with_a_pybadges_heap(firmware, apps):
    from host_sim.emulator import Emulator

    panel, HANDHELDS["pybadge"], code = on_a_pico("pybadge", _SMALL_HEAP)
    for app in apps or sorted(path.stem for path in Path("apps").glob("*.py")):
        with Emulator(firmware, app, panel, files={"code.py": code}, strict=False) as board:
            for button in "ok", "left":
                if not board.faults:
                    board.press(button)
                    board.wait(500)
            outcome = board.faults[0].strip().splitlines()[-1] if board.faults else "plays"
            print(f"{app}: {outcome}", flush=True)


if __name__ == "__main__":
    play_with_a_pybadges_heap(sys.argv[1], sys.argv[2:])
