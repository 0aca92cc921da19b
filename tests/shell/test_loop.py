"""A driver other than the board's own can turn the loop; and what holding a button does."""

import pytest

from tests.support.pixels import words

# Like a browser: it never sleeps inside the firmware, and it rests as long as it is told to.
DRIVER = """
import time
from snail.shell import main
loop = main.start()
turns = longest = 0
while True:
    began = time.monotonic()
    rest = loop.turn()
    turns, longest = turns + 1, max(longest, time.monotonic() - began)
    print(turns, round(longest * 1000), loop.asleep)
    if rest:
        time.sleep(rest / 1000)
"""


def test_a_turn_never_waits_and_says_how_long_it_may_rest_awake_or_asleep(run_app):
    source = "at = []\nsnail.every(7000)\ndef tick(): at.append(snail.now())\ndef draw(): pass"
    sim = run_app(source, files={"code.py": DRIVER}, saves={"/settings": "sleep=30"})
    sim.wait(60_000)
    turns, longest, asleep = sim.console.splitlines()[-1].split()
    assert (int(turns) < 70, longest, asleep) == (True, "0", "True")
    assert [round(at, -2) for at in sim.globals["at"]] == list(range(7000, 60_000, 7000))
    sim.hold("ok", 5100)
    assert not sim.rig.panel.asleep


@pytest.mark.parametrize("panel", ["oled", "eink29"])
def test_holding_back_in_a_page_of_settings_reaches_the_launcher(boot, panel):
    sim = boot(panel=panel, settings={"SNAIL_START": "settings"})
    sim.press("up", "ok")
    assert sim.lines[0] == "About"
    sim.hold("back", 900)
    assert sim.lines[0] == "Settings"
    sim.press("ok")
    sim.hold("back", 1100)
    sim.wait(1500)
    assert sim.lines[0].startswith("Snailbox")


@pytest.mark.parametrize("panel", ["oled", "eink29"])
def test_holding_back_over_a_notice_closes_the_app_too(run_app, panel):
    sim = run_app("def key(k): return True\ndef draw(): pass", panel)
    for ms, app in (25, "probe"), (1100, ""):
        sim.shell.saver.notice = "Something happened."
        sim.wait(2000)
        sim.hold("back", ms)
        sim.wait(2000)
        assert (sim.app, len(sim.shell.stack)) == (app, 1 + bool(app))


@pytest.mark.parametrize("panel", ["oled", "eink29", "badger"])
@pytest.mark.parametrize(
    "source",
    [
        "game = snail.game('Go', lambda: snail.every(100))",
        "def key(k):\n if k == 'back': snail.choose('Leave?', ['No', 'Yes'], print)",
    ],
    ids=["pause", "menu"],
)
def test_holding_back_goes_on_through_a_dialog_that_it_opens(run_app, panel, source):
    sim = run_app(source + "\ndef draw(): snail.text('play')", panel)
    sim.press("ok")
    sim.hold("back", 1100)
    sim.settle()
    assert sim.app == ""


def test_a_held_back_does_not_dismiss_the_error_that_it_caused(run_app):
    sim = run_app("def stop(): 1 / 0\ndef draw(): pass", strict=False)
    sim.hold("back", 1500)
    assert sim.lines[0] == "probe.py line 2"


def test_without_ticks_held_means_down_now(run_app):
    sim = run_app("""
        seen = []
        def key(k): seen.append(snail.held("ok"))
        def draw(): snail.text(str(snail.held("ok")))
    """)
    sim.press("ok", "up")
    assert sim.lines == ["False"]
    sim.set_button("ok", True)
    sim.wait(50)
    sim.press("up")
    assert (sim.globals["seen"], sim.lines) == ([True, False, True, True], ["True"])


def test_ticks_that_a_test_starts_come_on_time(run_app):
    sim = run_app("at = []\ndef tick(): at.append(1)\ndef draw(): pass")
    sim.globals["snail"].every(100)
    sim.wait(350)
    assert len(sim.globals["at"]) == 3


@pytest.mark.parametrize("ejects", [True, False])
def test_a_reload_waits_for_a_save_that_the_pc_is_in_the_way_of(run_app, ejects):
    source = "def key(k): snail.save(k)\ndef draw(): snail.text(snail.load() or 'empty')"
    sim = run_app(source, nvm_size=0, strict=False)
    sim.drive.flash.pc_attached = True
    sim.reboot()
    while sim.lines[0] == "Saves":
        sim.press("back")
    sim.press("up")
    sim.copy({"notes.txt": "one"})
    sim.copy({"notes.txt": "two"})
    sim.press("back")
    assert "A save is waiting" in words(sim) and "BACK hold to drop" in words(sim)
    if ejects:
        sim.drive.flash.pc_attached = False
    else:
        sim.hold("back", 1100)
    sim.wait(6000)
    while sim.lines[0] == "Saves":
        sim.press("back")
    assert sim.lines == ["up" if ejects else "empty"]


COUNTS = """
    keys = ticks = draws = 0
    def key(k):
        global keys
        keys += 1
        if keys == LAST: snail.every(0)
    def tick(): global ticks; ticks += 1
    def draw(): global draws; draws += 1; snail.text(str(keys))
    def start(): snail.every(PERIOD)
"""


@pytest.mark.parametrize(("period", "shares"), [(33, True), (300, False)])
def test_a_repeat_shares_the_frame_of_the_next_tick_if_that_is_near(run_app, period, shares):
    sim = run_app(COUNTS + f"    PERIOD, LAST = {period}, 0")
    sim.hold("right", 2000)
    sim.wait(100)
    keys, ticks, draws = (sim.globals[name] for name in ("keys", "ticks", "draws"))
    assert keys > 10 and sim.text == str(keys)
    assert draws <= ticks + 2 if shares else draws > keys


def test_a_repeat_that_stops_the_ticks_is_drawn(run_app):
    sim = run_app(COUNTS + "    PERIOD, LAST = 33, 2")
    sim.set_button("right", True)
    sim.run(2000, lambda: sim.globals["keys"] == 2)
    sim.set_button("right", False)
    sim.wait(200)
    assert sim.text == "2"
