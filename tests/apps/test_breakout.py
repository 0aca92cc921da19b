import math

import pytest

from host_sim.gallery import bots
from tests.support import pilots
from tests.support.pixels import words

PANELS = ["oled", "eink29", "eink213", "eink154", "eink42"]


def throw(sim, at, velocity, seconds=0.1):
    game = sim.globals["world"]
    ball = game["ball"]
    ball.at, ball.velocity = at, velocity
    game.step(seconds)
    return ball


def miss(sim):
    lives = sim.globals["lives"]
    sim.globals["serve_at"] = 0
    throw(sim, (4, sim.globals["HEIGHT"] - 3), (0, 90))
    sim.run(3000, lambda: sim.globals["lives"] < lives)
    sim.settle()


@pytest.fixture
def served(boot):
    sim = boot("breakout", settings={"SNAIL_PIN_SPEAKER": "GP15"})
    sim.press("ok", "ok")
    return sim


@pytest.mark.parametrize("panel", ["oled", "eink29", "eink42"])
def test_a_bot_keeps_the_ball_in_play_with_the_buttons(boot, panel):
    sim = boot("breakout", panel)
    app = sim.globals
    sim.press("ok")
    while app["lives"] == 3 and app["game"].score < 40:
        pilots.play_frame(sim, bots.breakout(app, 7))
    assert sim.lines[0].endswith("Lives 3") and app["lives"] == 3


@pytest.mark.parametrize(("panel", "wall"), list(zip(PANELS, range(1, 6), strict=True)))
def test_a_bot_clears_each_wall(boot, panel, wall):
    sim = boot("breakout", panel)
    app, world = sim.globals, sim.globals["world"]
    sim.press("ok")
    app["level"], app["lives"] = wall - 1, 2
    app["next_wall"]()
    sim.press("ok")
    for _ in range(30_000):
        if not world.variables["bricks"]:
            break
        sim.shell.buttons.touched = bots.breakout(app, 4)
        world.step(0.05)
    sim.wait(2500)
    assert "Cleared!" in sim.text and not world.all("brick") and not world.all("armour")
    score = app["game"].score
    sim.press("ok")
    assert (app["level"], app["lives"], app["game"].score) == (wall + 1, 4, score)


def test_the_ball_rides_on_the_paddle_until_ok_or_for_two_seconds(boot):
    sim = boot("breakout")
    sim.press("ok")
    sim.hold("left", 300)
    sim.wait(100)
    world = sim.globals["world"]
    assert world["ball"].at[0] == pytest.approx(world["paddle"].at[0], abs=0.01)
    assert world["ball"].at[0] < 40 and world["ball"].speed == 0
    sim.wait(1700)
    assert world["ball"].velocity[1] < 0


def test_a_higher_brick_has_a_higher_note(served):
    notes = []
    for y in 38, 30:
        served.globals["world"].spawn("brick", (60, y))
        throw(served, (60, y + 5), (0, -40))
        served.wait(20)
        notes.append(served.sounds[-1][1])
    assert notes[0] < notes[1]


def test_a_brick_takes_one_hit_and_armour_two(served):
    game = served.globals["world"]
    armour = game.spawn("armour", (60, 35)).at
    for score, bricks in (5, 31), (15, 30):
        ball = throw(served, (60, 40), (0, -40))
        assert ball.velocity == (0, 40) and not game.all("armour")
        assert (served.globals["game"].score, len(game.all("brick"))) == (score, bricks)
        assert (game.all("brick")[-1].at == armour) == (bricks == 31)


def test_the_ball_leaves_the_paddle_at_an_angle_set_by_where_it_lands(served):
    x, y = served.globals["world"]["paddle"].at
    angles = []
    for offset in -12, -5, 0, 5, 12:
        vx, vy = throw(served, (x + offset, y - 5), (0, 40)).velocity
        angles.append(math.atan2(vx, -vy))
    assert angles == sorted(set(angles))
    assert all(0.19 < abs(angle) < 1.06 for angle in angles)


@pytest.mark.parametrize("button", ["left", "right"])
def test_the_paddle_stops_at_the_side(served, button):
    game = served.globals["world"]
    served.hold(button, 900)
    half = game["paddle"].size[0] / 2
    assert game["paddle"].at[0] == pytest.approx(half if button == "left" else game.width - half)


def test_a_caught_prize_adds_a_ball_and_a_life_goes_with_the_last(served):
    game = served.globals["world"]
    x, y = game["paddle"].at
    game.spawn("prize", (x, y - 7))
    served.wait(200)
    assert len(game.all("ball")) == 2 and not game.all("prize")
    throw(served, (3, y), (0, 90))
    served.wait(100)
    assert served.lines == ["Score 25  Lives 3"]
    miss(served)
    assert served.lines[0].endswith("Lives 2") and game["ball"].speed == 0


def test_back_pauses_ok_resumes_and_back_again_leaves(served):
    served.press("back")
    ball = served.globals["world"]["ball"]
    paused = ball.at
    served.wait(5000)
    assert "Paused" in served.text and ball.at == paused
    served.press("ok")
    served.wait(50)
    assert 0 < math.dist(ball.at, paused) < 5 and len(served.globals["world"].all("ball")) == 1
    served.press("back", "back")
    assert served.app == ""


def test_a_best_is_kept_when_the_board_reloads_in_play(served):
    served.globals["game"].score = 70
    served.copy({"notes.txt": "hello"})
    assert "Best 70" in served.text


@pytest.mark.parametrize("large", [0, 1])
@pytest.mark.parametrize("panel", PANELS)
def test_a_whole_game_fits_keeps_its_best_and_can_be_played_again(boot, panel, large):
    sim = boot("breakout", panel, saves={"/settings": f"large={large}", "breakout": "900"})
    sim.reboot()
    fits = []
    sim.on_frame = lambda: fits.append(sim.fits and "\u2026" not in sim.text)
    for score, result in (12340, "New best: 12340"), (12330, "Score 12330 Best 12340"):
        sim.press("ok")
        sim.globals["game"].score = score
        for _ in range(3):
            miss(sim)
        sim.wait(2000)
        assert "Game over At wall 1 " + result in words(sim)
    sim.reboot()
    assert "Best 12340" in words(sim) and all(fits)


@pytest.mark.parametrize("blob", ["x", "-5", "1 2", "\u00b2", "9" * 1000])
def test_a_garbled_save_is_ignored(boot, blob):
    assert boot("breakout", saves={"breakout": blob}).globals["game"].best == 0


def test_the_best_score_that_version_1_saved_stands_until_it_is_beaten(boot):
    sim = boot("breakout", saves={"breakout": "145"})
    assert "Best 145" in sim.text
    sim.press("ok")
    sim.globals["game"].score = 150
    sim.press("back")
    sim.reboot()
    assert "Best 150" in sim.text
