"""The firmware in ordinary use, on real CircuitPython."""

import re

import pytest
from PIL import Image

from host_sim.testing import Simulator

FIXED = """
import snail

def draw():
    snail.status("Fixed", "screen")
    snail.rule()
    snail.cards("AS 10H ?", "Hand")
    snail.bar(2, 3)
    snail.hint(ok="yes", down="no")
"""


def bankroll(text):
    return int(re.search(r"\$(\d+)", text)[1])


@pytest.mark.parametrize("panel", ["oled", "eink29"])
def test_a_hand_of_billy_is_remembered_after_a_reset(emulate, panel):
    board = emulate(panel=panel)
    assert "> Billy" in board.lines
    board.press("ok")
    assert (board.app, bankroll(board.text)) == ("billy", 500)
    for _ in range(5):  # a push leaves the bankroll as it was
        board.press("ok", "down", "ok")
        if bankroll(board.text) != 500:
            break
    left = bankroll(board.text)
    assert left != 500

    board.reboot()
    assert board.app == ""
    board.press("ok")
    assert bankroll(board.text) == left


@pytest.mark.parametrize("panel", ["oled", "oled-i2c", "eink29"])
def test_screens_are_the_simulators_pixel_for_pixel(emulate, boot, panel):
    options = {"app": "fixed", "panel": panel, "files": {"apps/fixed.py": FIXED}}
    board, simulator = emulate(**options), boot(**options)
    pictures = set()
    for buttons in [], ["back"], ["down"]:
        board.press(*buttons)
        simulator.press(*buttons)
        assert board.lines == simulator.lines
        assert board.picture.tobytes() == simulator.picture.tobytes()
        pictures.add(board.picture.tobytes())
    assert len(pictures) == 3


def test_an_idle_board_sleeps_ticks_on_and_wakes_to_a_button(emulate):
    source = """
import snail
keys = 0
def start(): snail.every(20_000)
def tick(): print("tick")
def key(k):
    global keys
    keys += 1
def draw(): snail.text(f"{keys} keys")
"""
    board = emulate("slow", files={"apps/slow.py": source}, saves={"/settings": "sleep=30"})
    lit = board.picture.tobytes()
    board.wait(31_000)
    assert board.rig.panel.asleep
    board.wait(31_000)  # well past the watchdog's 8 s
    assert board.rig.panel.asleep
    assert board.console.count("tick") == 3

    board.press("ok")
    board.wait(100)
    assert board.picture.tobytes() == lit
    board.press("ok")
    assert board.text == "1 keys"


def test_the_command_plays_records_and_keeps_the_drive(firmware, snail_command, tmp_path):
    app, drive = tmp_path / "tally.py", tmp_path / "drive"
    app.write_text(
        "import snail\n"
        "def key(k):\n"
        "    print('got', k)\n"
        "    snail.save(snail.load() + k[0])\n"
        "    if k == 'left': 1 / 0\n"
        "def draw(): snail.text('<' + snail.load() + '>')\n"
    )
    command = "sim", app, "--firmware", firmware, "--drive", drive, "--dump", "--keys"
    pictures = "--screenshot", tmp_path / "s.png", "--record", tmp_path / "r.gif"
    code, out, err = snail_command(*command, "wait:100,up,reboot,wait:100,down", *pictures)
    assert (code, out) == (0, "<ud>\n")
    assert "got up" in err and "snail>" not in err
    with Image.open(tmp_path / "r.gif") as recording:
        assert recording.n_frames >= 3
    with Simulator(app, drive=drive) as simulator, Image.open(tmp_path / "s.png") as screenshot:
        assert simulator.text == "<ud>"
        assert screenshot.tobytes() == simulator.picture.tobytes()
    assert b"TRACE" not in (drive / "settings.toml").read_bytes()
    assert b"seed" not in (drive / "boot.py").read_bytes()

    code, out, err = snail_command(*command, "left")
    assert code == 1
    assert err.count("ZeroDivisionError") == 1 and "tally.py line 5" in out
