import pytest
from pytest import approx

SHIP = {"box": (2, 2), "at": (60, 20)}
THRUST = {"key": "up", "object": "ship", "accelerate": (0, -10), "burn": {"fuel": 4}}


def test_acceleration_belongs_to_one_object(table):
    t = table({"ship": SHIP | {"acceleration": (0, 10)}, "cloud": SHIP | {"velocity": (5, 0)}})
    t.step(1)
    assert t.game["ship"].velocity == approx((0, 10))
    assert t.game["ship"].at == approx((60, 25), abs=0.3)
    assert t.game["cloud"].at == approx((65, 20))


def test_a_key_accelerates_and_burns_only_while_held(table):
    t = table({"ship": SHIP}, variables={"fuel": 10}, keys=[THRUST])
    t.step(0.5, "up")
    t.step(0.5, "left")
    assert t.game["ship"].velocity == approx((0, -5))
    assert t.game.variables == approx({"fuel": 8})


def test_the_last_drop_gives_its_share_and_an_empty_tank_nothing(table):
    t = table({"ship": SHIP}, variables={"fuel": 1.1}, keys=[THRUST])
    for _ in range(2):
        t.step(1, "up")
        assert t.game["ship"].velocity == approx((0, -2.75))
        assert t.game.variables == {"fuel": 0}


def test_a_key_shows_its_sprite_only_while_it_burns(table):
    flame = {"show": {"lines": [(0, 3, 0, 4)]}, "accelerate": (0, 0)}
    t = table({"ship": SHIP}, variables={"fuel": 1}, keys=[THRUST | flame])
    bare = t.ink()
    for seconds, key, lit in (0.1, "up", 1), (0.1, "ok", 0), (0.1, "up", 1), (1, "up", 0):
        t.step(seconds, key)
        assert len(t.ink() - bare) == 2 * lit


def test_move_keys_set_the_velocity_of_their_own_axis(table):
    keys = [
        {"key": "left", "object": "ship", "move": (-20, 0)},
        {"key": "right", "object": "ship", "move": (20, 0)},
    ]
    t = table({"ship": SHIP | {"velocity": (0, 5)}}, keys=keys)
    for held, x in (["left"], 50), ([], 50), (["left", "right"], 50), (["right"], 60):
        t.step(0.5, *held)
        assert t.game["ship"].at[0] == approx(x)
    assert t.game["ship"].at[1] == approx(30)


def test_a_tap_between_two_slow_frames_counts(table):
    t = table({"ship": SHIP}, "eink29", variables={"fuel": 10}, keys=[THRUST])
    t.game.play()
    t.sim.press("up")
    t.sim.wait(2000)
    assert t.game["ship"].velocity[1] < 0


@pytest.mark.parametrize("panel", ["oled", "eink29"])
def test_time_is_real_but_a_frame_is_never_longer_than_the_longest_step(table, panel):
    t = table({"ship": SHIP | {"velocity": (10, 0)}}, panel, (124, 55, 0.1))
    t.sim.wait(5000)
    t.game.play()
    frames = t.sim.frames
    t.sim.wait(5000)
    t.game.pause()
    frames = t.sim.frames - frames
    t.sim.wait(5000)
    assert t.game["ship"].at[0] - 60 == approx(10 * min(5, frames * 0.1), rel=0.07)
