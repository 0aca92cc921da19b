import gc

import pytest
from PIL import Image, ImageSequence

from host_sim.drive import folder
from host_sim.views.look import tinted
from host_sim.views.recorder import Recorder


@pytest.mark.parametrize(("panel", "size"), [("oled", (128, 64)), ("EINK29", (296, 128))])
def test_a_screenshot_is_what_the_panel_shows(snail_command, boot, tmp_path, panel, size):
    shot = tmp_path / "a.png"
    options = "--panel", panel, "--headless", "--seed", 3, "--screenshot", shot
    assert snail_command("sim", "billy", "--keys", "up, OK", *options) == (0, "", "")
    sim = boot("billy", panel, seed=3)
    sim.press("up", "ok")
    with Image.open(shot) as saved:
        assert (saved.size, saved.tobytes()) == (size, sim.picture.tobytes())


def test_a_seed_repeats_a_run(snail_command):
    runs = [snail_command("sim", "billy", "--keys", "ok", "--dump", "--seed", n) for n in (1, 1, 2)]
    assert runs[0] == runs[1] != runs[2]


def test_every_kind_of_step_runs(snail_command):
    script = "ok,ok,wait:500,reboot,ok,hold:up:500"
    assert "Bet 50\n$475\nW0 L1 P0" in snail_command("sim", "--keys", script, "--dump")[1]


def test_a_recording_has_each_frame_for_as_long_as_it_showed(snail_command, tmp_path):
    snail_command("sim", "--keys", "wait:300,down,wait:700,down", "--record", tmp_path / "a.gif")
    with Image.open(tmp_path / "a.gif") as gif:
        lengths = [gif.seek(n) or gif.info["duration"] for n in range(gif.n_frames)]
    assert lengths == pytest.approx([310, 750, 1000], abs=20)


def test_an_app_that_raises_gives_exit_1_and_its_traceback(snail_command, tmp_path):
    (tmp_path / "my app.py").write_text("def draw():\n    1 / 0\n")
    code, out, error = snail_command("sim", tmp_path / "my app.py", "--headless", "--dump")
    assert code == 1
    assert out.startswith("my app.py line 2")
    assert error.count("ZeroDivisionError") == 1


def test_an_app_given_by_path_brings_its_pictures_and_leaves_the_drive_alone(
    snail_command, tmp_path
):
    (tmp_path / "art").mkdir()
    (tmp_path / "art/dot-1.pbm").write_text("P1 1 1 0")
    (tmp_path / "a.py").write_text("import snail\ndef draw(): snail.image('dot')")
    assert snail_command("sim", tmp_path / "a.py", "--headless", "--drive", tmp_path / "d")[0] == 0
    assert not (tmp_path / "d/apps/a.py").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nope"], "There is no app nope. Give a .py file, or one of"),
        (["--panel", "lcd"], "There is no panel 'lcd'. Use oled"),
        (["--keys", "ok,jump"], "'jump' is not a step"),
        (["--keys", "hold:up"], "'hold:up' is not a step"),
        (["--keys", "wait:" + "9" * 400], "30 days in all"),
        (["--record", "."], "is a folder"),
        (["--screenshot", "no/such/a.png"], "There is no folder"),
        (["--drive", __file__], "is a file"),
    ],
)
def test_a_mistake_gets_a_message(snail_command, arguments, message):
    code, _, error = snail_command("sim", "--headless", *arguments)
    assert code == 1
    assert message in error
    assert "Traceback" not in error


def test_with_no_command_the_simulator_opens_on_the_users_data_folder(
    snail_command, tmp_path, monkeypatch
):
    from host_sim.views import window

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(folder.platformdirs, "user_data_path", lambda *_, **__: tmp_path)
    monkeypatch.setattr(window.Window, "run", lambda self: self._live.sim.press("ok", "ok"))
    assert snail_command()[0] == 0
    out = snail_command("sim", "billy", "--dump", "--drive", tmp_path / "drive")[1]
    assert "W0 L0 P0" not in out


def test_an_apps_escape_sequences_stay_text(snail_command, tmp_path):
    source = "print('\\x1b]0;title\\x07')\nraise ValueError('\\x1b[2J\\x9b\\u202e')"
    (tmp_path / "a.py").write_text(source)
    code, out, error = snail_command("sim", tmp_path / "a.py", "--dump")
    assert code == 1 and not set(out + error) & set("\x1b\x07\x9b\u202e")
    assert r"\x1b]0;title\x07" in error and r"ValueError: \x1b[2J\x9b\u202e" in error


@pytest.mark.parametrize("panel", ["oled", "eink29"])
def test_a_recording_plays_back_the_panels_pictures(boot, tmp_path, panel):
    sim = boot(panel=panel)
    recorder, shown = Recorder(sim), [sim.picture]
    for button in "down", "down", "ok", "back":
        sim.wait(100)
        sim.press(button)
        recorder.sample()
        shown.append(sim.picture)
    recorder.save(tmp_path / "a.gif")
    with Image.open(tmp_path / "a.gif") as gif:
        scale = gif.width // sim.picture.width
        played = [frame.convert("RGB").tobytes() for frame in ImageSequence.Iterator(gif)]
        assert gif.info["loop"] == 0
    assert played == [tinted(it, sim.rig.panel.lit, scale).tobytes() for it in shown]


def test_a_recording_keeps_no_frames_in_memory(boot, tmp_path):
    def pictures():
        return sum(isinstance(it, Image.Image) for it in gc.get_objects())

    sim = boot()
    recorder = Recorder(sim)
    sim.on_frame, before = recorder.sample, pictures()
    sim.press(*["down", "up"] * 50)
    assert pictures() < before + 5
    recorder.save(tmp_path / "a.gif")
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.n_frames >= 100


def test_a_recording_holds_a_frame_for_longer_than_a_gif_can(snail_command, tmp_path):
    assert snail_command("sim", "--keys", "wait:3600000", "--record", tmp_path / "a.gif")[0] == 0
    with Image.open(tmp_path / "a.gif") as gif:
        total = sum(frame.info["duration"] for frame in ImageSequence.Iterator(gif))
    assert total == pytest.approx(3_600_000, abs=1100)


def test_a_copy_waits_for_a_reload_that_takes_time(run_app):
    sim = run_app("def key(k): snail.ink('clean')\ndef draw(): snail.text('old')", "eink29")
    sim.set_button("ok", True)
    sim.wait(50)
    sim.set_button("ok", False)
    sim.copy({"apps/probe.py": "import snail\ndef draw(): snail.text('new')"})
    assert sim.lines == ["new"]


def test_hardware_that_cannot_start_is_one_fault(boot):
    sim = boot(settings={"SNAIL_PIN_OK": "GP99"}, strict=False)
    sim.wait(12_000)
    assert len(sim.faults) == 1 and "GP99" in sim.faults[0]
