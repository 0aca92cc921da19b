"""A Pico W has half a Pico's drive and less heap, and its nvm lies elsewhere."""

import pytest

from host_sim.emulator import Emulator
from host_sim.errors import UserError

TALLY = """
import os, snail
def key(k): snail.save(snail.load() + "x" * 300)
def draw():
    block, _, blocks = os.statvfs("/")[:3]
    snail.text(f"{len(snail.load())} saved")
    snail.text(f"{block * blocks // 1024} KB")
"""


def test_saves_outlast_a_reset_on_its_small_drive(pico_w_firmware):
    with Emulator(pico_w_firmware, "tally", files={"apps/tally.py": TALLY}) as board:
        assert 480 < int(board.lines[1].split()[0]) <= 508
        board.press("ok", "ok")
        board.reboot()
        assert board.lines[0] == "600 saved"
        board.press("ok")
        board.reboot()
        assert board.lines[0] == "900 saved"


@pytest.mark.parametrize("panel", ["oled", "eink29"])
def test_billy_deals_in_its_smaller_heap(pico_w_firmware, panel):
    with Emulator(pico_w_firmware, "billy", panel) as board:
        betting = board.picture.tobytes()
        board.press("ok")
        assert board.app == "billy" and board.picture.tobytes() != betting


def test_files_that_would_fit_only_a_pico_are_refused(pico_w_firmware):
    with pytest.raises(UserError, match="508 KB"):
        Emulator(pico_w_firmware, files={"book.txt": bytes(400_000)})
