import pytest

from host_sim.gallery import bots
from tests.support import pilots
from tests.support.pixels import inked, words

PANELS = ["oled", "eink29", "eink213", "eink154", "eink42"]


def frame_of(panel):
    return 0.033 if panel == "oled" else 0.25


def is_flying(sim):
    return sim.shell.stack[-1] is sim.shell.app


def flight(boot, **options):
    sim = boot("lander", **options)
    sim.press("ok")
    return sim


def pads(app):
    return sorted(name for name in app["moon"]["objects"] if name.startswith("pad"))


def drop(sim, at, velocity):
    """Move the ship, and wait for the card."""
    ship = sim.globals["world"]["ship"]
    ship.at, ship.velocity = at, velocity
    sim.run(9000, lambda: not is_flying(sim))
    sim.wait(2000)


def drop_on_pad(sim, speed, pad="pad 1"):
    x, y = sim.globals["world"][pad].at
    drop(sim, (x, y - 6.5), (0, speed))


@pytest.mark.parametrize("panel", PANELS)
def test_an_autopilot_lands_with_the_buttons(boot, panel):
    sim = boot("lander", panel)
    app = sim.globals
    sim.press("ok")
    while is_flying(sim):
        pilots.play_frame(sim, bots.lander(app, "pad 1", frame_of(panel)))
    sim.wait(3000)
    assert "Landed!" in sim.text
    assert app["game"].best == app["game"].score > 50


@pytest.mark.parametrize("panel", PANELS)
def test_an_autopilot_lands_on_every_pad_of_every_moon(boot, panel):
    sim = boot("lander", panel)
    sim.press("ok")
    app, moons, ends = sim.globals, set(), []
    app.update(land=lambda *_: ends.append("landed"), wreck=lambda *_: ends.append("wrecked"))
    frame = frame_of(panel)
    for level in range(1, 13):
        app["level"] = level
        app["moon"] = app["describe"]()
        moons.add(str(app["moon"]["objects"]["ground"]))
        for pad in pads(app):
            app["world"].load(app["moon"])
            ends.clear()
            while not ends:
                sim.shell.buttons.touched = bots.lander(app, pad, frame)
                app["world"].step(frame)
            assert ends == ["landed"], (level, pad)
    assert len(moons) == 12


def test_a_slow_touch_lands_and_it_stays_landed(boot):
    sim = flight(boot)
    drop_on_pad(sim, 3)
    assert "Landed! 50 x1 + 95 fuel" in words(sim)
    game = sim.globals["world"]
    landed = game["ship"].at
    sim.shell.buttons.touched = {"up", "left"}
    game.step(5)
    assert (game["ship"].at, game.variables["fuel"], sim.globals["game"].score) == (landed, 95, 145)
    sim.press("ok")
    assert sim.globals["level"] == 2 and sim.text.startswith("Fuel 90")


def test_a_narrower_pad_pays_more(boot):
    sim = flight(boot)
    game = sim.globals["world"]
    assert game["pad 3"].size[0] < game["pad 1"].size[0]
    drop_on_pad(sim, 3, "pad 3")
    assert sim.globals["game"].score == 3 * 50 + 95


def test_a_fast_touch_wrecks_and_the_same_moon_is_flown_again(boot):
    sim = flight(boot)
    pad = sim.globals["world"]["pad 1"].at
    drop_on_pad(sim, 8)
    assert "Too fast 2 ships left" in words(sim)
    sim.press("ok")
    assert sim.globals["world"]["pad 1"].at == pad and sim.globals["game"].score == 0


def test_the_ground_wrecks_however_slowly_it_is_touched(boot):
    sim = flight(boot)
    hill = sim.globals["moon"]["objects"]["ground"]["lines"][1]
    y, x = min(zip(hill[1::2], hill[::2], strict=True))
    drop(sim, (x, y - 6), (0, 0))
    assert "Off the pad" in sim.text


