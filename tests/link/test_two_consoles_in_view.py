"""`snail sim --pair`: with no window, in a window and in a terminal."""

import shutil
from pathlib import Path

import pygame
import pytest
from PIL import Image

from host_sim.testing import Simulator
from host_sim.views import terminal
from host_sim.views.live import Live
from host_sim.views.look import tinted
from host_sim.views.pair import LivePair
from host_sim.views.window import Window

APP = """import snail
heard = []
cable = snail.link(heard.append)
def key(k):
    snail.save(k)
    cable.send(k)
    return True
def draw(): snail.text(" ".join(["on" if cable.connected else "off"] + heard))
"""


@pytest.fixture(autouse=True)
def app(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(APP)


@pytest.fixture
def live():
    consoles = [Live(lambda panel: Simulator("mine.py", panel), None) for _ in range(2)]
    yield LivePair(*consoles)
    for console in consoles:
        console.close()


def texts(live):
    return [console.sim.text for console in live.consoles]


def test_a_script_works_both_consoles_and_the_cable(snail_command):
    keys = "ok,2:up,2:hold:left:50,wait:600,pull,1:down,wait:2500"
    command = "sim", "mine.py", "--pair", "--dump", "--keys"
    assert snail_command(*command, keys) == (0, "off up left\n--- console 2 ---\noff ok\n", "")
    plugged = snail_command(*command, keys + ",plug,wait:900")
    assert plugged[1] == "on up left\n--- console 2 ---\non ok down\n"


def test_each_console_has_its_own_panel_pictures_and_drive(snail_command):
    files = "--screenshot", "s.png", "--record", "r.gif", "--drive", "d"
    code, *_ = snail_command(
        "sim", "mine.py", "--pair-panel", "eink29", "--keys", "up,2:ok", *files
    )
    with Image.open("s.png") as first, Image.open("s-2.png") as second:
        assert (code, first.size, second.size) == (0, (128, 64), (296, 128))
    assert Path("r.gif").exists() and Path("r-2.gif").exists()
    for drive, blob in ("d", "up"), ("d-2", "ok"):
        with Simulator("mine.py", drive=drive) as alone:
            assert alone.blob() == blob


def test_a_fault_of_the_second_console_fails_the_run(snail_command, tmp_path):
    (tmp_path / "mine.py").write_text(APP.replace("heard.append", "int"))
    code, _, errors = snail_command("sim", "mine.py", "--pair", "--keys", "ok,wait:900")
    assert code == 1 and errors.count("ValueError") == 1


@pytest.mark.parametrize("keys", ["2:ok", "pull"])
def test_a_step_for_two_needs_a_pair(snail_command, keys):
    code, _, errors = snail_command("sim", "mine.py", "--keys", keys)
    assert code and "Add --pair" in errors


def test_the_window_shows_both_and_gives_each_its_keys(live, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    window = Window(live)
    for name in "w", "left", "space", "return", "escape", "backspace":
        for kind in pygame.KEYDOWN, pygame.KEYUP:
            window.handle(pygame.event.Event(kind, key=pygame.key.key_code(name)))
        live.run(100)
    for kind in pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP:
        window.handle(
            pygame.event.Event(kind, button=1, pos=window.casings[1].buttons["up"].center)
        )
        live.run(100)
    assert texts(live) == ["on left ok back up", "on up ok back"]
    live.use("p")
    live.run(4000)
    window.draw()
    assert (live.status, texts(live)[1]) == ("oled | eink29", "on")
    for casing in window.casings:
        panel = casing.live.sim.rig.panel
        expected = tinted(panel.picture(), panel.lit, casing.glass.width // panel.size[0])
        shown = window.surface.subsurface(casing.glass)
        assert pygame.image.tobytes(shown, "RGB") == expected.tobytes()
    pygame.quit()


def test_the_terminal_shows_both_and_gives_each_its_keys(live, monkeypatch):
    terminal.press(live, "w\x1b[D \r")
    live.run(600)
    terminal.press(live, "u")
    live.run(2500)
    assert texts(live) == ["off left ok", "off up ok"]
    for columns, expected in (131, "⠀ │ ⠀"), (130, "a terminal of 131x18"), (80, "│ off up ok"):
        monkeypatch.setattr(shutil, "get_terminal_size", lambda columns=columns: (columns, 24))
        assert expected in terminal._screen(live)
    assert "unplugged" in live.status
