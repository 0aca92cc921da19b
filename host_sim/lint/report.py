"""What the linter found, as text and as data."""

import dataclasses
import itertools
import re
import shlex
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from host_sim.errors import printable
from host_sim.lint.scenario import Scenario

BUDGET = 49_152
"""Bytes of a board's heap that are set aside for an app."""

MOST_MEMORY = BUDGET * 7 // 10
LARGEST_SOURCE = 24_576
COMPILE_ROOM = 90_000
"""What the launcher leaves free on an e-ink board, less a margin."""


Identity = tuple[str, int, str]
"""A finding's rule, line and module. The report has one finding for each."""


@dataclass
class Finding:
    rule: str
    line: int
    """In the app's file; 0 if no one line is to blame."""
    message: str
    panels: list[str] = field(default_factory=list)
    scenario: Scenario | None = None
    """The run that ends in it."""
    replayed: bool = False
    """Whether that run was seen to end in it in the simulator too."""
    module: str = ""
    """The file that `line` is in, if that is in the app's folder, such as "maze/rules.py"."""

    @property
    def identity(self) -> Identity:
        """A loop can be stopped on any of its lines."""
        if self.rule in ("hang", "memory"):
            return self.rule, 0, ""
        return self.rule, self.line, self.module

    @property
    def keys(self) -> str:
        return ",".join(map(str, self.scenario.steps or ())) if self.scenario else ""

    def reproduction(self, path: Path, replies: Path | None = None) -> str:
        """A command; or Python, where the run needs more than a new drive."""
        scenario = self.scenario
        if scenario is None:
            return ""
        saves = scenario.saves(path.stem)
        if not _needs(scenario):
            words = ["snail", "sim", path.as_posix(), "--panel", scenario.look.panel, "--headless"]
            words += ["--seed", str(scenario.seed), *(["--keys", self.keys] if self.keys else [])]
            words += ["--replies", replies.as_posix()] if replies else []
            words += ["--offline"] * scenario.offline
            return shlex.join([*words, "--dump"])
        options = f"{path.as_posix()!r}, {scenario.look.panel!r}, seed={scenario.seed}"
        options += f", saves={saves!r}" if saves else ""
        options += ", files=SAMPLE" if scenario.sample else ""
        options += f", replies={replies.as_posix()!r}" if replies else ""
        options += ", offline=True" * scenario.offline
        lines = ["from host_sim import script, testing"]
        lines += ["from host_sim.lint.scenario import SAMPLE"] * scenario.sample
        lines.append(f"with testing.Simulator({options}) as sim:")
        for is_keys, steps in itertools.groupby(scenario.steps or (), lambda it: it.typed is None):
            if is_keys:
                keys = ",".join(map(str, steps))
                lines += [f"    for step in script.parse({keys!r}):", "        step(sim)"]
            else:
                lines += [f"    sim.answer({step.typed!r})" for step in steps]
        return "\n".join([*lines, "    print(sim.text)"])


@dataclass
class Play:
    """Counts from the frames that were laid out for one panel."""

    frames: int = 0
    ticks: int = 0
    draw_calls: int = 0
    busiest: dict[str, int] = field(default_factory=dict)
    """What the frame with the most draw calls drew."""


@dataclass
class Memory:
    """Bytes of a board's heap. docs/lint.md defines them."""

    panel: str = ""
    peak: int = 0
    held: int = 0
    largest_block: int = 0
    worst_step: int = 0
    picture: int = 0
    """What the firmware holds besides, to show the app on this panel."""
    modules: int = 0
    """The firmware's own modules that were imported for the app."""

    @property
    def whole(self) -> int:
        return self.peak + self.modules + self.picture


@dataclass
class Heap:
    """All that an app causes on one panel, and what is free for it there."""

    used: Memory
    free: int

    @property
    def spare(self) -> int:
        return self.free - self.used.whole


