"""The power fails inside a save, on real CircuitPython. docs/saves.md says what must survive."""

import shutil
import subprocess

import pytest

from host_sim.devices.flash import Flash
from host_sim.drive.loaded import LoadedDrive
from host_sim.emulator.board import Board
from snail.saves.transfer import read_copies

LISTEN = """
import time
from snail.saves import Store
store = Store()
time.sleep(0.1)
while True:
    print("ready")
    exec(eval(input()))
"""
# No USB drive is emulated, so this refuses as CircuitPython does while a PC has the drive.
HELD_BY_A_PC = """
import sys
class storage:
    getmount = __import__("storage").getmount
    def remount(*_, **__):
        raise RuntimeError("Cannot remount path when visible via USB.")
sys.modules["storage"] = storage
"""
REPORT = """
game = store.load("game")
print("found", game[:1], game.count(game[:1]), store.load("other"))
store.save("game", "again")
print("then", Store().load("game"))
"""
CUTS = 6


class Trial:
    """A board with no shell, which runs the code that it is sent."""

    def __init__(self, firmware, flash=None):
        drive = LoadedDrive(files={"code.py": LISTEN})
        if flash:
            drive.flash = Flash.from_image(flash.image(), bytes(flash.nvm[:]))
        self.flash, self.lines = drive.flash, []
        self.board = Board(firmware, drive, self.lines.append)
        self.finish()

    def finish(self):
        self.lines.clear()
        self.board.run(20_000, lambda: "ready" in self.lines or "Code done running." in self.lines)
        assert "ready" in self.lines or not self.board.chip.powered, self.lines

    def do(self, source):
        self.board.serial.send(repr(source).encode() + b"\r")
        self.finish()

    def save(self, letters):
        """Three of these blobs fill the journal."""
        self.do(f"for letter in {letters!r}: store.save('game', letter * 1000)")
        self.letter = letters[-1]


@pytest.fixture(scope="module")
def folded(firmware):
    """A flash that has been through one fold."""
    trial = Trial(firmware)
    trial.do("store.save('other', 'kept')")
    trial.flash.chip.erases.clear()
    trial.save("abcf")
    assert trial.flash.chip.erases
    return trial.flash


def check_drive(flash, before, tmp_path):
    start = flash.drive_start
    assert flash.image()[:4096] == before.image()[:4096], "the boot record or the FAT changed"
    assert not flash.chip.erases[start]
    was, now = (Flash.from_image(each.image()).files() for each in (before, flash))
    assert all(now.get(name) == data for name, data in was.items() if "save.bin" not in name)
    fsck = shutil.which("fsck.fat") or shutil.which("fsck.fat", path="/usr/sbin")
    if fsck and now.keys() == was.keys():  # a cut in a copy's folder entry may lose that copy
        (tmp_path / "drive.img").write_bytes(flash.image())
        checked = subprocess.run([fsck, "-n", tmp_path / "drive.img"], capture_output=True)
        assert checked.returncode == 0, checked.stdout


@pytest.mark.parametrize("cut", range(CUTS))
@pytest.mark.parametrize("kind", ["append", "fold", "compaction"])
def test_a_cut_leaves_whole_blobs_and_a_sound_drive(firmware, folded, lengths, tmp_path, kind, cut):
    trial = about_to(kind, firmware, folded)
    # From the first step to the last, which for an erase means within it.
    trial.flash.chip.cut_after(20 + (lengths(kind) - 21) * cut // (CUTS - 1), seed=cut)
    allowed = {trial.letter, "n"}
    if kind == "compaction":  # it may fall back to the last fold, or to a save made since
        copies = [
            Flash.from_image(folded.image()).files()[f"saves/{copy}/save.bin"] for copy in "ab"
        ]
        allowed |= {read_copies(copies)[1]["game"][0], *"foy"}
    trial.save("n")
    assert not trial.board.chip.powered
    check_drive(trial.flash, folded, tmp_path)

    trial.board.power_cycle()
    trial.finish()
    trial.do(REPORT)
    assert any(f"found {letter} 1000 kept" in trial.lines for letter in allowed), trial.lines
    assert "then again" in trial.lines


def about_to(kind, firmware, folded):
    trial = Trial(firmware, folded)
    trial.save("o")
    while kind != "append" and trial.flash.nvm[3096:] == b"\xff" * 1000:
        trial.save("y" if trial.letter == "o" else "o")
    if kind == "compaction":
        trial.do(HELD_BY_A_PC)
    return trial


@pytest.fixture(scope="module")
def lengths(firmware, folded):
    """How many steps of the supply each kind of save takes."""
    known = {}

    def length(kind):
        if kind not in known:
            trial = about_to(kind, firmware, folded)
            chip, before = trial.flash.chip, trial.flash.chip.steps
            trial.save("n")
            known[kind] = chip.steps - before
            erased = {"drive" if sector else "nvm" for sector in chip.erases}
            assert (
                erased == {"append": set(), "fold": {"nvm", "drive"}, "compaction": {"nvm"}}[kind]
            )
        return known[kind]

    return length
