import pytest
from pytest import approx

FLOOR = {"box": (100, 2), "at": (60, 41)}
WAYS = {"top": (0, 1), "bottom": (0, -1), "left": (1, 0), "right": (-1, 0)}


def ball(**more):
    return {"box": (2, 2), "at": (60, 20)} | more


def rule(hits="floor", **more):
    return {"object": "ball", "hits": hits} | more


@pytest.mark.parametrize("edge", WAYS)
@pytest.mark.parametrize("pixel", [False, True])
@pytest.mark.parametrize("speed", [20, 1e7])
def test_the_edge_is_the_side_that_was_hit_at_any_speed(table, edge, pixel, speed):
    x, y = WAYS[edge]
    mover = ball(at=(60 - 15 * x, 25 - 15 * y), velocity=(speed * x, speed * y), pixel=pixel)
    t = table({"ball": mover, "floor": {"box": (1, 1), "at": (60, 25)}}, rules=[rule(do="stop")])
    t.step(1)
    assert t.contacts == [("ball", "floor", edge)]
    assert t.game["ball"].at == (60 - 1.5 * x, 25 - 1.5 * y)


@pytest.mark.parametrize("pixel", [False, True])
def test_the_edge_and_the_speed_follow_the_relative_motion(table, pixel):
    # The ball goes right, and is caught from behind.
    t = table(
        {"ball": ball(velocity=(50, 0), pixel=pixel), "bus": ball(at=(50, 20), velocity=(60, 0))},
        rules=[rule("bus", slower=11, do="bounce")],
    )
    t.step(1)
    assert t.contacts == [("ball", "bus", "right")]
    assert t.game["ball"].velocity == (70, 0)


def test_crossing_paths_meet_only_if_both_are_there_at_once(table):
    for y, contacts in (0, 1), (10, 0):
        objects = {"ball": ball(at=(40, 20), velocity=(900, 0))}
        objects["bus"] = ball(at=(60, y), velocity=(0, 900))
        t = table(objects, rules=[rule("bus")])
        t.step(0.05)
        assert len(t.contacts) == contacts


def test_a_bounce_uses_the_rest_of_the_step(table):
    t = table({"ball": ball(velocity=(100, 500)), "floor": FLOOR}, rules=[rule(do="bounce")])
    t.step(0.05)
    assert t.game["ball"].velocity == (100, -500)
    assert t.game["ball"].at == approx((65, 33), abs=0.02)


@pytest.mark.parametrize("speed", [90, 1e4, 1e8])
def test_nothing_escapes_the_screen_edges(table, speed):
    t = table({"ball": ball(velocity=(speed, speed * 0.7))}, rules=[rule(list(WAYS), do="bounce")])
    for _ in range(60):
        t.step(0.05)
        x, y = t.game["ball"].at
        assert 1 <= x <= 123 and 1 <= y <= 54
    assert {contact[1:] for contact in t.contacts} == {(edge, edge) for edge in WAYS}


def test_a_call_that_turns_the_ball_back_never_lets_it_through(table):
    def send_back(thing, other, edge):
        thing.velocity = 0, -1e5

    rules = [rule(call=send_back), rule("top", do="bounce")]
    t = table({"ball": ball(velocity=(0, 1e5)), "floor": FLOOR}, rules=rules)
    t.step(1)
    assert 1 <= t.game["ball"].at[1] <= 39


@pytest.mark.parametrize("pixel", [False, True])
def test_what_sticks_rests_slides_and_can_lift_off(table, pixel):
    t = table(
        {"ball": ball(velocity=(5, 0), acceleration=(0, 40), pixel=pixel), "floor": FLOOR},
        keys=[{"key": "up", "object": "ball", "accelerate": (0, -80)}],
        rules=[rule(do="stick")],
    )
    t.step(3)
    assert t.game["ball"].at == approx((75, 39), abs=0.02)
    assert t.game["ball"].velocity == (5, 0)
    assert len(t.contacts) == 1
    t.step(0.3, "up")
    assert t.game["ball"].at[1] < 38
    t.step(2)
    assert len(t.contacts) == 2


def test_many_resting_objects_do_not_hold_up_the_rest(table):
    heap = ball(at=[(12 + 2 * i, 38) for i in range(45)], acceleration=(0, 40))
    bird = ball(at=(0, 5), velocity=(10, 0))
    t = table({"ball": heap, "floor": FLOOR, "bird": bird}, rules=[rule(do="stick")])
    t.step(2)
    assert {thing.at[1] for thing in t.game.all("ball")} == {39}
    assert t.game["bird"].at[0] == approx(20, abs=0.5)


