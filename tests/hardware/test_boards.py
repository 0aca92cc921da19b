"""Profiles, and boards that have a display but no profile."""

from dataclasses import replace

import pytest

from host_sim.devices.catalog import BUTTONS, HANDHELDS, PROFILED
from host_sim.devices.rig import LONG_OK_MS
from host_sim.testing import BoardFault
from tests.support.pixels import inked, of_strips, to_strips, words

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


def test_firmware_and_simulator_know_the_same_boards(boot):
    profiles = boot(None, "badger").machine.runtime.modules["snail.hardware.boards"].PROFILES
    assert {name: board for board, (name, _) in profiles.items()} == {
        name: handheld.board_id for name, handheld in PROFILED.items()
    }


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


def test_an_active_high_button_wakes_the_badger_and_is_swallowed(run_app):
    sim = run_app(KEYS, "badger")
    sim.wait(125_000)
    assert (sim.rig.panel.asleep, sim.machine.light_sleeps > 0) == (True, True)
    push(sim, "ok", 120)
    sim.press("down")
    assert (sim.rig.panel.asleep, sim.globals["keys"]) == (False, ["down"])


def test_an_unknown_board_uses_its_display_and_asks_for_its_buttons(boot):
    code = UNKNOWN + "\nfrom snail.shell.main import run\nrun()"
    sim = boot(None, "macropad", files={"code.py": code}, strict=False)
    assert "Set SNAIL_PIN_UP" in words(sim)
    assert inked(sim) == of_strips(sim.shell.screen.shown) != set()


def test_an_unknown_display_sleeps_black_and_is_handed_back_upright(driver):
    board, dots = driver("macropad", UNKNOWN), {(5, 3), (100, 60)}
    board.show(to_strips(dots, 64))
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
        board.show(to_strips(dots, 64))
    assert board.panel._display.refreshes == 1
    board.settle()
    assert (board.panel._display.refreshes, board.panel.lit) == (2, False)
    assert {(x, y) for x in range(128) for y in range(64)} - inked(board.sim) == dots
