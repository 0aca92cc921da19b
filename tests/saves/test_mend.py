"""A cut while a copy's folder entry is rewritten must cost no space and no safety."""

import random
from collections import Counter

import pytest

from host_sim.devices.flash import PICO_W_MEGABYTES, Flash
from host_sim.devices.flash.chip import ERASE_STEPS, SECTOR
from host_sim.devices.flash.ports import ESP32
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

SAVE = save(NEW["game"])


def folder_erase(console):
    """The step at which the next save starts to erase the sector of a copy's folder."""
    cells = console.flash.chip.cells
    erases, _ = erases_of(console, SAVE)
    return [step for step, at in erases if b"SAVE    BIN" in cells[at : at + SECTOR]][-1]


def fat(console):
    return console.flash.image()[:SECTOR]


@pytest.mark.parametrize(
    "kind", [{}, {"megabytes": PICO_W_MEGABYTES}, {"megabytes": 8}, {"port": ESP32}], ids=str
)
def test_every_cluster_is_where_it_was(new_console, kind, thorough):
    prepared = played(new_console(**kind), full="port" not in kind)
    start = folder_erase(prepared)
    stride = 1 if thorough else 37 if kind else 3
    for step in range(start, start + ERASE_STEPS + 100, stride):
        console = cut(prepared, SAVE, step)
        check(console, OLD, NEW)
        assert fat(console) == fat(prepared), step
        assert console.flash.listdir("/saves") == prepared.flash.listdir("/saves")


def test_many_cuts_leave_a_console_as_safe_as_a_new_one(new_console):
    console = played(new_console(), full=True)
    before = fat(console)
    for number in range(12):
        console = cut(console, SAVE, folder_erase(console) + ERASE_STEPS - number % 2)
        assert console.reset().blobs(NAMES) == OLD and not console.store.notice
        for letter in "xyz":
            console.store.save("filler", letter * 1000)
        console.fill_journal()
    assert fat(console) == before


def test_the_hidden_copy_does_not_outrank_what_was_saved_before_the_repair(new_console):
    prepared = played(new_console(), full=True)
    console = cut(prepared, SAVE, folder_erase(prepared) + ERASE_STEPS)
    console.flash.pc_attached = True
    console.flash.power_on()
    console.flash.start_usb()
    console.reload().store.save("game", "since")
    start = erases_of(console, restart)[0]
    for step, _ in start[-5:]:
        assert cut(console, restart, step).reset().store.load("game") == "since"