def test_stop_ends_velocity_pull_and_thrust_and_reset_restores_them(table):
    t = table(
        {
            "ball": ball(velocity=(1, 0), acceleration=(0, 40)),
            "floor": FLOOR,
            "broom": ball(at=[]),
        },
        variables={"fuel": 9},
        keys=[{"key": "up", "object": "ball", "accelerate": (0, -80), "burn": {"fuel": 1}}],
        rules=[rule(do="stop"), rule("broom", do="reset", other="remove")],
    )
    thing = t.game["ball"]
    t.step(2)
    landed = thing.at
    t.step(2, "up")
    assert (thing.at, thing.velocity, t.game.variables) == (landed, (0, 0), {"fuel": 9})
    t.game.spawn("broom", landed)
    t.step(0.001)
    assert (thing.at, thing.velocity) == ((60, 20), (1, 0))
    t.step(0.5)
    assert thing.velocity == approx((1, 20))
    t.step(0.5, "up")
    assert thing.velocity == approx((1, 0), abs=1e-6)


@pytest.mark.parametrize("do", ["stick", "bounce", "stop", "remove"])
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("speed", "slow"), [(19.99, 1), (20, 0)])
def test_exactly_one_of_slower_and_faster_runs(table, do, order, speed, slow):
    pair = [rule(slower=20, do=do, add={"slow": 1}), rule(faster=20, do=do, add={"fast": 1})]
    objects = {"ball": ball(velocity=(0, speed)), "floor": FLOOR}
    t = table(objects, variables={"slow": 0, "fast": 0}, rules=pair[::order])
    t.step(2)
    assert t.game.variables == {"slow": slow, "fast": 1 - slow}


def test_resting_after_a_fast_touch_is_not_a_slow_touch(table):
    pair = [rule(slower=5, do="stick", set={"how": 1}), rule(faster=5, do="stick", set={"how": 2})]
    objects = {"ball": ball(acceleration=(0, 40)), "floor": FLOOR}
    t = table(objects, variables={"how": 0}, rules=pair)
    t.step(3)
    assert t.game.variables == {"how": 2}


@pytest.mark.parametrize("speed", [4, 4000])
@pytest.mark.parametrize("y", [20, 41])
def test_passing_through_is_one_contact_even_from_inside(table, speed, y):
    objects = {"ball": ball(at=(60, y), velocity=(0, speed)), "floor": FLOOR}
    t = table(objects, variables={"score": 1}, rules=[rule(add={"score": 5})])
    t.step(8)
    assert t.game.variables == {"score": 6}
    assert t.game["ball"].at[1] > 44


def test_an_edge_filter_makes_a_one_way_platform(table):
    jumper = ball(at=(60, 50), velocity=(0, -40), acceleration=(0, 40))
    t = table({"ball": jumper, "floor": FLOOR}, rules=[rule(edge="top", do="stick")])
    t.step(3)
    assert t.game["ball"].at == (60, 39)
    assert t.contacts == [("ball", "floor", "top")]


def test_only_the_nearest_of_many_is_hit_and_a_seam_bounces_once(table):
    bricks = {"box": (10, 2), "at": [(55, 50), (55, 41), (65, 41), (65, 50)]}
    objects = {"ball": ball(velocity=(0, 900)), "floor": bricks}
    t = table(objects, rules=[rule(do="bounce", other="remove")])
    t.step(0.05)
    assert [thing.at for thing in t.game.all("floor")] == [(55, 50), (65, 41), (65, 50)]
    assert t.game["ball"].velocity == (0, -900)


def test_two_of_one_name_meet_once(table):
    t = table({"ball": ball(velocity=(20, 0))}, rules=[rule("ball")])
    t.game.spawn("ball", (70, 20), (-20, 0))
    t.step(1)
    assert t.contacts == [("ball", "ball", "left")]


def test_a_rule_can_load_the_next_level(table):
    def advance(*_):
        t.game.load({"objects": {"dot": {"box": (1, 1), "at": (0.5, 0.5)}}})

    t = table({"ball": ball(velocity=(0, 50)), "floor": FLOOR}, rules=[rule(call=advance)])
    t.step(1)
    assert t.ink() == {(0, 0)}
