"""Each panel on real CircuitPython, pixel for pixel against the simulator.

SNAIL_FIRMWARE names the Pico's UF2; the other boards' UF2s are looked for beside it.
"""

import os
from functools import partial
from pathlib import Path

import pytest

from host_sim.devices.catalog import HANDHELDS
from host_sim.drive import build
from tests.hardware import stand_in
from tests.support.pixels import words

PICO = os.environ.get("SNAIL_FIRMWARE", "")
PICO_PANELS = ["oled", "oled-i2c", "eink29", "eink213", "eink154", "eink42"]
PICO_PANELS += ["sh1106", "sh1106-i2c", "waveshare29", "weact29", "waveshare-lcd13"]

# The Badger's panel and buttons, wired to a Pico by the same GPIO numbers.
BADGER = {"SNAIL_PANEL": "uc8151", "SNAIL_PRESSED": "high", "SNAIL_PIN_BACK": "none"}
for role, gpio in {"BUSY": 26, "UP": 15, "DOWN": 11, "LEFT": 12, "RIGHT": 14, "OK": 13}.items():
    BADGER[f"SNAIL_PIN_{role}"] = f"GP{gpio}"

# It reaches into the shell, to spare the emulator a walk through Settings and a long wait.
APP = """
import gc
import snail
from snail import context
count = 0
def key(k):
    global count
    count += 1
    shell = context.app.shell
    if k == "right":
        shell.preferences["turned"] = 1
        shell.apply_preferences()
    elif k == "left":
        gc.collect()  # which must not free anything that the panel still uses
        shell.panel.sleep(True)
        shell.panel.sleep(False)
    return True
def draw():
    snail.status("Left", str(count))
    snail.cards("AS 10H ?")
"""


def pictures(player):
    """A first frame; then a small change, a turn, a small change, and one after sleep."""
    with player:
        seen = [player.picture.tobytes()]
        for button in "ok", "right", "back", "left":
            player.press(button)
            seen.append(player.picture.tobytes())
    return seen


@pytest.mark.parametrize("panel", [*PICO_PANELS, "macropad", "picosystem", "badger"])
def test_circuitpython_shows_what_the_simulator_shows(boot, panel):
    on_a_pico = panel in (*PICO_PANELS, "badger")
    firmware = Path(PICO) if on_a_pico else Path(PICO).parent / f"{panel}.uf2"
    if not (PICO and firmware.is_file()):
        pytest.skip("SNAIL_FIRMWARE does not lead to this board's UF2")
    pytest.importorskip("rp2040py")
    from host_sim.emulator import Emulator

    files = {"apps/probe.py": APP}
    simulated = pictures(boot("probe", panel, files=files))
    assert len(set(simulated)) == 5
    settings = BADGER if panel == "badger" else {}
    emulated = pictures(Emulator(firmware, "probe", panel, files=files, settings=settings))
    assert [a == b for a, b in zip(emulated, simulated, strict=True)] == [True] * 5


@pytest.mark.parametrize("name", stand_in.BOARDS)
def test_another_chips_board_runs_on_circuitpython_when_wired_to_a_pico(boot, monkeypatch, name):
    """Its profile, drivers and buttons are the real ones. Its chip and `board` module are not."""
    if not PICO:
        pytest.skip("SNAIL_FIRMWARE is not set")
    from host_sim.emulator import Emulator

    panel, fitted, code = stand_in.on_a_pico(name)
    files = {"apps/probe.py": APP}
    simulated = pictures(boot("probe", panel, files=files))
    launcher = boot(None, panel).picture.tobytes()
    monkeypatch.setitem(HANDHELDS, panel, fitted)
    files["code.py"] = code
    emulated = pictures(Emulator(PICO, "probe", panel, files=files))
    assert [a == b for a, b in zip(emulated, simulated, strict=True)] == [True] * 5
    with Emulator(PICO, None, panel, files={"code.py": code}) as board:
        assert "70%" in board.lines[0] and board.picture.tobytes() == launcher


def test_the_badger_w_runs_on_the_pico_ws_circuitpython(boot):
    firmware = Path(PICO).with_name("pico_w.uf2") if PICO else None
    if not (firmware and firmware.is_file()):
        pytest.skip("SNAIL_FIRMWARE does not lead to the Pico W's UF2")
    from host_sim.emulator import Emulator

    files = {"apps/probe.py": APP}
    simulated = pictures(boot("probe", "badger-w", files=files))
    files["code.py"] = stand_in.with_its_own_pins("badger-w")
    # The drive is small, and the other apps are not needed.
    files |= {name: None for name in build.build() if name.startswith("apps/")}
    assert pictures(Emulator(firmware, "probe", "badger-w", files=files)) == simulated


@pytest.fixture
def emulate():
    if not PICO:
        pytest.skip("SNAIL_FIRMWARE is not set")
    return partial(pytest.importorskip("host_sim.emulator").Emulator, PICO)


@pytest.mark.parametrize("panel", ["oled-i2c", "sh1106", "sh1106-i2c", "waveshare-lcd13", "eink29"])
def test_the_panel_starts_again_after_a_reload(emulate, panel):
    with emulate("probe", panel, files={"apps/probe.py": APP}) as board:
        first = board.picture.tobytes()
        board.press("ok")
        assert board.picture.tobytes() != first
        board.ctrl_c()
        board.type("\x04")
        board.run(8000, lambda: board.running)
        board.settle()
        assert board.picture.tobytes() == first


def test_loosely_typed_settings_are_read_and_a_wrong_key_is_a_notice(emulate):
    text = "\ufeffexport snail-pin-busy = \u201cnone\u201d\r\n'SNAIL_PIN_RESET'=none\r\nSNAIL_X=1"
    with emulate(None, "eink213", files={"settings.toml": text}) as board:
        assert "SNAIL_X is not a setting" in words(board)
        board.wait(3000)  # with no BUSY wire, a refresh is given longer than it takes
        board.press("back")
        assert "Billy" in board.text and "busy" not in board.rig.wires


def test_a_panel_that_cannot_start_blinks_the_led(emulate):
    with emulate(settings={"SNAIL_PIN_SCK": "GP9"}, strict=False) as board:
        levels = ""
        for _ in range(22):
            board.wait(250)
            levels += "01"[board.board.chip.mcu.gpio[25].output_value]
        assert "010101" in levels
        assert board.console.count("The display cannot start: Invalid pins") == 2
