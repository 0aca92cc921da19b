"""Whatever an app does to a module is undone before anything else runs."""

import pytest

from tests.support.pixels import words

HARM = [
    "snail.status = 'x'",
    "snail.every = 100",
    "snail.compact = 'no'",
    "del snail.rule",
    "snail.extra = 1",
    "import snail.arcade; snail.arcade.Game.play = snail.arcade.Game = 1",
    "import snail.shell.launcher as it; it.Launcher.draw = it.Launcher.extra = 1",
    "import snail.shell.launcher as it; del it.Launcher.key",
    "import sys; del sys.modules['snail']; sys.path.clear()",
    "import builtins; builtins.len = builtins.setattr = builtins.isinstance = 1",
]
WITNESS = """
import snail, snail.arcade
def start(): snail.every(0); snail.arcade.Game(128, 54).play()
def draw(): snail.status(str(snail.compact), str(hasattr(snail, "extra"))); snail.rule()
"""


@pytest.mark.parametrize("ending", ["pass", "1 / 0"])
@pytest.mark.parametrize("harm", HARM)
def test_the_launcher_and_the_next_app_are_unharmed(run_app, harm, ending):
    source = f"def stop():\n    {harm}\n    {ending}\ndef draw(): pass"
    sim = run_app(source, files={"apps/witness.py": WITNESS}, strict=False)
    sim.press("back")
    if ending != "pass":
        assert sim.lines[0] == "probe.py line 4"
        sim.press("back")
    assert sim.lines[0].startswith("Snailbox")
    assert not hasattr(sim.shell.launcher, "extra")
    sim.open("witness")
    assert sim.lines == ["True  False"]
    assert len(sim.faults) == (ending != "pass")


@pytest.mark.parametrize("harm", ["random.choice = 'rock'", "time.sleep = 1", "del time.sleep"])
def test_a_built_in_module_refuses_as_on_a_board(run_app, harm):
    sim = run_app(f"import random, time\n{harm}\ndef draw(): pass", strict=False)
    assert sim.lines[0] == "probe.py line 3"
    assert "AttributeError" in words(sim)


def test_a_notice_over_the_app_can_draw_and_the_app_keeps_what_it_added(run_app):
    sim = run_app("snail.status = snail.mine = 'x'\ndef draw(): snail.text(snail.mine)")
    sim.shell.saver.notice = "Something happened."
    sim.wait(1100)
    assert sim.lines[0] == "Saves"
    sim.press("back")
    assert sim.lines == ["x"]


HUNGRY = """
import supervisor
if supervisor.runtime.run_reason == supervisor.RunReason.STARTUP or ALWAYS:
    raise MemoryError
def draw(): pass
"""


@pytest.mark.parametrize("always", [False, True])
def test_an_app_that_others_have_left_too_little_memory_gets_one_fresh_start(boot, always):
    sim = boot(
        "billy", files={"apps/hungry.py": HUNGRY.replace("ALWAYS", str(always))}, strict=False
    )
    sim.press("back")
    sim.open("hungry")
    assert (sim.app, len(sim.faults)) == ("" if always else "hungry", always)
    sim.reboot()
    assert sim.app == "billy"
