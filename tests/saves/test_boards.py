"""Boards unlike a Pico: small drives, other ports, older CircuitPython and a drive for saves."""

import errno
import random

import pytest

from host_sim.devices.flash import PICO_W_MEGABYTES, Flash, PowerCut
from host_sim.devices.flash.ports import ESP32, NRF52840, RP2350, SAMD51
from snail.saves import layout
from snail.saves.transfer import make_inbox, read_copies, room_needed
from tests.saves.cuts import FOLDED, NAMES, NEW, OLD, check, played, restart, save, sweep

INBOX = "saves/inbox.bin"
erasing_ports = pytest.mark.parametrize("port", [ESP32, SAMD51, NRF52840], ids=lambda p: p.platform)


def free_space(flash):
    cluster, _, _, free, *_ = flash.statvfs("/")
    return cluster * free


@pytest.mark.parametrize(("megabytes", "kilobytes"), [(PICO_W_MEGABYTES, 72), (1, 176)])
def test_the_room_that_a_pc_is_told_of_is_enough(new_console, megabytes, kilobytes):
    console = new_console(megabytes=megabytes, start=False)
    assert room_needed(int(megabytes * 2**20)) == kilobytes * 1024
    console.flash.write("ballast", bytes(free_space(console.flash) - kilobytes * 1024))
    assert not console.reset().store.notice
    assert all(map(console.flash.read, layout.COPIES)) and free_space(console.flash) < 4096


def test_a_small_drive_holds_23_full_blobs_and_then_refuses(new_console):
    console, stored = new_console(megabytes=PICO_W_MEGABYTES), {}
    with pytest.raises(console.SaveError, match="no room"):
        for number in range(30):
            console.store.save(f"app {number}", "x" * 1024)
            stored[f"app {number}"] = "x" * 1024
    assert len(stored) == 23 and console.reset().blobs() == stored


@pytest.mark.parametrize(("made_on", "moved_to"), [(1, PICO_W_MEGABYTES), (PICO_W_MEGABYTES, 1)])
def test_copies_keep_their_size_on_another_drive(new_console, made_on, moved_to):
    first = played(new_console(megabytes=made_on), full=False).fold()
    files = first.flash.files()
    del files["saves/a/save.bin"]
    console = new_console(Flash(files, megabytes=moved_to))
    assert console.fold().fold().blobs(NAMES) == OLD
    assert {len(console.flash.read(path)) for path in layout.COPIES} == {
        len(files["saves/b/save.bin"])
    }


def test_boot_py_borrows_the_drive_on_circuitpython_before_10_0_1(new_console):
    console = new_console(pc=True, start=False)
    console.flash.boot_may_write = False
    console.flash.write(INBOX, make_inbox({"game": "restored"}, 1))
    assert console.reset().blobs() == {"game": "restored"} and not console.store.notice
    assert console.flash.pc_may_write


class FruitJam:
    """CIRCUITPY, with a second drive mounted at /saves that only code may write."""

    def __init__(self):
        self.root = Flash({"saves/placeholder.txt": b"hidden"}, port=RP2350)
        self.saves = Flash(megabytes=2, nvm_size=0)

    def getmount(self, path):
        if path not in ("/", "/saves"):
            raise OSError(errno.EINVAL)
        return (self.root if path == "/" else self.saves).getmount("/")

    def __getattr__(self, name):
        if name not in ("open", "stat", "statvfs", "listdir", "mkdir", "rmdir", "remove"):
            return getattr(self.root, name)

        def call(path, *more):
            if path.split("/")[1] == "saves":
                return getattr(self.saves, name)(path.removeprefix("/saves") or "/", *more)
            return getattr(self.root, name)(path, *more)

        return call


def test_a_fruit_jam_folds_under_a_pc_and_takes_its_inbox_from_circuitpy(new_console):
    board = FruitJam()
    board.root.pc_attached = True
    console, stored = new_console(board), {name: name * 1024 for name in "abcdefgh"}
    console.save_all(stored)
    board.root.write(INBOX, make_inbox({"a": "restored"}, 1))
    assert console.reset().blobs() == {**stored, "a": "restored"}
    files = [board.saves.read(f"{name}/save.bin") for name in "ab"]
    assert read_copies(files)[1] == {**stored, "a": "restored"}


