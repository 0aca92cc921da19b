"""The Settings entry, and sleep."""

import pytest
from PIL import Image

from tests.support.pixels import inked, words

STILL = "keys = []\ndef key(k): keys.append(k)\ndef draw(): snail.text('still here')\n"
SOON = {"/settings": "sleep=30"}


def choose(sim, label):
    sim.open("Settings")
    for _ in range(8):
        if any(line.startswith(f"> {label}") for line in sim.lines):
            return
        sim.press("down")
    raise LookupError(label)


@pytest.mark.parametrize("panel", ["oled", "eink29"])
def test_large_text_makes_apps_reflow_and_persists(run_app, panel):
    sim = run_app("def draw(): snail.text('the quick brown fox jumps over it')", panel)
    before = sim.lines
    sim.press("back")
    choose(sim, "Text size")
    sim.press("ok")
    assert "> Text size  large" in sim.lines
    sim.reboot()
    assert sim.lines != before
    assert words(sim) == " ".join(before)


@pytest.mark.parametrize("panel", ["oled", "eink213"])
def test_the_screen_turns_and_stays_turned(boot, panel):
    sim = boot("billy", panel)
    upright = sim.picture
    sim.press("back")
    choose(sim, "Turn screen")
    sim.press("ok", "back")
    sim.open("billy")
    assert sim.picture == upright.transpose(Image.Transpose.ROTATE_180)
    sim.reboot()
    assert sim.picture == upright.transpose(Image.Transpose.ROTATE_180)


def test_contrast_reaches_the_oled_and_e_ink_has_none(boot):
    sim = boot()
    usual = sim.rig.panel.contrast
    choose(sim, "Contrast")
    sim.press("left")
    sim.reboot()
    assert 0 < sim.rig.panel.contrast < usual
    with pytest.raises(LookupError):
        choose(boot(panel="eink29"), "Contrast")


def test_one_save_is_erased_after_a_confirmation(boot):
    sim = boot(saves={"billy": "7 7 7 7", "snake": "9 0 0 0"})
    choose(sim, "Erase a save")
    sim.press("ok", "ok")
    assert "Erase the save of Billy?" in words(sim)
    sim.press("ok", "back")
    assert sim.blob("billy") == "7 7 7 7"
    sim.press("ok", "right")
    assert sim.lines[1] == "> Snake"
    sim.reboot()
    assert (sim.blob("billy"), sim.blob("snake")) == ("", "9 0 0 0")


def test_the_button_test_counts_every_button(boot):
    sim = boot()
    choose(sim, "Button test")
    sim.press("ok", "up", "up", "down", "left", "right", "ok", "back")
    assert "UP 2 DOWN 1 LEFT 1 RIGHT 1 OK 1 BACK 1" in words(sim)
    sim.hold("back", 1100)
    assert sim.lines[-1] == "> Settings"


def test_about_has_version_memory_and_storage(boot):
    sim = boot(panel="eink42")
    choose(sim, "About")
    sim.press("ok")
    block, _, _, free = sim.drive.flash.statvfs("/")[:4]
    assert sim.lines[1] == "> Snailbox  1.1.0"
    assert f"Free drive  {block * free // 1024} KB" in sim.lines
    assert "Free RAM" in sim.text


def test_unknown_and_broken_settings_are_survived_and_kept(boot):
    sim = boot(saves={"/settings": "contrast=99\nlarge\nsound=on\n=\nsleep=x"})
    choose(sim, "Sleep after")
    assert "> Sleep after  2 min" in sim.lines
    sim.press("ok")
    assert {"sound=on", "sleep=300"} <= set(sim.blob("/settings").split())


@pytest.mark.parametrize("missing", [(), ("alarm",)])
@pytest.mark.parametrize("panel", ["oled", "eink29"])
def test_an_idle_device_sleeps_and_any_button_wakes_it_where_it_was(run_app, panel, missing):
    sim = run_app(STILL, panel, saves=SOON, missing_modules=missing)
    awake = inked(sim)
    sim.wait(25_000)
    assert not sim.rig.panel.asleep
    sim.wait(60_000)
    assert sim.rig.panel.asleep
    assert bool(sim.machine.light_sleeps) == (not missing)
    assert inked(sim) == (set() if panel == "oled" else awake)
    sim.hold("down", 600 if panel == "oled" else 100)
    sim.wait(500)  # an e-ink panel takes a moment to start again
    acted = [] if panel == "oled" else ["down"]  # e-ink could be read, so there the press acts
    assert (sim.rig.panel.asleep, inked(sim), sim.globals["keys"]) == (False, awake, acted)
    sim.press("up")
    assert sim.globals["keys"] == [*acted, "up"]


@pytest.mark.parametrize(("source", "sleep"), [("snail.every(999)", 30), ("", 0)])
def test_neither_a_game_in_play_nor_never_sleeps(run_app, source, sleep):
    sim = run_app(STILL + source, saves={"/settings": f"sleep={sleep}"})
    sim.wait(130_000)
    assert sim.machine.light_sleeps == 0


@pytest.mark.parametrize("panel", ["oled", "eink29"])
def test_slow_ticks_go_on_through_sleep_and_can_wake_the_screen(run_app, panel):
    source = """
        ticks = 0
        snail.every(10_000)
        def tick():
            global ticks
            ticks += 1
            if ticks == 9: snail.wake()
        def draw(): snail.text(str(ticks))
    """
    sim = run_app(source, panel, saves=SOON)
    sim.wait(85_000)
    assert sim.rig.panel.asleep
    sim.wait(7000)
    assert (sim.rig.panel.asleep, sim.lines) == (False, ["9"])


def test_a_failure_during_sleep_wakes_the_screen(run_app):
    sim = run_app(STILL + "snail.every(40_000)\ndef tick(): 1 / 0", saves=SOON, strict=False)
    sim.wait(42_000)
    assert (sim.rig.panel.asleep, sim.lines[0]) == (False, "probe.py line 6")


def test_sleeping_e_ink_catches_up_with_slow_ticks_once_a_minute(run_app):
    source = "snail.every(1000)\ndef draw(): snail.text(str(snail.now() // 10_000))"
    sim = run_app(source, "eink29", saves=SOON)
    sim.wait(40_000)
    refreshes = len(sim.rig.panel.refreshes)
    sim.wait(120_000)
    assert len(sim.rig.panel.refreshes) - refreshes == 2
    assert (sim.rig.panel.asleep, sim.lines) == (True, ["15"])
