"""Cut the power all through each way of writing; every app must keep its old blob or its new one.

The sweeps take a sample of the steps, closer together in erases. SNAIL_THOROUGH=1 takes every step
of the main ones, and more of the rest. `pytest -s` prints the counts.
"""

import pytest

from host_sim.devices.flash import PowerCut
from host_sim.devices.flash.chip import ERASE_STEPS, SECTOR
from snail.saves import layout
from snail.saves.transfer import make_inbox

FOLDED = {"game": "folded", "still": "folded", "moved": "folded", "erased": "folded"}
OLD = {"game": "old", "still": "folded", "moved": "recent", "added": "recent"}
NEW = {**OLD, "game": "né" * 100}
NAMES = [*FOLDED, "added"]


def played(console, *, full):
    """Put FOLDED on the drive and, through blobs that must not come back, OLD on top."""
    console.save_all(dict.fromkeys(FOLDED, "ancient"))
    if console.flash.nvm:
        console.fold()
    console.save_all(FOLDED)
    if console.flash.nvm:
        console.fold()
    if not console.flash.pc_attached:
        console.save_all(dict.fromkeys(OLD.keys() - {"still"}, "superseded"))
    if full:
        for letter in "xyz":
            console.store.save("filler", letter * 1000)
    console.save_all({**OLD, "erased": ""})
    if full:
        console.fill_journal()
    return console


def save(blob):
    def action(console):
        console.flash.start_usb()
        console.reload().store.save("game", blob)

    return action


def restart(console):
    console.reset()


def cut(prepared, action, step):
    console = prepared.clone()
    chip = console.flash.chip
    # Nothing writes before boot.py, so the cut can be set as the power comes on.
    power_on = chip.power_on
    chip.cut_after(step, seed=step)
    chip.power_on = lambda: None
    with pytest.raises(PowerCut):
        action(console)
    chip.power_on = power_on
    return console


def erases_of(prepared, action):
    """The first step and the sector of each erase that an action makes, and its steps in all."""
    console = prepared.clone()
    chip, erases = console.flash.chip, []
    erase = chip.erase
    chip.erase = lambda sector: (erases.append((chip.steps, sector)), erase(sector))
    action(console)
    return erases, chip.steps


def sweep(prepared, action, stride, erase_stride=1):
    """A console for each cut, still without power."""
    erases, total = erases_of(prepared, action)
    steps = set(range(0, total, stride))
    for number, (start, _) in enumerate(erases):
        # The first bytes after an erase are a header or a folder's entries.
        end = min(total, start + ERASE_STEPS + 2 * layout.HEADER)
        steps.update(range(start + number * 13 % erase_stride, end, erase_stride))
    assert steps
    print(len(steps), "cuts of", total)
    for step in sorted(steps):
        yield cut(prepared, action, step)


def check(console, *allowed):
    """After a reset the blobs are one of those allowed, the firmware is whole, and saving works."""
    blobs = console.reset().blobs(NAMES)
    assert blobs in allowed
    assert all(console.flash.read(path) == data for path, data in console.firmware.items())
    console.store.save("game", "later")
    assert console.reload().blobs(NAMES) == {**blobs, "game": "later"}


def test_append(new_console):
    prepared = played(new_console(), full=False)
    for console in sweep(prepared, save("x" * 1024), 1):
        check(console, OLD, {**OLD, "game": "x" * 1024})


def test_fold(new_console, thorough):
    prepared = played(new_console(), full=True)
    for console in sweep(prepared, save(NEW["game"]), *((1,) if thorough else (101, 3))):
        assert console.flash.drive_start not in console.flash.chip.erases
        check(console, OLD, NEW)
        assert not console.store.notice


def test_fold_with_a_pc_attached_at_the_next_start_and_no_boot_py(new_console, thorough):
    prepared = played(new_console(), full=True)
    for console in sweep(prepared, save(NEW["game"]), *((7,) if thorough else (307, 5))):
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
    for console in sweep(prepared, save(NEW["game"]), *((211, 5) if thorough else (9001, 509))):
        check(console, OLD, NEW)
        assert console.blobs(full) == full


def test_fold_without_nvm(new_console, thorough):
    prepared = played(new_console(nvm_size=0), full=False)
    for console in sweep(prepared, save(NEW["game"]), *((1,) if thorough else (307, 7))):
        check(console, OLD, NEW)


def test_compaction_falls_back_to_the_last_fold_at_worst(new_console, thorough):
    prepared = played(new_console(pc=True), full=True)
    fell_back = 0
    for console in sweep(prepared, save(NEW["game"]), 1 if thorough else 13):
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
    for console in sweep(prepared, restart, *((3,) if thorough else (307, 7))):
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
    for console in sweep(cut(prepared, action, step), restart, *((1,) if thorough else (307, 7))):
        check(console, OLD if first_cut == "copy" else NEW)


def test_recovery_from_a_lost_folder_entry(new_console, thorough):
    """Making the copy again rewrites the FAT and the saves folder: those windows stay open."""
    prepared, action = played(new_console(), full=True), save(NEW["game"])
    erases, _ = erases_of(prepared, action)
    prepared = cut(prepared, action, erases[-2][0] + ERASE_STEPS)
    cells = prepared.flash.chip.cells
    exposed = {prepared.flash.drive_start, cells.index(b"GUARD   BIN") // SECTOR * SECTOR}
    for console in sweep(prepared, restart, *((53, 2) if thorough else (4001, 127))):
        if console.flash.chip.torn in exposed:
            blobs = console.reset().blobs(NAMES)
            assert blobs in (OLD, {name: OLD[name] for name in OLD.keys() - {"still"}})
        else:
            check(console, OLD)


def test_making_the_copies_loses_no_blob_even_if_it_loses_the_drive(new_console, thorough):
    prepared = new_console(pc=True, start=False)
    prepared.flash.start_usb()
    prepared.reload().save_all(OLD)
    for console in sweep(prepared, restart, *((53, 2) if thorough else (4001, 127))):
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
