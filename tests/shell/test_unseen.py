"""On e-ink, presses act only on a screen that could be seen."""

import pytest


def quickly(sim, *buttons):
    for button in buttons:
        for down in True, False:
            sim.set_button(button, down)
            sim.run(60)
    sim.wait(2500)


def test_three_quick_presses_open_billy_and_do_no_more(boot):
    sim = boot(None, "eink29")
    sim.open("billy")
    betting = sim.picture.tobytes()
    sim.hold("back", 1100)
    sim.wait(1000)
    quickly(sim, "ok", "ok", "ok")
    assert (sim.app, sim.blob(), sim.picture.tobytes()) == ("billy", "", betting)


APP = """
    keys = []
    def key(k):
        keys.append(k)
    def draw():
        snail.text(str(len(keys)))
        snail.hint(ok="hit" if "ok" in keys else "deal")
"""


@pytest.mark.parametrize(
    ("panel", "pressed", "acted"),
    [
        ("eink29", "ok ok down", "ok"),
        ("eink29", "down down up ok ok", "down down up ok"),
        ("oled", "ok ok down", "ok ok down"),
    ],
)
def test_presses_run_ahead_until_one_leads_to_another_screen(run_app, panel, pressed, acted):
    sim = run_app(APP, panel)
    sim.wait(10)
    quickly(sim, *pressed.split())
    assert sim.globals["keys"] == acted.split()
    quickly(sim, "left", "ok", "ok")
    assert sim.globals["keys"][-3:] == ["left", "ok", "ok"]


def test_a_screen_that_flashes_by_itself_still_takes_a_press(run_app):
    sim = run_app(
        """
        ticks, keys = 0, []
        snail.every(50)
        key = keys.append
        def tick():
            global ticks
            ticks += 1
        def draw():
            (snail.title if ticks % 2 else snail.small)("Ring")
        """,
        "eink29",
    )
    for _ in range(5):
        sim.wait(130)
        quickly(sim, "ok")
    assert len(sim.globals["keys"]) == 5


@pytest.mark.parametrize("ms", [2, 100])
def test_the_press_that_wakes_e_ink_also_acts_once_however_short(run_app, ms):
    sim = run_app(APP, "eink29")
    sim.wait(130_000)
    assert sim.rig.panel.asleep
    sim.hold("right", ms)
    assert sim.text[0] == "1"
    sim.wait(2500)
    assert (sim.globals["keys"], sim.text[0]) == (["right"], "1")
