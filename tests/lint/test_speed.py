"""The warning for a tick that is too slow, and how near its estimate is to a chip."""

import os

import pytest

from host_sim.lint import lint

WORK = {
    "sums": "n = 0\n for i in range(1500):\n  n = (n + i * 3) % 1000",
    "floats": "y = v = 0.0\n for i in range(600):\n  v += 0.3\n  y += v * 0.5\n"
    "  if y > 60: y = v = 0.0",
    "cells": "for y in range(16):\n  for x in range(16):\n"
    "   cells[y][x] = (cells[y - 1][x] + cells[y][x - 1] + 1) & 3",
    "calls": "for i in range(500):\n  ball.move(i)",
    "tuples": "seen = {}\n for i in range(200):\n  seen[i % 9, i % 7] = min(i, abs(i - 9))",
}
APP = """
class Ball:
 x = 0
 def move(self, by):
  self.x = (self.x + by) %% 99
ball = Ball()
cells = [[0] * 16 for _ in range(16)]
def tick():
 %s
def draw(): pass
snail.every(%d)
"""


def test_a_tick_that_outlasts_its_period_gets_a_warning(lint_app):
    assert lint_app(APP % (WORK["sums"], 100)).warnings == []
    report = lint_app(APP % (WORK["sums"], 4))
    ((line, warning),) = report.warnings
    assert report.ok and line == 8 and "too slow for every(4)" in warning


@pytest.mark.parametrize("hook", ["tick", "draw"])
def test_sleep_counts_and_so_does_draw(lint_app, hook):
    source = f"import time\nsnail.every(33)\ndef draw(): pass\ndef {hook}(): time.sleep(0.05)"
    assert "about 50 ms" in lint_app(source).warnings[0][1]


@pytest.mark.skipif(not os.environ.get("SNAIL_FIRMWARE"), reason="SNAIL_FIRMWARE names no UF2")
@pytest.mark.parametrize("work", WORK)
def test_the_estimate_is_near_the_emulated_picos_time(write_app, work):
    from host_sim.emulator import Emulator

    estimate, _ = lint(write_app(APP % (WORK[work], 1000)), ["oled"]).tick
    timed = "import time\nbegan = time.monotonic_ns()\nfor _ in range(5): tick()\n"
    timed += "print('took', (time.monotonic_ns() - began) / 5e6)"
    with Emulator(os.environ["SNAIL_FIRMWARE"], write_app(APP % (WORK[work], 0) + timed)) as chip:
        measured = float(chip.console.partition("took")[2].split()[0])
    print(f"{work}: estimated {estimate:.1f} ms, measured {measured:.1f}")
    if work == "tuples":  # most of its time is spent inside the dict, where nothing is counted
        assert estimate < measured
    else:
        assert estimate == pytest.approx(measured, rel=0.3)
