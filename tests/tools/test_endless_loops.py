"""The simulator tells an endless loop by counting its work, not by the PC's clock."""

import tracemalloc

import pytest

from host_sim.errors import UserError
from host_sim.simulator import machine, work
from host_sim.testing import BoardFault

ARMED = """
import microcontroller, watchdog
dog = microcontroller.watchdog
dog.timeout, dog.mode = 8, watchdog.WatchDogMode.RAISE
n = 0
def count():
    global n
    n += 1
try:
    %s
except Exception as error:
    print(type(error).__name__, n)
dog.mode = None
"""


@pytest.fixture
def run(boot):
    return lambda code: boot(files={"boot.py": "", "code.py": code}, strict=False)


@pytest.fixture
def few_steps(monkeypatch):
    monkeypatch.setattr(work, "MOST_STEPS", 50_000)


@pytest.mark.parametrize(
    ("loop", "turns"),
    [
        ("while True: n += 1", 50_000),
        ("for n in range(10**9): pass", 50_000),
        ("[0 for _ in range(10**9) if count()]", 25_000),
        ("f = lambda d: d and (count(), f(d - 1), f(d - 1)); f(40)", 16_667),
        ("any(iter(count, 1))", 50_000),
        ("exec('while True: n += 1')", 50_000),
    ],
)
def test_every_kind_of_loop_ends_after_the_same_work(run, few_steps, loop, turns):
    kind, count = run(ARMED % loop).console.split()
    assert (kind, int(count)) == ("WatchDogTimeout", pytest.approx(turns, abs=20))
    assert run(ARMED % loop).console.split() == [kind, count]


def test_what_a_pico_can_finish_in_time_is_left_alone(run):
    source = "n = 3_300_000\n    while n: n -= 1\n    print('done')"
    assert run(ARMED % source).console == "done\n"


def test_feeding_the_watchdog_starts_the_count_again(run, few_steps):
    source = "for n in range(200_000): n % 10_000 or dog.feed()\n    print('done')"
    assert run(ARMED % source).console == "done\n"


def test_a_hoard_runs_out_of_memory_at_the_same_turn_and_the_pc_stops_tracing(run):
    source = ARMED % "hoard = []\n    while True: n += 1; hoard.append([n] * 20)"
    first, second = run(source).console, run(source).console
    assert first == second and first.startswith("MemoryError")
    assert not tracemalloc.is_tracing()


def test_a_loop_that_catches_everything_ends_in_a_reset(run, few_steps):
    loop = "while True:\n        try:\n            while True: pass\n        except: pass"
    start = """
import microcontroller as m
if m.cpu.reset_reason == m.ResetReason.WATCHDOG:
    raise SystemExit("reset")
"""
    assert run(start + ARMED % loop).console.endswith("SystemExit: reset\n")


def test_work_inside_a_built_in_is_ended_too(run, monkeypatch):
    monkeypatch.setattr(machine, "_MOST_PC_SECONDS", 0.2)
    assert run(ARMED % "while True: sum(range(10**5))").console == "WatchDogTimeout 0\n"


def test_with_the_watchdog_off_a_loop_hangs_until_the_file_is_mended(boot, few_steps):
    sim = boot(files={"boot.py": "", "code.py": "import time\ntime.sleep(99)\nwhile True: pass"})
    with pytest.raises(BoardFault, match="hangs in an endless loop"):
        sim.wait(100_000)
    sim.copy({"code.py": "import time\nprint('mended')\ntime.sleep(99)"})
    assert (sim.console, len(sim.faults)) == ("mended\n", 1)


def test_the_idle_launcher_is_never_taken_for_hung(boot, few_steps, monkeypatch):
    sim = boot()
    monkeypatch.setattr(machine, "_MOST_PC_SECONDS", 0.05)
    sim.hold("down", 120_000)
    assert sim.lines[0].startswith("Snailbox")


def test_a_test_may_call_an_apps_function_at_any_length(run_app, monkeypatch):
    sim = run_app("def total(n): return sum(i for i in range(n))\ndef draw(): pass")
    monkeypatch.setattr(work, "MOST_STEPS", 50_000)
    assert sim.globals["total"](100_000) == 4_999_950_000
    sim.press("ok")


@pytest.mark.parametrize("ms", [float("inf"), float("nan")])
def test_a_wait_without_end_is_refused(boot, ms):
    with pytest.raises(UserError, match="Give a number of milliseconds"):
        boot().wait(ms)
