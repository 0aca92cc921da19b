"""Profiles, and boards that have a display but no profile."""

import os
import re
from dataclasses import replace
from pathlib import Path

import pytest

from host_sim.devices.catalog import BUTTONS, HANDHELDS, PROFILED
from host_sim.devices.rig import LONG_OK_MS
from host_sim.drive import build
from host_sim.testing import BoardFault
from tests.hardware.frames import bands_of
from tests.support.pixels import inked, of_strips, words

KEYS = """
keys = []
def key(k):
    keys.append(k)
    return True
def draw():
    snail.text(str(len(keys)))
"""
UNKNOWN = "import board; vars(board)['board_id'] = 'acme_gadget'"


def push(sim, button, ms):
    """A finger on the real button, with no allowance for what it stands for."""
    sim.set_button(button, True)
    sim.wait(ms)
    sim.set_button(button, False)
    sim.wait(25)
    sim.settle()


@pytest.mark.parametrize("name", PROFILED)
def test_a_profiled_board_works_with_no_settings(boot, name):
    files = {"settings.toml": None, "apps/probe.py": "import snail" + KEYS}
    sim = boot(None, name, files=files)
    assert "settings.toml" not in sim.drive.files
    sim.open("probe")
    for button in BUTTONS:
        push(sim, button, 25 + sim.rig.lead_ms(button))
    assert sim.globals["keys"] == list(BUTTONS)
    assert inked(sim) == of_strips(sim.shell.screen.shown) != set()


# From each board's definition in CircuitPython, and from Waveshare's examples.
BADGER = "sck=18 mosi=19 cs=17 dc=20 reset=21 busy=26 latch=10 up=15 down=11 left=12 right=14 ok=13"
WAVESHARE = "dc=8 cs=9 sck=10 mosi=11 reset=12 "
PYBADGE = "sck=45 mosi=47 dc=37 reset=0 register_clock=63 register_data=62 register_latch=32 "
GPIOS = {
    "thinkink": "sck=22 mosi=23 cs=19 dc=18 reset=17 busy=16 up=5 down=6 left=9 right=10 ok=11 "
    "back=12",
    "macropad": "sck=26 mosi=27 cs=22 dc=24 reset=23 up=8 down=11 left=10 right=12 ok=9 back=7",
    "picosystem": "sck=6 mosi=7 cs=5 dc=9 reset=4 up=23 down=20 left=22 right=21 ok=18 back=19",
    "badger": BADGER,
    "badger-w": BADGER,
    "badger2350": "sck=18 mosi=19 cs=17 dc=20 reset=21 busy=16 up=11 down=6 left=7 right=10 ok=9 "
    "back=22",
    "magtag": "sck=36 mosi=35 cs=8 dc=7 reset=6 busy=5 left=15 up=14 down=12 right=11",
    "pybadge": PYBADGE + "cs=39",
    "pygamer": PYBADGE + "cs=44 stick_x=39 stick_y=38",
    "waveshare29": WAVESHARE + "busy=13 up=2 down=3 left=4 right=5 ok=6 back=7",
    "waveshare-lcd13": WAVESHARE + "backlight=13 up=2 down=18 left=16 right=20 ok=15 back=17",
}


@pytest.mark.parametrize("name", GPIOS)
def test_the_wires_are_where_the_maker_put_them(name):
    assert {f"{role}={gpio}" for role, gpio in HANDHELDS[name].wires.items()} == set(
        GPIOS[name].split()
    )


@pytest.mark.parametrize("name", PROFILED)
def test_every_pin_is_as_in_circuitpythons_definition_of_the_board(name):
    source, fitted = os.environ.get("SNAIL_CIRCUITPYTHON"), PROFILED[name]
    if not source:
        pytest.skip("SNAIL_CIRCUITPYTHON does not name a checkout of CircuitPython")
    (path,) = Path(source).glob(f"ports/*/boards/{fitted.board_id}/pins.c")
    entries = re.findall(r"MP_QSTR_(\w+)\),\s*MP_ROM_PTR\(&pin_(GPIO|PA|PB)(\d+)", path.read_text())
    defined = {pin: int(number) + 32 * (bank == "PB") for pin, bank, number in entries}
    assert {pin: defined.get(pin) for pin in fitted.pins} == fitted.pins


def test_a_profile_with_the_default_panel_works(driver):
    profile = """
from snail.hardware import boards
vars(__import__("board"))["board_id"] = "acme_gadget"
boards.PROFILES["acme_gadget"] = boards.Profile("acme", "Acme", "panel=oled", "")
"""
    for settings in {}, {"SNAIL_PANEL": "acme"}:
        board = driver("oled", profile, **settings)
        board.show(bands_of({(5, 3)}, 128, 64))
        assert inked(board.sim) == {(5, 3)}


# Buttons that no pin can report: these press DOWN once, three seconds after power-on.
ROBOT = """
from keypad import Event
from time import monotonic
from snail.hardware.buttons import Scanner
class Robot(Scanner):
    events = [Event(1, True), Event(1, False)]
    def next_event(self):
        return self.events.pop(0) if self.events and monotonic() > 3 else None
def start(wiring):
    return Robot()
"""


def test_another_kind_of_buttons_is_one_file_and_one_registration(run_app):
    catalog = build.firmware()["lib/snail/hardware/catalog.py"] + b'SCANNERS["robot"] = "robot"'
    files = {"lib/snail/hardware/robot.py": ROBOT, "lib/snail/hardware/catalog.py": catalog}
    sim = run_app(KEYS, files=files, settings={"SNAIL_BUTTONS": "robot"})
    sim.wait(4000)
    assert sim.globals["keys"] == ["down"]


