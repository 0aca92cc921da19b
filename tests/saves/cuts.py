"""Prepares a console, cuts its power at many steps of an action, and checks what is left."""

import pytest

from host_sim.devices.flash import PowerCut
from host_sim.devices.flash.chip import ERASE_STEPS
from snail.saves import layout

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
