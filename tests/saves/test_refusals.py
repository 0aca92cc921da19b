"""A refused save waits in the Saver at no cost, and lands once it can."""

import pytest

from host_sim.devices.flash import PICO_W_MEGABYTES


@pytest.fixture
def refused(new_console):
    console = new_console(pc=True)
    saver = console.saver()
    for name in "abcd":
        saver.put(name, name * 1024)
    saver.flush(0, True)
    assert list(saver.pending) == ["d"] and "Eject" in saver.notice
    return console, saver


def test_it_is_not_tried_again_until_the_drive_is_ejected(refused):
    console, saver = refused
    del console.modules["snail.saves.upkeep"]
    for second in range(30):
        saver.put("d", f"{second:01024}")
        saver.flush(1000 * second, second % 2 == 0)
    assert "snail.saves.upkeep" not in console.modules and console.flash.pc_may_write
    console.flash.pc_attached = False
    saver.flush(60_000, False)
    assert console.reset().store.load("d") == f"{29:01024}"


def test_a_shorter_blob_and_other_apps_are_still_saved(refused):
    console, saver = refused
    saver.put("other", "1")
    saver.flush(0, True)
    assert list(saver.pending) == ["d"]
    saver.put("d", "short")
    saver.flush(0, True)
    assert console.reload().blobs(["d", "other"]) == {"d": "short", "other": "1"}


def test_it_lands_when_erasing_another_has_made_room(new_console):
    console = new_console(megabytes=PICO_W_MEGABYTES)
    saver = console.saver()
    for number in range(24):
        saver.put(f"app {number}", "x" * 1024)
    saver.flush(0, True)
    assert list(saver.pending) == ["app 23"] and "no room" in saver.notice
    saver.erase("app 0")
    saver.flush(0, True)
    saver.flush(0, True)
    assert console.reset().store.load("app 23") == "x" * 1024
