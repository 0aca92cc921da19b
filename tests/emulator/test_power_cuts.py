"""Saves on real CircuitPython, above all power cuts. docs/saves.md says what must survive."""

import shutil
import subprocess

import pytest

from host_sim.devices.flash import Flash
from host_sim.devices.flash.chip import ERASE_STEPS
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
FOLDER_ENTRY = b"SAVE    BIN\x20"


class Trial:
    """A board with no shell, which runs the code that it is sent."""

    def __init__(self, firmware, flash=None, megabytes=1):
        drive = LoadedDrive(files={"code.py": LISTEN}, precompiled=True, megabytes=megabytes)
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
    torn = flash.chip.torn
    if FOLDER_ENTRY not in before.chip.cells[torn : torn + 4096]:  # that cut has its own test
        assert now.keys() == was.keys()
        run_disk_check(flash, tmp_path)


def run_disk_check(flash, tmp_path):
    fsck = shutil.which("fsck.fat") or shutil.which("fsck.fat", path="/usr/sbin")
    if fsck:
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


@pytest.mark.parametrize("into_erase", [ERASE_STEPS - 1, ERASE_STEPS, ERASE_STEPS + 10])
def test_a_cut_in_a_copys_folder_costs_no_space(firmware, folded, tmp_path, into_erase):
    """The repair leans on FatFs's own ways, so it must be shown on the real one."""
    trial = about_to("fold", firmware, folded)
    chip, erase = trial.flash.chip, trial.flash.chip.erase

    def cut_in_folder(sector):
        if FOLDER_ENTRY in chip.cells[sector : sector + 4096]:
            chip.cut_after(into_erase)
        erase(sector)

    chip.erase = cut_in_folder
    old = trial.letter
    trial.save("n")
    chip.erase = erase
    before = Flash.from_image(folded.image())
    assert len(Flash.from_image(trial.flash.image()).listdir("/saves")) == 3
    assert trial.flash.image().count(FOLDER_ENTRY) == 1

    trial.board.power_cycle()
    trial.finish()
    trial.do(REPORT)
    assert f"found {old} 1000 kept" in trial.lines
    after = Flash.from_image(trial.flash.image())
    assert after.files().keys() == before.files().keys()
    assert after.listdir("/saves") == before.listdir("/saves")
    assert trial.flash.image()[:4096] == folded.image()[:4096], "the FAT is as it was"
    run_disk_check(trial.flash, tmp_path)


REMEMBER = """
from snail.shell.saver import Saver
saver = Saver()
kept = saver.remember("Notes")
"""


def test_a_lasting_dict_works_as_a_dict_and_lasts(firmware):
    trial = Trial(firmware)
    value = {"list": [1, -2.5, None, True, 10**20], "text": 'é"\\\n\x00😀'}
    trial.do(REMEMBER + "kept.add_defaults({'default': 1})")
    trial.do("kept.update({str(n): 'item %d' % n for n in range(200)}, gone=1)")
    trial.do(f"kept['A^b'] = {value!a}; kept.setdefault('a^b', (1,)); del kept['gone']")
    trial.do(
        "print(kept.pop('7'), len(kept), 'default' in kept, len(kept.copy()), len(list(kept)))"
    )
    assert "item 7 202 True 202 202" in trial.lines
    trial.do("saver.flush(0, True)")
    trial.board.power_cycle()
    trial.finish()
    trial.do(REMEMBER + f"print(len(kept), kept['199'], kept['a^b'], kept['A^b'] == {value!a})")
    assert "201 item 199 [1] True" in trial.lines


BUSY_HEAP = """
import gc
import snail.saves.upkeep
gc.collect()
ballast = []
while gc.mem_free() > 85000: ballast.append(bytearray(500))
"""


def test_entries_added_one_by_one_are_folded_in_a_busy_heap(firmware, folded):
    trial = Trial(firmware, folded)
    trial.do(BUSY_HEAP + REMEMBER)
    trial.do("for n in range(200): kept[str(n)] = 'item number %d' % n; saver.flush(0, True)")
    trial.do("print(len(saver.pending), repr(saver.notice))")
    assert "0 ''" in trial.lines


MOUNT_SAVES = """
import storage
class Blocks:
    data = bytearray(100 * 512)
    def readblocks(self, n, buffer): buffer[:] = self.data[n * 512 : n * 512 + len(buffer)]
    def writeblocks(self, n, buffer): self.data[n * 512 : n * 512 + len(buffer)] = buffer
    def ioctl(self, op, _): return {4: 100, 5: 512}.get(op, 0)
storage.VfsFat.mkfs(Blocks())
storage.mount(storage.VfsFat(Blocks()), "/saves")
from snail.saves import layout, system
print(system.mount_point(), layout.size_of("/saves/inbox.bin"), layout.read(layout.INBOX, 0, 9))
"""


def test_the_inbox_is_reached_under_a_drive_mounted_at_saves(firmware, folded):
    flash = Flash.from_image(folded.image(), bytes(folded.nvm[:]))
    flash.write("saves/inbox.bin", b"hidden")
    trial = Trial(firmware, flash)
    trial.do(MOUNT_SAVES)
    assert "/saves -1 b'hidden'" in trial.lines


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