def test_settings_overrule_a_profile(run_app, monkeypatch):
    larger = replace(HANDHELDS["thinkink"], controller=HANDHELDS["eink42"].controller)
    monkeypatch.setitem(HANDHELDS, "thinkink", larger)
    sim = run_app(KEYS, "thinkink", settings={"SNAIL_PANEL": "eink42", "SNAIL_PIN_OK": "A0"})
    sim.press("ok")
    assert (sim.rig.wires["ok"], sim.globals["keys"], sim.picture.size) == (26, ["ok"], (300, 400))
    assert inked(sim) == of_strips(sim.shell.screen.shown)


@pytest.mark.parametrize(
    ("panel", "message"),
    [
        ("badger", "SNAIL_PANEL is 'badger', but this board is a raspberry_pi_pico"),
        ("builtin", "This board has no display of its own"),
    ],
)
def test_another_boards_panel_is_refused(boot, panel, message):
    with pytest.raises(BoardFault, match=message):
        boot(None, "oled", settings={"SNAIL_PANEL": panel})


def test_the_badger_holds_a_latch_that_was_let_go(boot):
    drop = "import board\nboard.ENABLE_DIO.value = False\n"
    idle = boot(None, "badger", files={"boot.py": drop, "code.py": "import time; time.sleep(99)"})
    assert idle.rig.driven("latch") is False
    assert boot(None, "badger", files={"boot.py": drop}).rig.driven("latch") is True


def test_the_badger_shows_a_press_in_a_third_of_a_second(run_app):
    sim = run_app(KEYS, "badger")
    began = sim.now
    sim.press("up")
    assert (sim.lines, sim.rig.panel.refreshes[-1]) == (["1"], "partial")
    assert sim.now - began < 333


@pytest.mark.parametrize(
    ("panel", "settings"), [("badger", {}), ("oled", {"SNAIL_PIN_BACK": "None"})]
)
def test_with_five_buttons_a_long_ok_is_back_and_a_longer_one_closes(run_app, panel, settings):
    sim = run_app(KEYS, panel, settings=settings)
    for ms in LONG_OK_MS - 30, LONG_OK_MS + 30, 25, LONG_OK_MS + 900:
        push(sim, "ok", ms)
    sim.wait(2000)
    assert sim.globals["keys"] == ["ok", "back", "ok", "back"]
    push(sim, "ok", LONG_OK_MS + 1100)
    sim.wait(2000)
    assert sim.app == ""


def test_a_long_ok_that_closes_an_app_does_not_reopen_it(run_app):
    sim = run_app("def draw(): pass", "badger")
    push(sim, "ok", LONG_OK_MS + 100)
    sim.wait(2000)
    assert sim.app == ""


def test_a_tap_that_waited_for_a_slow_app_is_still_a_tap(run_app):
    slow = "import time\ndef start(): snail.every(100)\ndef tick(): time.sleep(2); snail.every(0)"
    sim = run_app(slow + KEYS, "badger")
    sim.wait(200)
    push(sim, "ok", 50)
    sim.wait(3000)
    assert sim.globals["keys"] == ["ok"]


def test_an_active_high_button_wakes_the_badger_and_counts_once(run_app):
    sim = run_app(KEYS, "badger")
    sim.wait(125_000)
    assert (sim.rig.panel.asleep, sim.machine.light_sleeps > 0) == (True, True)
    push(sim, "ok", 120)
    sim.press("down")
    assert (sim.rig.panel.asleep, sim.globals["keys"]) == (False, ["ok", "down"])


def test_an_unknown_board_uses_its_display_and_asks_for_its_buttons(boot):
    code = UNKNOWN + "\nfrom snail.shell.main import run\nrun()"
    sim = boot(None, "macropad", files={"code.py": code}, strict=False)
    assert "Set SNAIL_PIN_UP" in words(sim)
    assert inked(sim) == of_strips(sim.shell.screen.shown) != set()


def test_an_unknown_display_sleeps_black_and_is_handed_back_upright(driver):
    board, dots = driver("macropad", UNKNOWN), {(5, 3), (100, 60)}
    board.show(bands_of(dots, 128, 64))
    board.call("sleep", True)
    assert (inked(board.sim), board.sim.rig.panel.contrast) == (set(), 0)
    board.call("sleep", False)
    assert inked(board.sim) == dots
    board.call("turn", True)
    board.call("close")
    assert board.panel._display.rotation == 0


# An EPaperDisplay's manners over the MacroPad's glass, since Blinka's own class cannot refresh.
PAPER = """
import board
class Paper:
    glass, busy, last, refreshes = board.DISPLAY, False, -9, 0
    width, height, rotation = 128, 64, 0
    root_group = property(lambda _: None, lambda self, it: setattr(self.glass, "root_group", it))
    time_to_refresh = property(lambda self: max(0, self.last + 2 - time.monotonic()))
    def refresh(self):
        if self.time_to_refresh:
            raise RuntimeError("Refresh too soon")
        self.last, self.refreshes = time.monotonic(), self.refreshes + 1
        self.glass.refresh()
vars(board)['DISPLAY'] = Paper()
"""


def test_built_in_epaper_is_dark_on_light_and_never_refreshed_too_soon(driver):
    board = driver("macropad", PAPER)
    for dots in {(5, 3)}, {(9, 9), (100, 60)}:
        board.show(bands_of(dots, 128, 64))
    assert board.panel._display.refreshes == 1
    board.settle()
    assert (board.panel._display.refreshes, board.panel.lit) == (2, False)
    assert {(x, y) for x in range(128) for y in range(64)} - inked(board.sim) == dots
