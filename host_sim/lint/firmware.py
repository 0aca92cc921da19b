"""Measures an app's memory on real CircuitPython, on an emulated RP2040."""

import json
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from host_sim.emulator import Emulator
from host_sim.lint.memory import Meter
from host_sim.lint.portable_random import PortableRandom
from host_sim.lint.quick_run import QuickRun
from host_sim.lint.report import Measurement, Memory
from host_sim.lint.sandbox import Subject
from host_sim.lint.scenario import SAMPLE, Scenario, Step

_FEWEST_FRAMES, _MOST_FRAMES = 30, 60
_PATIENCE_MS = 120_000
_FIGURES = "lint> {"

_CODE = """\
import json
import sys
from portable_random import PortableRandom
sys.modules["random"] = PortableRandom(0)
from headless import Headless
from probe import Probe
with open("/plan.json") as file:
    plan = json.load(file)
Probe(Headless, plan).run()
"""


class ChipFault(Exception):
    """The app failed on the chip. The message is what the console showed."""


def measure(
    firmware: Path, subject: Subject, scenario: Scenario, progress: Callable[[float], None]
) -> Measurement:
    """Play the scenario's first frames on the chip, up to the one that is estimated to be worst."""
    steps, estimates, modules = _run_quickly(subject, scenario)
    frames = max(
        range(min(_FEWEST_FRAMES, len(estimates)), len(estimates) + 1),
        key=lambda n: estimates[n - 1].peak,
    )
    look = scenario.look
    plan = {
        "file": subject.path.name,
        "look": asdict(look),
        "saves": scenario.saves(subject.path.stem),
        "free": look.free_heap,
        "modules": modules[frames - 1],
        "steps": steps,
        "frames": frames,
    }
    files: dict[str, bytes | str | None] = {"boot.py": "", "code.py": _CODE, **subject.libraries}
    files |= {"plan.json": json.dumps(plan), **(SAMPLE if scenario.sample else {})}
    for name in "portable_random.py", "probe.py", "headless.py":
        files[f"lib/{name}"] = Path(__file__).with_name(name).read_bytes()
    with _Probed(firmware, subject.path, files=files, seed=None, strict=False) as chip:
        while chip.running and _FIGURES not in chip.console and chip.now < _PATIENCE_MS:
            progress(chip.console.count("lint> frame") / frames)
            chip.run(50)
    _, found, figures = chip.console.partition(_FIGURES)
    if not found:
        raise ChipFault(chip.console.replace("lint> frame\n", ""))
    measured = json.loads("{" + figures.splitlines()[0])
    return Measurement(str(look), frames, **measured, estimate=estimates[frames - 1])


class _Probed(Emulator):
    def settle(self) -> None:
        """The probe drives no panel, so there is no first screen to wait for."""


def _run_quickly(
    subject: Subject, scenario: Scenario
) -> tuple[list[Step], list[Memory], list[list[str]]]:
    """Play with the chip's random numbers.

    This gives the key script, and for each frame the estimate and the firmware's modules by then.
    """
    run = QuickRun(subject, scenario, PortableRandom(0))
    meter = Meter(run)
    estimates: list[Memory] = []
    modules: list[list[str]] = []

    def on_frame(items: list[Any]) -> None:
        estimates.append(meter.sample(items))
        modules.append(meter.firmware_modules())

    # The chip cannot be weighed inside a hook, so local variables are left out here too.
    run.on_frame, run.checker.thorough = on_frame, False
    run.run(lambda: run.frames >= _MOST_FRAMES)
    return run.played, estimates[:_MOST_FRAMES], modules
