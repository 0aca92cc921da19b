"""Measures an app's memory on real CircuitPython, on an emulated RP2040."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from host_sim.emulator import Emulator
from host_sim.lint.dice import Dice
from host_sim.lint.memory import Meter
from host_sim.lint.rehearsal import Rehearsal
from host_sim.lint.report import Measurement, Memory
from host_sim.lint.sandbox import Subject
from host_sim.lint.trial import SAMPLE, Trial

_FEWEST_FRAMES, _MOST_FRAMES = 30, 60
_PATIENCE_MS = 120_000
_FIGURES = "lint> {"

_CODE = """\
import json
from dice import Dice
from probe import Probe
from stage import Stage
with open("/plan.json") as file:
    plan = json.load(file)
Probe(Stage, Dice(0), plan).run()
"""


class ChipFault(Exception):
    """The app failed on the chip. The message is what the console showed."""


def measure(
    firmware: Path, subject: Subject, trial: Trial, progress: Callable[[float], None]
) -> Measurement:
    """Play the trial's first frames on the chip, up to the one that is estimated to be worst."""
    events, estimates, modules = _rehearse(subject, trial)
    frames = max(
        range(min(_FEWEST_FRAMES, len(estimates)), len(estimates) + 1),
        key=lambda n: estimates[n - 1].peak,
    )
    draws = [at for at, (_, event, _) in enumerate(events) if event == "draw"]
    look = trial.look
    plan = {
        "file": subject.path.name,
        "look": (look.width, look.height, look.lit, look.large),
        "blob": trial.blob,
        "free": look.free_heap,
        "modules": modules[frames - 1],
        "events": events[: draws[frames - 1] + 1],
    }
    files: dict[str, bytes | str | None] = {"boot.py": "", "code.py": _CODE}
    files |= {"plan.json": json.dumps(plan), **(SAMPLE if trial.sample else {})}
    for name in "dice.py", "probe.py", "stage.py":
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


def _rehearse(subject: Subject, trial: Trial) -> tuple[list[Any], list[Memory], list[list[str]]]:
    """Play with the chip's random numbers.

    This gives the events, and for each frame the estimate and the firmware's modules by then.
    """
    run = Rehearsal(subject, trial, Dice(0))
    meter = Meter(run)
    events: list[Any] = []
    estimates: list[Memory] = []
    modules: list[list[str]] = []

    def note(event: str) -> None:
        events.append((int(run.board.now), event, sorted(run.stage.touched)))

    def on_frame(items: list[Any]) -> None:
        note("draw")
        estimates.append(meter.sample(items))
        modules.append(meter.firmware_modules())

    # The chip cannot be weighed inside a hook, so local variables are left out here too.
    run.on_event, run.on_frame, run.referee.thorough = note, on_frame, False
    run.run(lambda: run.frames >= _MOST_FRAMES)
    return events, estimates[:_MOST_FRAMES], modules
