"""Release 1.0.0's apps, unchanged, on today's firmware."""

import os
import random
import re

import pytest

from host_sim.emulator import Emulator

TURN_BASED = ["2048", "billy", "dice", "minesweeper", "poker", "reader"]
TIMED = ["breakout", "lander", "snake", "tetris", "timer"]
WORDS = [f"word{n}" for n in range(150)]
BOOK = {"books/words.txt": " ".join(WORDS)}
FIRMWARE = os.environ.get("SNAIL_FIRMWARE", "")


@pytest.fixture(scope="module")
def old_apps(old_drive):
    return {name: data for name, data in old_drive("board").items() if name.startswith("apps/")}


def test_every_frozen_app_is_tried(old_apps):
    names = [name[5:-3] for name in old_apps if name.endswith(".py")]
    assert sorted(names) == sorted(TURN_BASED + TIMED)


@pytest.mark.parametrize("panel", ["oled", "eink29"])
@pytest.mark.parametrize("app", TURN_BASED)
def test_the_same_keys_show_the_same_text(boot, old_apps, expected, app, panel):
    sim = boot(app, panel, files=old_apps)
    shown = [sim.text]
    for key in expected["keys"]:
        sim.press(key)
        shown.append(sim.text)
    assert shown == expected["screens"][f"{app} {panel}"]


@pytest.mark.parametrize("panel", ["oled", "eink29"])
@pytest.mark.parametrize("app", TIMED)
def test_a_timed_app_opens_as_it_did_and_plays(boot, old_apps, expected, app, panel):
    sim = boot(app, panel, files=old_apps)
    assert sim.text == expected["screens"][f"{app} {panel}"][0]
    pictures = set()
    for key in ["ok", *random.Random(1).choices(["up", "down", "left", "right", "ok"], k=12)]:
        sim.press(key)
        sim.wait(150)
        pictures.add(sim.picture.tobytes())
    assert sim.app == app and len(pictures) > 2


@pytest.mark.parametrize("panel", ["oled", "eink29"])
def test_the_reader_pages_through_a_whole_book(boot, old_apps, panel):
    sim = boot("reader", panel, files=old_apps | BOOK)
    sim.press("ok")
    read = []
    while page := [word for word in re.findall(r"word\d+", sim.text) if word not in read]:
        read += page
        sim.press("right")
    assert read == WORDS


@pytest.mark.skipif(not FIRMWARE, reason="SNAIL_FIRMWARE does not name the Pico's UF2")
@pytest.mark.parametrize("app", TURN_BASED + TIMED)
def test_it_runs_on_real_circuitpython(old_apps, app):
    with Emulator(FIRMWARE, app, files=old_apps | BOOK) as pico:
        first = pico.picture.tobytes()
        pico.press("ok", "right", "down")
        pico.wait(300)
        assert pico.app == app and pico.picture.tobytes() != first