def test_a_cut_in_the_repair(new_console, thorough):
    """It rewrites the FAT and the sector of the saves folder: those windows stay open."""
    whole = played(new_console(), full=True)
    prepared = cut(whole, SAVE, folder_erase(whole) + ERASE_STEPS)
    cells = prepared.flash.chip.cells
    exposed = {prepared.flash.drive_start, cells.index(b"GUARD   BIN") // SECTOR * SECTOR}
    for console in sweep(prepared, restart, *((53, 2) if thorough else (9001, 251))):
        if console.flash.chip.torn in exposed:
            blobs = console.reset().blobs(NAMES)
            assert blobs in (OLD, {name: OLD[name] for name in OLD.keys() - {"still"}})
        else:
            check(console, OLD)
            assert fat(console) == fat(whole)
            assert console.flash.listdir("/saves") == whole.flash.listdir("/saves")


def test_after_any_number_of_cuts_all_is_as_it_was_or_the_screen_says_so(new_console, thorough):
    """Up to four more cuts, each in the repair of the last, on a drive with files all around."""
    files = {f"lib/{number}.py": bytes([number]) * 700 for number in range(40)}
    new = Flash(files, megabytes=PICO_W_MEGABYTES)
    whole = played(new_console(new), full=True)
    prepared = cut(whole, SAVE, folder_erase(whole) + ERASE_STEPS)
    cells, chance, outcomes = whole.flash.chip.cells, random.Random(1), Counter()
    # The copies have these sectors to themselves. The others hold the FAT, or other files too.
    own = range(cells.index(b"SAVE    BIN") // SECTOR * SECTOR, len(cells))
    for _ in range(600 if thorough else 40):
        console, torn, is_gentle = prepared, [], chance.random() < 0.4
        for _ in range(chance.randint(1, 4)):
            erases, total = erases_of(console, restart)
            starts = [step for step, at in erases if at in own or not is_gentle] or [total]
            step = chance.choice(starts) + chance.choice([*range(ERASE_STEPS), 80, 160, 2000])
            if step < total:
                console = cut(console, restart, step)
                torn.append(console.flash.chip.torn)
                console.flash.power_on()  # which formats a drive that has lost its boot record
        console = console.clone().reset()
        notice = console.store.notice
        is_whole = (
            console.blobs(NAMES) == OLD
            and fat(console) == fat(whole)
            and files.items() <= readable_files(console).items()
        )
        assert is_whole or "disk check and snail doctor" in notice, torn
        assert len(notice) <= 110
        assert is_whole or any(at not in own and at >= whole.flash.drive_start for at in torn), torn
        assert all(blob in (OLD.get(n), FOLDED.get(n)) for n, blob in console.blobs(NAMES).items())
        if is_whole:
            assert console.fold().fold().blobs(NAMES) == OLD and not console.store.notice
            assert fat(console) == fat(whole)
        outcomes[is_whole] += 1
    assert min(outcomes[True], outcomes[False]) > 5, outcomes


def test_the_news_of_a_cut_repair_outlasts_a_cut_while_the_journal_is_erased(new_console):
    whole = played(new_console(), full=True)
    prepared = cut(whole, SAVE, folder_erase(whole) + ERASE_STEPS)
    folders = whole.flash.chip.cells.index(b"SAVE    BIN") // SECTOR * SECTOR
    in_repair = next(step for step, at in erases_of(prepared, restart)[0] if at >= folders)
    prepared = cut(prepared, restart, in_repair + ERASE_STEPS)
    erases, total = erases_of(prepared, restart)
    (start,) = [step for step, at in erases if at < prepared.flash.drive_start]
    header = start + ERASE_STEPS + SECTOR
    for step in *range(start - 2, start + ERASE_STEPS + 40, 3), *range(header, header + 32, 5):
        assert step < total
        console = cut(prepared, restart, step)
        assert "did not finish" in console.reset().store.notice, step
        assert console.blobs(NAMES) == OLD and not console.reset().store.notice


def readable_files(console):
    try:
        return console.flash.files()
    except OSError:
        return {}


def test_a_torn_size_does_not_make_small_copies_large(new_console):
    console = played(new_console(megabytes=PICO_W_MEGABYTES), full=False)
    before, cells = fat(console), console.flash.chip.cells
    assert b"folded" in console.flash.read("saves/a/save.bin"), "this is the current copy"
    cells[cells.index(b"SAVE    BIN") + 29] |= 2
    assert console.reset().reset().blobs(NAMES) == OLD
    assert fat(console) == before and len(console.flash.read("saves/a/save.bin")) == 32768


def test_a_copy_that_the_owner_moved_away_stays_theirs(new_console):
    console = played(new_console(), full=False)
    console.flash.remount("/", readonly=False)
    console.flash.rename("/saves/b/save.bin", "/mine.bin")
    mine = console.flash.read("mine.bin")
    assert console.reset().fold().fold().blobs(NAMES) == OLD
    assert console.flash.read("mine.bin") == mine


def test_a_drive_too_full_for_the_repair_says_so_and_is_repaired_later(new_console):
    prepared = played(new_console(), full=True)
    before = fat(prepared)
    cluster, _, _, free, *_ = prepared.flash.statvfs("/")
    prepared.flash.write("ballast", bytes(cluster * free))
    console = cut(prepared, SAVE, folder_erase(prepared) + ERASE_STEPS)
    assert "could undo" in console.reset().store.notice
    console.reload().store.save("game", "x" * 500)
    assert "could undo" in console.store.notice and len(console.store.notice) <= 110
    console.flash.delete("ballast")
    assert console.reset().store.load("game") == "x" * 500 and not console.store.notice
    assert fat(console) == before
