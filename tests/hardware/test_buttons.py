"""Debouncing, repeats, held state, and the tick counter's wrap."""

import pytest

from host_sim.simulator.keypad import Event

APP = """
keys, times, held = [], [], []
def key(k):
    keys.append(k)
    times.append(snail.now())
    return True
def tick():
    held.append(snail.held("left"))
def draw():
    snail.text(str(len(keys)))
"""
WRAP_MS = 65_000  # after power-on, as on a board


@pytest.fixture
def sim(run_app):
    return run_app(APP)


def play(sim, button, *durations):
    """Down and up in turn, for these times."""
    for number, ms in enumerate(durations):
        sim.set_button(button, number % 2 == 0)
        sim.wait(ms)


@pytest.mark.parametrize("phase", [0, 2])
def test_a_bouncing_contact_is_one_press(sim, phase):
    sim.wait(phase)
    play(sim, "ok", 1, 2, 1, 1, 3, 2, 80, 2, 1, 3, 2, 1, 1, 80)
    assert sim.globals["keys"] == ["ok"]


@pytest.mark.parametrize("phase", [0, 2])
def test_a_glitch_is_no_press_and_quick_taps_all_count(sim, phase):
    sim.wait(phase)
    play(sim, "up", 3, 50)
    assert sim.globals["keys"] == []
    play(sim, "up", *[12] * 20)
    assert sim.globals["keys"] == ["up"] * 10


def check_repeats(sim, button):
    play(sim, button, 1000, 500)
    times = sim.globals["times"]
    first, *rest = [later - earlier for earlier, later in zip(times, times[1:], strict=False)]
    assert set(sim.globals["keys"]) == {button}
    assert 258 <= first <= 264
    assert len(rest) == 10 and all(68 <= gap <= 74 for gap in rest)


@pytest.mark.parametrize("button", ["down", "left"])
def test_a_held_direction_repeats_after_a_pause(sim, button):
    check_repeats(sim, button)


def test_ok_and_back_do_not_repeat(sim):
    play(sim, "ok", 2000, 50)
    play(sim, "back", 900, 500)
    assert sim.globals["keys"] == ["ok", "back"]


def test_held_sees_a_hold_and_a_tap_between_two_ticks(run_app):
    sim = run_app(APP + "def start(): snail.every(100)")
    sim.wait(130)
    play(sim, "left", 20, 200, 300, 200)
    assert sim.globals["held"] == [False, True, False, True, True, True, True, False]


def test_a_release_lost_from_a_full_queue_leaves_no_key_stuck(run_app):
    slow = "import time\ndef start(): snail.every(100)\ndef tick(): time.sleep(3); snail.every(0)"
    sim = run_app(APP + slow)
    sim.wait(150)
    sim.set_button("down", True)
    play(sim, "ok", *[15] * 80)
    sim.set_button("down", False)
    sim.wait(5000)
    assert sim.globals["keys"].count("down") == 1


@pytest.mark.parametrize("before", [100, 600])
def test_repeats_keep_time_across_the_wrap(sim, before):
    sim.wait(WRAP_MS - before - sim.now)
    ticks = sim.machine.ticks(sim.now)
    check_repeats(sim, "up")
    assert sim.machine.ticks(sim.now) < ticks


@pytest.mark.parametrize(("ms", "key"), [(300, "ok"), (600, "back")])
def test_a_long_ok_keeps_time_across_the_wrap(run_app, ms, key):
    sim = run_app(APP, settings={"SNAIL_PIN_BACK": "none"})
    sim.wait(WRAP_MS - 100 - sim.now)
    play(sim, "ok", ms, 50)
    assert sim.globals["keys"] == [key]


def test_buttons_may_be_wired_to_3v3(run_app):
    sim = run_app(APP, settings={"SNAIL_PRESSED": "High"})
    sim.press("ok")
    assert (sim.rig.pressed_level, sim.globals["keys"]) == (True, ["ok"])


def test_peeking_at_the_queue_loses_no_press(run_app):
    sim = run_app(APP)
    buttons = sim.shell.buttons
    assert not buttons.waiting()
    sim.machine.keypads[0].events.record(Event(1, True))
    assert buttons.waiting() and buttons.waiting()
    sim.wait(50)
    assert (sim.globals["keys"], buttons.waiting()) == (["down"], False)
