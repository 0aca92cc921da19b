"""Cut the power all through each way of writing; every app must keep its old blob or its new one.

The sweeps take a sample of the steps, closer together in erases. SNAIL_THOROUGH=1 takes every step
of the main ones, and more of the rest. `pytest -s` prints the counts.
"""

import pytest

from host_sim.devices.flash.chip import ERASE_STEPS, SECTOR
from snail.saves import layout
from snail.saves.transfer import make_inbox
from tests.saves.cuts import (
    FOLDED,
    NAMES,
    NEW,
    OLD,
    check,
    cut,
    erases_of,
    played,
    restart,
    save,
    sweep,
)


def test_append(new_console, thorough):
    prepared = played(new_console(), full=False)
    for console in sweep(prepared, save("x" * 1024), 1 if thorough else 7):
        check(console, OLD, {**OLD, "game": "x" * 1024})


def test_fold(new_console, thorough):
    prepared = played(new_console(), full=True)
    for console in sweep(prepared, save(NEW["game"]), *((1,) if thorough else (211, 7))):
        assert console.flash.drive_start not in console.flash.chip.erases
        check(console, OLD, NEW)
        assert not console.store.notice


def test_fold_in_a_heap_with_no_large_gap(new_console, thorough):
    def small_bytearray(size=0):
        if size > 512:
            raise MemoryError
        return bytearray(size)

    def action(console):
        console.flash.start_usb()
        console.reload()._builtins["bytearray"] = small_bytearray
        console.store.save("game", NEW["game"])

    prepared = played(new_console(), full=True)
    assert [sector for _, sector in erases_of(prepared, action)[0]].count(0) > 5
    for console in sweep(prepared, action, *((7,) if thorough else (1511, 29))):
        check(console, OLD, NEW)
        assert not console.store.notice


def test_fold_with_a_pc_attached_at_the_next_start_and_no_boot_py(new_console, thorough):
    prepared = played(new_console(), full=True)
    for console in sweep(prepared, save(NEW["game"]), *((7,) if thorough else (601, 11))):
        console.flash.pc_attached = True
        console.flash.power_on()
        console.flash.start_usb()
        blobs = console.reload().blobs(NAMES)
        assert blobs in (OLD, NEW)
        console.store.save("game", "later" * 100)
        assert console.reload().blobs(NAMES) == {**blobs, "game": "later" * 100}


def test_fold_of_64_full_blobs(new_console, thorough):
    prepared, full = new_console(), {f"app {i}": chr(48 + i) * 1024 for i in range(64)}
    prepared.save_all(full)
    played(prepared, full=True)
    for console in sweep(prepared, save(NEW["game"]), *((211, 5) if thorough else (19001, 1009))):
        check(console, OLD, NEW)
        assert console.blobs(full) == full


def test_fold_without_nvm(new_console, thorough):
    prepared = played(new_console(nvm_size=0), full=False)
    for console in sweep(prepared, save(NEW["game"]), *((1,) if thorough else (601, 11))):
        check(console, OLD, NEW)


def test_compaction_falls_back_to_the_last_fold_at_worst(new_console, thorough):
    prepared = played(new_console(pc=True), full=True)
    fell_back = 0
    for console in sweep(prepared, save(NEW["game"]), 1 if thorough else 41, 1 if thorough else 3):
        blobs = console.reset().blobs(NAMES)
        for name in NAMES:
            assert blobs.get(name) in (FOLDED.get(name), OLD.get(name), NEW.get(name))
        fell_back += blobs not in (OLD, NEW)
        console.store.save("game", "later")
        assert console.reload().blobs(NAMES) == {**blobs, "game": "later"}
    assert fell_back


def test_taking_in_an_inbox(new_console, thorough):
    prepared = played(new_console(), full=False)
    prepared.flash.write("saves/inbox.bin", make_inbox({"game": NEW["game"]}, 1))
    for console in sweep(prepared, restart, *((3,) if thorough else (601, 11))):
        check(console, NEW)
        assert console.reset().store.load("game") == "later"


@pytest.mark.parametrize("first_cut", ["copy", "journal's erase", "journal's header"])
def test_recovery_from_a_cut_fold(new_console, first_cut, thorough):
    prepared, action = played(new_console(), full=True), save(NEW["game"])
    erases, _ = erases_of(prepared, action)
    step = {
        "copy": erases[0][0] + 4,
        "journal's erase": erases[-1][0] + 4,
        "journal's header": erases[-1][0] + ERASE_STEPS + 10,
    }[first_cut]
    for console in sweep(cut(prepared, action, step), restart, *((1,) if thorough else (601, 11))):
        check(console, OLD if first_cut == "copy" else NEW)


def test_making_a_deleted_copy_again(new_console, thorough):
    """That rewrites the FAT and the saves folder: those windows stay open."""
    prepared = played(new_console(), full=True)
    prepared.flash.delete("saves/b")
    cells = prepared.flash.chip.cells
    exposed = {prepared.flash.drive_start, cells.index(b"GUARD   BIN") // SECTOR * SECTOR}
    for console in sweep(prepared, restart, *((53, 2) if thorough else (9001, 251))):
        if console.flash.chip.torn in exposed:
            blobs = console.reset().blobs(NAMES)
            assert blobs in (OLD, {name: OLD[name] for name in OLD.keys() - {"still"}})
        else:
            check(console, OLD)


def test_making_the_copies_loses_no_blob_even_if_it_loses_the_drive(new_console, thorough):
    prepared = new_console(pc=True, start=False)
    prepared.flash.start_usb()
    prepared.reload().save_all(OLD)
    for console in sweep(prepared, restart, *((53, 2) if thorough else (9001, 251))):
        assert console.reset().blobs(NAMES) == OLD
        console.store.save("game", "later")
        assert console.reload().blobs(NAMES) == {**OLD, "game": "later"}


@pytest.mark.parametrize("earlier_copy", ["never made", "deleted"])
def test_a_torn_copy_never_voids_the_journal_even_if_it_is_the_only_one(new_console, earlier_copy):
    prepared = new_console(pc=True, start=earlier_copy == "deleted")
    prepared.flash.start_usb()
    prepared.reload().save_all(OLD)
    journal = bytes(prepared.flash.nvm[:])
    prepared.flash.write("saves/inbox.bin", make_inbox({}, 1))
    prepared.boot()
    prepared.flash.delete("saves/inbox.bin")
    (written,) = (path for path in layout.COPIES if b"recent" in prepared.flash.read(path))
    data = prepared.flash.read(written)
    for path in layout.COPIES:
        prepared.flash.write(path, b"")
    prepared.flash.nvm[:] = journal
    for end in range(layout.PADDING, data.index(b"\xfd\0\0") + 1, 3):
        console = prepared.clone()
        console.flash.write(written, data[:end])
        assert console.reset().blobs(NAMES) == OLD
        assert bool(console.store.notice) == (earlier_copy == "deleted")