@erasing_ports
def test_on_other_ports_a_cut_in_any_write_loses_older_bytes_of_nvm(port):
    flash = Flash(port=port)
    assert set(flash.nvm[:]) == set(port.nvm.BLANK)
    flash.nvm[100], flash.nvm[5000] = b"ab"
    flash.chip.cut_after(130)
    with pytest.raises(PowerCut):
        flash.nvm[200] = 1
    left = {ESP32: b"\0\0", SAMD51: b"\xff\xff", NRF52840: b"\xffb"}
    assert bytes([flash.nvm[100], flash.nvm[5000]]) == left[port]


@erasing_ports
def test_random_use_matches_a_dict(new_console, port):
    chance, console, expected = random.Random(1), new_console(port=port), {}
    for _ in range(80):
        name, blob = chance.choice("abcdef"), chance.choice("xyz") * chance.choice([0, 5, 900])
        console.flash.pc_attached = chance.random() < 0.5
        console.store.save(name, blob)
        expected[name] = blob
        chance.choices([lambda: None, console.reload, console.reset], [6, 2, 1])[0]()
        assert {name: console.store.load(name) for name in expected} == expected
        assert "damaged" not in console.store.notice


@erasing_ports
@pytest.mark.parametrize("journal", ["empty", "left by a PC"])
def test_without_a_pc_every_blob_is_old_or_new_after_a_cut(new_console, port, journal, thorough):
    prepared = new_console(port=port)
    prepared.save_all(FOLDED)
    prepared.flash.pc_attached = journal != "empty"
    prepared.save_all({**OLD, "erased": ""})
    prepared.flash.pc_attached = False
    strides = (7,) if thorough else (1511, 29) if port is ESP32 else (4001, 83)
    for console in sweep(prepared, save(NEW["game"]), *strides):
        check(console, OLD, NEW)


@erasing_ports
def test_under_a_pc_a_cut_falls_back_to_the_last_fold_and_the_user_was_told(new_console, port):
    prepared = new_console(port=port)
    prepared.save_all(FOLDED)
    prepared.flash.pc_attached = True
    prepared.store.save("game", "old")
    assert "could undo" in prepared.store.notice and len(prepared.store.notice) <= 110
    assert "could undo" in prepared.reload().store.notice, "a reload may have hidden the first"
    prepared.reload().save_all({**OLD, "erased": ""})
    assert not prepared.store.notice
    for console in sweep(prepared, save(NEW["game"]), 1009, 23):
        blobs = console.reset().blobs(NAMES)
        assert all(blobs.get(n) in (FOLDED.get(n), OLD.get(n), NEW.get(n)) for n in NAMES)


def test_an_esp32_warns_under_each_pc_and_not_after_a_reset_without_one(new_console):
    console = new_console(port=ESP32)
    for blob in "12":
        console.flash.pc_attached = True
        console.store.save("game", blob)
        assert "could undo" in console.store.notice
        console.flash.pc_attached = False
        assert not console.reset().store.notice


def test_an_esp32_takes_over_the_journal_of_release_1(new_console, thorough):
    """That release kept a journal on every port, as this one does on an RP2040."""
    old = played(new_console(nvm_size=8192), full=False).flash
    prepared = new_console(
        Flash.from_image(old.image(), bytes(old.nvm[:]), port=ESP32), start=False
    )
    for console in sweep(prepared, restart, *((7,) if thorough else (3001, 61))):
        check(console, OLD)


def test_an_esp32_rewrites_only_what_changed_and_a_reset_writes_nothing(new_console):
    console = new_console(port=ESP32)
    console.store.save_together([(f"app {n}", "x" * 1000) for n in range(20)])
    console.flash.write(INBOX, make_inbox({"game": "restored"}, 1))
    console.reset().save_all({"game": "1"})
    console.save_all({"game": "2"})
    erases = console.flash.chip.erases
    erases.clear()
    console.store.save("game", "3")
    assert erases.total() <= 3 and min(erases) > console.flash.drive_start
    changes = console.flash.changes
    assert console.reset().flash.changes == changes and console.store.load("game") == "3"


def test_an_esp32_tells_of_a_bad_inbox_once(new_console):
    console = new_console(port=ESP32)
    console.flash.write(INBOX, b"not an inbox")
    assert "inbox.bin" in console.reset().store.notice
    assert not console.reload().store.notice
