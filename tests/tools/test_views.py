import pygame
import pytest
from PIL import Image

from host_sim.testing import Simulator
from host_sim.views import terminal
from host_sim.views.live import Live
from host_sim.views.look import tinted
from host_sim.views.window import Window

APP = """import snail
keys = []
def key(k): keys.append(k); return True
def draw(): snail.text('%s')
"""


@pytest.fixture
def app(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(APP % "first")
    return tmp_path / "mine.py"


@pytest.fixture
def live(app):
    started = Live(lambda panel: Simulator(app, panel, drive="drive", strict=False), None)
    yield started
    started.close()


@pytest.fixture
def window(live, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    yield Window(live)
    pygame.quit()


def test_each_key_of_the_keyboard_counts_however_short_the_tap(window, live):
    typed = {
        "up": "up w z", "down": "down s", "left": "left a q", "right": "right d",
        "ok": "return space", "back": "escape backspace",
    }  # fmt: skip
    for name in " ".join(typed.values()).split():
        for kind in pygame.KEYDOWN, pygame.KEYUP:
            window.handle(pygame.event.Event(kind, key=pygame.key.key_code(name)))
        live.run(60)
    assert live.sim.globals["keys"] == [k for k, names in typed.items() for _ in names.split()]


def test_the_drawn_buttons_can_be_clicked(window, live):
    for rect in window.casings[0].buttons.values():
        for kind in pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP:
            window.handle(pygame.event.Event(kind, button=1, pos=rect.center))
            live.run(30)
    assert live.sim.globals["keys"] == list(window.casings[0].buttons)
    assert not window.handle(pygame.event.Event(pygame.QUIT))


def test_the_window_scales_each_panel_by_a_whole_number(window, live):
    for _ in range(2):
        window.draw()
        panel = live.sim.rig.panel
        shown = pygame.image.tobytes(window.surface.subsurface(window.casings[0].glass), "RGB")
        assert (
            shown
            == tinted(
                panel.picture(), panel.lit, window.casings[0].glass.width // panel.size[0]
            ).tobytes()
        )
        live.use("p")
    assert live.sim.lines == ["first"]
    assert live.sim.drive.panel != "oled"


def test_saving_the_file_reloads_into_the_same_app_even_after_an_error(live, app):
    for source, line in (APP % "second", "second"), ("1 / 0", "mine.py line 1"), (APP % "3", "3"):
        app.write_text(source)
        live.reload_if_edited()
        live.run(50)
        assert live.sim.lines[0] == line


def test_a_reload_leaves_the_player_where_they_went(live, app):
    live.sim.hold("back", 1100)
    live.run(10)
    app.write_text(APP % "second")
    live.reload_if_edited()
    assert "> mine" in live.sim.lines
    live.sim.open("billy")
    live.run(10)
    live.use("p")
    assert live.sim.app == "billy"


def test_the_tools_save_pictures_and_show_figures(live, tmp_path):
    live.use("c")
    live.use("c")
    live.use("g")
    live.sim.hold("back", 1100)
    live.use("g")
    live.use("f")
    with (
        Image.open(tmp_path / "mine-2.png") as shot,
        Image.open(tmp_path / "snailbox-1.gif") as gif,
    ):
        assert (shot.size, gif.n_frames) == ((128, 64), 2)
    assert f"{live.sim.frame_cost[1]} bytes on the bus" in live.status
    assert live.sim.frame_cost[1] > 1024


def test_keystrokes_in_a_terminal_arrive_in_order(live):
    terminal.press(live, "\x1b[A\x1b[A\x1bOBq\rD\x1b[15~\x1b")
    live.run(1000)
    assert live.sim.globals["keys"] == ["up", "up", "down", "left", "ok", "right", "back"]
    terminal.press(live, "h")
    live.run(1500)
    assert live.sim.app == ""


def test_a_terminal_gets_the_largest_picture_that_fits():
    picture = Image.new("1", (4, 4))
    for dot in (0, 0), (1, 1), (3, 2), (3, 3):
        picture.putpixel(dot, 1)
    assert terminal.render(picture, 4, 2) == ["▀▄  ", "   █"]
    assert terminal.render(picture, 3, 2) == ["⠑⢠"]
    assert terminal.render(picture, 1, 1) is None
