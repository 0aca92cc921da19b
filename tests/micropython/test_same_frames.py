"""The firmware and every app run on a real MicroPython, and draw what they draw on CPython."""

import itertools
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from host_sim.devices.catalog import BUTTONS, handheld
from host_sim.drive import build
from host_sim.lint import circuitpython, portable_random
from host_sim.lint.scenario import SAMPLE, Scenario

APPS = sorted(path.stem for path in (build.ROOT / "apps").glob("*.py"))
FAKE_BOARD = Path(__file__).with_name("fake_board.py")
# A Pico has 190 KB. Here words and blocks are twice the size, the firmware is compiled from source
# with its line numbers, and the fake board needs room too.
HEAP = "480K"


@pytest.fixture(scope="module")
def micropython():
    binary = shutil.which(os.environ.get("SNAIL_MICROPYTHON") or "micropython")
    if not binary:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("no MicroPython: put `micropython` on PATH, or name it in SNAIL_MICROPYTHON")
    return [Path(binary).absolute(), "-X", f"heapsize={HEAP}"]


@pytest.fixture(scope="module")
def drive(tmp_path_factory):
    folder = tmp_path_factory.mktemp("drive")
    build.write(
        build.build()
        | SAMPLE
        | {"lib/portable_random.py": Path(portable_random.__file__).read_bytes()},
        folder,
    )
    return folder


def presses():
    """A seeded game, then BACK held to close the app, and a walk through the launcher."""
    game = Scenario(None, seed=5, leaves=False).play(lambda: SimpleNamespace(period=100))
    steps = [("wait", 3000), ("ok", 25), *itertools.islice(game, 60), ("back", 1200)]
    steps += [("wait", 1000), ("down", 25), ("up", 25), ("ok", 25), ("wait", 1000)]
    edges, now = [], 0
    for action, ms in steps:
        if action != "wait":
            edges += [(now, BUTTONS.index(action), True), (now + ms, BUTTONS.index(action), False)]
        now += ms + 150
    return {"keys": edges, "until": now}


def run(python, drive, app="", panel="oled", **plan):
    """The events that the fake board prints, from a drive with no saves."""
    shutil.rmtree(drive / "saves", ignore_errors=True)
    (drive / "settings.toml").write_text(f'SNAIL_PANEL = "{panel}"\nSNAIL_START = "{app}"\n')
    plan = {"imports": [], "until": 0, "hardware": sorted(circuitpython.BOARD_MODULES)} | plan
    (drive / "plan.json").write_text(json.dumps(plan))
    ended = subprocess.run(
        [*python, FAKE_BOARD], cwd=drive, capture_output=True, text=True, timeout=300
    )
    assert ended.returncode == 0, ended.stdout[-2000:] + ended.stderr
    return [json.loads(line) for line in ended.stdout.splitlines() if line.startswith('["')]


def film(events, panel):
    """The events, with each frame as the controller's model decodes it from the bus."""
    clock = itertools.count(step=10_000)  # the fake board has done the waiting
    glass = handheld(panel).controller(lambda: next(clock))
    seen = []
    for event, *details in events:
        if event == "bus":
            glass.write(bytes.fromhex(details[1]), details[0])
        else:
            seen.append((event, glass.picture().tobytes() if event == "frame" else details[0]))
    return seen


def test_every_module_imports(micropython, drive):
    files = [path.relative_to(drive / "lib") for path in (drive / "lib/snail").rglob("*.py")]
    modules = [".".join(file.with_suffix("").parts).removesuffix(".__init__") for file in files]
    assert "snail.shell.loop" in modules
    roomy = [micropython[0], "-X", "heapsize=2M"]  # no board loads all the modules
    assert run(roomy, drive, imports=modules) == [["imported", name] for name in modules]


@pytest.mark.parametrize("panel", ["oled", "eink29"])
@pytest.mark.parametrize("app", [*APPS, "settings"])
def test_frames_are_those_of_cpython(micropython, drive, app, panel):
    on_board = film(run(micropython, drive, app, panel, **presses()), panel)
    assert [detail for event, detail in on_board if event == "fault"] == []
    assert on_board[-1] == ("stopped", "")
    assert any(event == "open" and detail.endswith(app) for event, detail in on_board)
    assert len({detail for event, detail in on_board if event == "frame"}) > 5
    on_pc = film(run([sys.executable, "-S"], drive, app, panel, **presses()), panel)
    assert on_board == on_pc


def test_the_heap_is_capped_and_the_shell_outlives_an_app_that_fills_it(micropython, drive):
    source = "kept = [bytes(1000) for _ in range(500)]\ndef draw(): pass\n"
    (drive / "apps/glutton.py").write_text(source)
    events = run(micropython, drive, "glutton", keys=[], until=500)
    (drive / "apps/glutton.py").unlink()
    (fault,) = [event[1] for event in events if event[0] == "fault"]
    assert "MemoryError" in fault
    assert events[-1] == ["stopped", ""]
