"""When e-ink is refreshed, with which waveform, and what happens to presses meanwhile."""

import pytest

from host_sim.testing import BoardFault
from tests.support.pixels import inked, of_strips

pytestmark = pytest.mark.parametrize("panel", ["eink29", "waveshare29", "badger"])

APP = """
keys, ticks = [], 0
def start():
    {start}
def key(k):
    keys.append(k)
def tick():
    global ticks
    ticks += 1
def draw():
    snail.text("%d %d" % (len(keys) - keys.count("left"), ticks))
"""


@pytest.fixture
def app(run_app, panel):
    def start(start="pass", **options):
        sim = run_app(APP.format(start=start), panel, **options)
        sim.rig.panel.refreshes[:] = sim.rig.panel.refreshes[-1:]
        return sim

    return start


def refreshes(sim):
    """Those since the app's first picture."""
    return sim.rig.panel.refreshes[1:]


def tap(sim, *buttons):
    """Press without waiting for the panel."""
    for button in buttons:
        for down in True, False:
            sim.set_button(button, down)
            sim.wait(15)


def test_the_first_picture_is_full_and_the_launcher_differential(boot, panel):
    sim = boot(None, panel)
    sim.press("down", "up")
    assert sim.rig.panel.refreshes == ["full", "partial", "partial"]


@pytest.mark.parametrize(("mode", "kind"), [("fast", "partial"), ("clean", "full")])
def test_ink_chooses_the_waveform(app, mode, kind):
    sim = app(f"snail.ink({mode!r})")
    sim.press("up", "up")
    assert refreshes(sim) == [kind, kind]
    assert inked(sim) == of_strips(sim.shell.screen.shown)


def test_ghosts_are_cleaned_now_and_then(app):
    sim = app()
    sim.press(*["up"] * 83)
    assert refreshes(sim) == (["partial"] * 40 + ["full"]) * 2 + ["partial"]


def test_ghosts_wait_until_play_has_ended(app):
    sim = app("snail.every(100)")
    sim.wait(50_000)
    assert len(refreshes(sim)) > 60
    assert set(refreshes(sim)) == {"partial"}
    sim.hold("back", 600)
    assert (sim.app, sim.rig.panel.refreshes[-1]) == ("", "full")


@pytest.mark.parametrize("mode", ["fast", "clean"])
def test_an_unchanged_frame_sends_nothing(app, mode):
    sim = app(f"snail.ink({mode!r})")
    sim.wait(3000)
    sent = sim.rig.panel.bytes_received
    sim.press("left")
    assert (sim.globals["keys"], sim.rig.panel.bytes_received) == (["left"], sent)


def test_the_driver_is_off_when_idle_and_when_the_program_ends(app):
    sim = app()
    for leave in lambda: sim.wait(2500), sim.ctrl_c:
        sim.press("up")
        assert sim.rig.panel.powered
        leave()
        assert not sim.rig.panel.powered


def test_presses_during_a_refresh_count_at_once_and_share_one_refresh(app):
    sim = app()
    tap(sim, "up")
    sim.wait(60)
    tap(sim, "down", "ok", "right")
    assert sim.rig.panel.busy
    assert sim.globals["keys"] == ["up", "down", "ok", "right"]  # so the loop did not block
    sim.wait(2000)
    assert (sim.lines, refreshes(sim)) == (["4 0"], ["partial", "partial"])


def test_repeats_do_not_pile_up(app):
    sim = app()
    sim.hold("down", 5000)
    count = len(sim.globals["keys"])
    sim.wait(3000)
    assert 5 < count == len(sim.globals["keys"]) == len(refreshes(sim))


def test_no_press_leaks_into_the_next_app(boot, panel):
    sim = boot(None, panel, files={"apps/a.py": "import snail" + APP.format(start="pass")})
    launcher = sim.shell.launcher
    sim.press(*["down"] * (launcher.find("a") + 1 - launcher.selected))
    tap(sim, "up")
    tap(sim, "ok", "ok", "right")
    sim.set_button("down", True)
    sim.wait(3000)
    assert (sim.app, sim.globals["keys"]) == ("a", [])


def test_a_reload_in_mid_refresh_lets_it_finish(app):
    sim = app('snail.ink("clean")')
    tap(sim, "up")
    sim.wait(100)
    ends = sim.rig.panel.busy_until
    starts = []
    sim.machine.on_start = lambda: starts.append(sim.now)
    sim.copy({"notes.txt": "x"})
    sim.wait(6000)
    assert starts[0] >= ends


def test_a_stuck_busy_line_is_an_error_while_running_and_at_start(app, monkeypatch):
    sim = app()
    model = sim.rig.panel
    tap(sim, "up")
    sim.wait(60)
    monkeypatch.setattr(type(model), "busy_level", model.busy_level)
    sim.wait(10_000)  # cold glass can be this slow
    with pytest.raises(BoardFault, match="stays BUSY. Check its cable"):
        sim.wait(3000)
    with pytest.raises(BoardFault, match="stays BUSY. Check its cable"):
        sim.reboot()


def test_with_neither_busy_nor_reset_it_plays_sleeps_and_restarts(app):
    sim = app(settings={"SNAIL_PIN_BUSY": "none", "SNAIL_PIN_RESET": "None"})
    assert not {"busy", "reset"} & sim.rig.wires.keys()
    for pause in 0, 125_000:  # after the second the board has slept, and its first press wakes it
        sim.wait(pause + 8000)
        assert not sim.rig.panel.asleep  # nothing could wake it
        sim.press("up", "up")
        sim.wait(3000)
        assert inked(sim) == of_strips(sim.shell.screen.shown)
    sim.copy({"notes.txt": "x"})
    assert sim.lines == ["0 0"]
    assert inked(sim) == of_strips(sim.shell.screen.shown)