def test_the_bottom_edge_wrecks(boot):
    sim = flight(boot)
    drop(sim, (6, sim.globals["HEIGHT"] - 5), (0, 0))
    assert "Off the pad" in sim.text


@pytest.mark.parametrize(
    ("button", "axis", "sign"), [("up", 1, -1), ("left", 0, -1), ("right", 0, 1)]
)
def test_a_thruster_pushes_burns_and_flames_until_the_tank_is_empty(boot, button, axis, sign):
    sim = flight(boot)
    game = sim.globals["world"]

    def burn():
        game["ship"].at, game["ship"].velocity = (60, 10), (0, 0)
        sim.set_button(button, True)
        sim.wait(200)
        sky = {(x, y) for x, y in inked(sim) if 9 <= y < 32}
        sim.set_button(button, False)
        sim.wait(100)
        return len(sky), sign * game["ship"].velocity[axis]

    lit, pushed = burn()
    assert pushed > 1 and game.variables["fuel"] < 95
    game.variables["fuel"] = 0
    dark, pushed = burn()
    assert pushed <= 0 and dark <= lit - 6 and sim.text.startswith("Fuel 0")


@pytest.mark.parametrize(
    ("speed", "shown"), [(7.99, "Safe to land"), (8, "TOO FAST +1"), (20.5, "TOO FAST +13")]
)
def test_the_status_line_says_whether_the_speed_is_safe(boot, speed, shown):
    sim = flight(boot)
    ship = sim.globals["world"]["ship"]
    ship.velocity = 0, speed
    sim.globals["world"].tick = lambda: None
    sim.wait(100)
    assert sim.lines[0] == "Fuel 95  " + shown


def test_the_engine_rumbles_only_while_it_burns(boot):
    sim = flight(boot, settings={"SNAIL_PIN_SPEAKER": "GP15"})
    sim.wait(500)
    before = len(sim.sounds)
    sim.hold("up", 300)
    sim.wait(200)
    burn = sim.sounds[before:]
    sim.wait(300)
    assert sim.sounds[before:] == burn and 250 < sum(ms for _, hz, ms in burn if hz < 120) < 450


def test_back_pauses_ok_resumes_and_back_again_leaves(boot):
    sim = flight(boot)
    sim.press("back")
    ship = sim.globals["world"]["ship"]
    paused = ship.at
    sim.wait(5000)
    assert "Paused" in sim.text and ship.at == paused
    sim.press("ok")
    sim.wait(100)
    assert 0 < abs(ship.at[0] - paused[0]) < 1
    sim.press("back", "back")
    assert sim.app == ""


@pytest.mark.parametrize("large", [0, 1])
@pytest.mark.parametrize("panel", PANELS)
def test_a_whole_game_fits_keeps_its_best_and_can_be_played_again(boot, panel, large):
    sim = boot("lander", panel, saves={"/settings": f"large={large}"})
    sim.reboot()
    fits = []
    sim.on_frame = lambda: fits.append(sim.fits and "\u2026" not in sim.text)
    sim.press("ok")
    drop_on_pad(sim, 2)
    for _ in range(3):
        sim.press("ok")
        drop(sim, (60, 12), (0, 40))
    assert "Game over On moon 2 New best: 145" in words(sim)
    sim.press("ok", "back")
    assert (sim.globals["ships"], sim.globals["level"], sim.globals["game"].score) == (3, 1, 0)
    sim.reboot()
    assert "Best 145" in sim.text and all(fits)


@pytest.mark.parametrize("blob", ["x", "-5", "1 2", "\u00b2", "9" * 1000])
def test_a_garbled_save_is_ignored(boot, blob):
    assert boot("lander", saves={"lander": blob}).globals["game"].best == 0


def test_the_best_score_that_version_1_saved_stands_until_it_is_beaten(boot):
    sim = boot("lander", saves={"lander": "145"})
    assert "Best 145" in sim.text
    sim.press("ok")
    sim.globals["game"].score = 150
    sim.press("back")
    sim.reboot()
    assert "Best 150" in sim.text