@dataclass
class Measurement:
    """A short run on real CircuitPython, beside the estimate for the same run."""

    panel: str
    frames: int
    peak: int
    held: int
    picture: int
    modules: int
    compile_room: int
    forced_collections: int
    estimate: Memory


@dataclass
class Saves:
    steps: int = 0
    reopened: int = 0
    damaged: int = 0
    checked: bool = False
    """Whether the app has a check() to pass them to."""
    last: str = ""
    entries: tuple[tuple[str, str], ...] = ()
    """What the app had remembered at the end."""
    ranges: list[tuple[int, int]] = field(default_factory=list)
    """The least and the greatest value of the first number in the blob, the second, and so on."""

    def note(self, blob: str) -> None:
        self.last = blob
        for at, digits in enumerate(re.findall(r"(?:(?<!\w)-)?[0-9]+", blob)):
            number = int(digits)
            low, high = self.ranges[at] if at < len(self.ranges) else (number, number)
            self.ranges[at : at + 1] = [(min(low, number), max(high, number))]


@dataclass
class Report:
    path: Path
    size: int
    findings: list[Finding] = field(default_factory=list)
    warnings: list[tuple[int, str]] = field(default_factory=list)
    """Lines that a board would run, but that look like mistakes. They do not fail the app."""
    waived: list[Finding] = field(default_factory=list)
    """What would be findings, but for a comment at the top of the app."""
    tick: tuple[float, int] | None = None
    """The estimated milliseconds of a tick and its draw(), and the period that they must fit."""
    compile_room: int = 0
    stack: int = 0
    play: dict[str, Play] = field(default_factory=dict)
    memory: dict[str, Memory] = field(default_factory=dict)
    """The worst panel's estimate, from an "empty" save and from a "played" one."""
    heap: Heap | None = None
    """The estimate for the panel that has least to spare."""
    measured: dict[str, Measurement] = field(default_factory=dict)
    saves: Saves = field(default_factory=Saves)
    replies: Path | None = None
    """The recorded replies that were named in place of the app's own."""

    @property
    def ok(self) -> bool:
        return not self.findings

    def data(self) -> dict[str, Any]:
        """The report in types that JSON has."""
        data: dict[str, Any] = dataclasses.asdict(self) | {"path": str(self.path), "ok": self.ok}
        del data["replies"]
        entries = data["findings"] + data["waived"]
        for finding, entry in zip(self.findings + self.waived, entries, strict=True):
            scenario = finding.scenario
            del entry["scenario"]
            entry["trial"] = scenario and {
                "panel": scenario.look.panel,
                "large": scenario.look.large,
                "seed": scenario.seed,
                "keys": finding.keys,
                "blob": scenario.blob,
                "offline": scenario.offline,
                "reproduction": finding.reproduction(self.path, self.replies),
            }
        return data

    def text(self) -> str:
        count = len(self.findings)
        verdict = "fit to ship" if self.ok else f"{count} problem{'s' * (count > 1)}"
        lines = [f"{self.path}: {verdict}"]
        lines += [f"  {label:<8}{figures}" for label, figures in self._figures()]
        for line, mistake in self.warnings:
            lines += ["", f"{self._where(line)}: warning: {mistake}"]
        for it in self.waived:
            lines += ["", f"{self._where(it.line, it.module)}: waived {it.rule}: {it.message}"]
        for finding in self.findings:
            where = self._where(finding.line, finding.module)
            lines += ["", f"{where}: {finding.rule}: {finding.message}"]
            if finding.panels:
                lines.append(f"  On {', '.join(finding.panels)}.")
            if finding.scenario:
                lines.append(f"  {_invitation(finding, finding.scenario)}")
                lines += [
                    f"    {line}"
                    for line in finding.reproduction(self.path, self.replies).splitlines()
                ]
        # A file's name, a save and an exception's message are the app's own text.
        return "\n".join(printable(line, one_line=True) for line in lines)

    def _where(self, line: int, module: str = "") -> str:
        path = self.path.parent / module if module else self.path
        return f"{path}:{line}" if line else str(path)

    def _figures(self) -> list[tuple[str, str]]:
        rows = [("source", f"{self.size:,} of {LARGEST_SOURCE:,} bytes")]
        if self.compile_room:
            rows.append(("compile", f"{self.compile_room:,} of {COMPILE_ROOM:,} bytes, estimated"))
        if self.stack:
            rows.append(("stack", f"{self.stack:,} of 2,048 bytes, estimated"))
        if self.tick:
            rows.append(
                ("tick", "{:,.0f} of {:,} ms with its draw(), estimated".format(*self.tick))
            )
        for name, play in list(self.play.items())[:1]:
            drawn = ", ".join(f"{count} {kind}" for kind, count in play.busiest.items())
            counts = f"{play.frames:,} frames, {play.draw_calls:,} draw calls, {play.ticks:,} ticks"
            rows += [("play", f"{counts} on {name}"), ("", f"busiest frame: {drawn or 'nothing'}")]
            rows.append(("", f"laid out for {', '.join(self.play)}, at both text sizes"))
        if self.memory:
            rows.append(("memory", f"estimated; the limit is {MOST_MEMORY:,}, 70% of {BUDGET:,}"))
        for save, it in self.memory.items():
            figures = f"peak {it.peak:,} ({it.peak / BUDGET:.0%}) at step {it.worst_step:,}"
            figures += f" on {it.panel}, held {it.held:,}, largest block {it.largest_block:,}"
            rows.append(("", f"{save} save: {figures}"))
        if self.heap:
            it = self.heap.used
            rows.append(("heap", f"{it.whole:,} of {self.heap.free:,} on {it.panel}, estimated"))
            rows.append(("", _shares(it)))
        for save, run in self.measured.items():
            figures = f"peak {run.peak:,} (estimated {run.estimate.peak:,}), held {run.held:,}"
            figures += f" ({run.estimate.held:,}), compile {run.compile_room:,}"
            figures += f", {run.forced_collections} forced collections"
            rows.append(("chip", f"{save} save, {run.frames} frames on {run.panel}: {figures}"))
            figures = f"firmware modules {run.modules:,} ({run.estimate.modules:,})"
            rows.append(("", f"{figures}, picture {run.picture:,} ({run.estimate.picture:,})"))
        saves = self.saves
        if saves.steps:
            counts = f"{saves.steps:,} steps, reopened {saves.reopened:,} times"
            counts += f" and from {saves.damaged} damaged copies"
            rows.append(("saves", counts + ("" if saves.checked else "; there is no check()")))
            rows.append(("", f"last blob: {saves.last!r}"))
        if saves.entries:
            size = sum(len((name.partition("/")[2] + it).encode()) for name, it in saves.entries)
            count = "1 entry" if len(saves.entries) == 1 else f"{len(saves.entries):,} entries"
            rows.append(("", f"remembered: {count}, about {size:,} bytes"))
        if saves.ranges:
            ranges = [f"{low}..{high}" for low, high in saves.ranges]
            rows.append(("", "numbers: " + ", ".join(ranges[:12]) + ", ..." * (len(ranges) > 12)))
        return rows


def _shares(it: Memory) -> str:
    return f"app {it.peak:,}, firmware modules {it.modules:,}, picture {it.picture:,}"


def _needs(scenario: Scenario) -> list[str]:
    """What a run needs that `snail sim` cannot give it."""
    needs = {
        "large text": scenario.look.large,
        "this save": scenario.blob or scenario.entries,
        "a text file": scenario.sample,
        "typing": any(step.typed is not None for step in scenario.steps or ()),
    }
    return [name for name, is_needed in needs.items() if is_needed]


def _invitation(finding: Finding, scenario: Scenario) -> str:
    needs = _needs(scenario)
    how = f", which needs {' and '.join(needs)}, run this Python:" if needs else ":"
    if not finding.replayed:
        return f"It depends on timing, and did not recur in the simulator. To come close{how}"
    return ("To see it" if finding.rule in ("exception", "hang", "fit") else "To get there") + how
