import pytest

from snail.ui import sheet, zoom
from tests.support.apps import SCREENS, damaged, open_on, reopen_with
from tests.support.pixels import inked, of_strips


@pytest.fixture
def timer(boot):
    return lambda blob="", panel=None: boot("timer", panel, saves={"timer": blob})


def ink_share(sim):
    return len(inked(sim)) / (sim.picture.width * sim.picture.height)


def test_the_time_is_set_within_limits_and_remembered(timer):
    sim = timer()
    sim.press(*["down"] * 6, *["left"] * 7)
    assert sim.lines[0] == "0:10"
    sim.press("up", "right", "ok")
    sim.reboot()
    assert sim.lines[0] == "1:20"


def test_it_shows_every_second_once(timer):
    sim, shown = timer("10s"), []
    sim.on_frame = lambda: shown.append(sim.lines[0])
    sim.press("ok")
    sim.wait(10_000)
    assert shown == [f"0:{second:02d}" for second in range(10, 0, -1)] + ["TIME!"]


@pytest.mark.parametrize(("panel", "slack"), [("oled", 30), ("eink29", 600)])
def test_it_wakes_a_sleeping_device_and_rings_on_time(timer, panel, slack):
    sim = timer("900s", panel)
    started = sim.now
    sim.press("ok")
    sim.wait(800_000)
    assert sim.rig.panel.asleep
    sim.run(200_000, lambda: "TIME!" in sim.text)
    assert 0 <= sim.now - started - 900_000 < slack
    assert not sim.rig.panel.asleep


def test_a_press_in_sleep_shows_the_true_time_and_does_not_pause(timer):
    sim = timer("1500s")
    sim.press("ok")
    sim.wait(600_400)
    assert sim.rig.panel.asleep
    sim.press("ok")
    sim.wait(100)
    assert sim.lines[0] == "15:00"
    assert "pause" in sim.text


def test_pauses_neither_gain_nor_lose_time(timer):
    sim, running = timer("10s"), 0
    for _ in range(5):
        began = sim.now
        sim.press("ok")
        sim.wait(650)
        running += sim.now - began
        sim.press("ok")
        sim.wait(3000)
    assert "Paused" in sim.text
    began = sim.now
    sim.press("ok")
    sim.run(20_000, lambda: "TIME!" in sim.text)
    assert running + sim.now - began == pytest.approx(10_000, abs=40)


def test_up_adds_a_minute_and_back_resets_before_it_leaves(timer):
    sim = timer("10s")
    sim.press("ok")
    sim.wait(9100)
    sim.press("up")
    assert sim.lines[0] == "1:01"
    sim.press("back")
    assert (sim.app, sim.lines[0]) == ("timer", "0:10")
    sim.press("back")
    assert sim.app == ""


@pytest.mark.parametrize("panel", ["oled", "eink29"])
def test_the_whole_screen_flashes_until_it_is_stopped(timer, panel):
    sim, shares = timer("10s", panel), []
    sim.press("ok")
    sim.wait(12_000)
    for _ in range(12):
        sim.wait(150)
        shares.append(ink_share(sim))
    assert min(shares) < 0.2
    assert max(shares) > 0.8
    assert sim.lines[1] in ("0:03 ago", "0:04 ago")
    sim.press("ok")
    assert ink_share(sim) < 0.25


def test_left_to_ring_it_sleeps_in_the_end_still_saying_so(timer):
    sim = timer("10s", "eink29")
    sim.press("ok")
    sim.wait(11_000)
    sim.globals["deadline"] -= 590_000
    sim.wait(400_000)
    assert sim.rig.panel.asleep
    assert ink_share(sim) > 0.8


def test_it_survives_any_damage_to_its_save(timer):
    sim = timer()
    for blob in damaged("1200s"):
        reopen_with(sim, "timer", blob)
        sim.press("ok")
        assert sim.globals["check"](sim.blob()), blob
    reopen_with(sim, "timer", "120")
    assert sim.lines[0] == "5:00"


@pytest.mark.parametrize(("name", "scale"), [("12x24", 2), ("16x32", 3), ("32x64", 2)])
def test_enlarged_digits_are_the_font_with_each_pixel_repeated(name, scale):
    for text in "10:59", "9:58", "TIME! \xe9g":
        plain = of_strips(sheet.font(name).line(text))
        square = [(dx, dy) for dx in range(scale) for dy in range(scale)]
        wanted = {(scale * x + dx, scale * y + dy) for x, y in plain for dx, dy in square}
        assert of_strips(zoom.zoomed(name, scale).line(text)) == wanted


@pytest.mark.parametrize(("panel", "large"), SCREENS)
def test_every_screen_fits(boot, panel, large):
    sim = open_on(boot, "timer", panel, large, {"timer": "10800s"})
    for key in "ok", "ok", "ok":
        assert sim.fits, sim.text
        assert "…" not in sim.text
        sim.press(key)
    sim.globals["deadline"] -= 10_800_000
    sim.run(5000, lambda: "TIME!" in sim.text)
    assert "TIME!" in sim.text
    assert sim.fits


@pytest.mark.parametrize("panel", ["oled", "eink29"])
def test_it_beeps_from_sleep_until_it_is_stopped(boot, panel):
    sim = boot("timer", panel, saves={"timer": "200s"}, settings={"SNAIL_PIN_SPEAKER": "GP15"})
    started = sim.now
    sim.press("ok")
    sim.wait(190_000)
    assert sim.rig.panel.asleep and not sim.sounds
    sim.wait(15_000)
    assert 0 <= sim.sounds[0][0] - started - 200_000 < 600 and len(sim.sounds) > 12
    assert sim.now - sim.sounds[-1][0] < 1500
    sim.press("ok")
    heard = sim.sounds[:]
    sim.wait(5000)
    assert sim.sounds == heard
