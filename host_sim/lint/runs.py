"""The linter's runs, in order, and the report that they fill in."""

import collections
import re
import traceback
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from host_sim.errors import UserError
from host_sim.lint import code_size, place, portability, replay, screens, waivers
from host_sim.lint.checker import internal_error
from host_sim.lint.memory import Meter
from host_sim.lint.mistakes import likely_mistakes, overwritten_attributes
from host_sim.lint.quick_run import QuickRun
from host_sim.lint.report import (
    COMPILE_ROOM,
    LARGEST_SOURCE,
    MOST_MEMORY,
    Finding,
    Heap,
    Identity,
    Memory,
    Play,
    Report,
)
from host_sim.lint.sandbox import Subject
from host_sim.lint.scenario import Look, Scenario, damaged, looks
from host_sim.lint.speed import Stopwatch

FRAMES = 4000
"""For each panel: a quarter for each text size, from an empty save and from a played one."""

STEPS = 30_000
_STEPS_FROM_DAMAGE = 30
_OFFLINE_FRAMES = 60
_SHARE_WITH_FETCH = 0.1  # of the usual play, since each request costs as much as many frames
_DRAW_EVERY = 16  # frames, while saves are checked
_THOROUGH_FRAMES = 30  # on the panels after the first
_WEIGH_EVERY = 250  # frames; so is each screen of a new make-up
_MOST_REPLAYS = 6

Progress = Callable[[str, float], None]
"""Told what is being done, and what share of the whole is done."""


class Linter:
    def __init__(
        self,
        path: Path,
        panels: Sequence[str] | None,
        progress: Progress,
        board: Path | None = None,
        replies: Path | None = None,
    ) -> None:
        self.looks = looks(panels)
        self.subject = Subject(path, board, replies)
        self.report = Report(path, len(self.subject.source))
        self.report.replies = replies
        self._progress = progress
        self._found: dict[Identity, Finding] = {}
        self._blobs: list[str] = []
        self._share = 1.0
        """Of the usual frames, how many to play."""
        self._waived, self.report.warnings = waivers.read(self.subject.source)

    def run(self, firmware: Path | None) -> Report:
        try:
            self._judge(firmware)
        except UserError:
            raise
        except Exception:
            self._keep(Finding("internal", 0, internal_error(traceback.format_exc())))
        return self.report

    def _keep(self, finding: Finding) -> None:
        is_waived = finding.rule in self._waived
        (self.report.waived if is_waived else self.report.findings).append(finding)

    def _warn(self, rule: str, line: int, message: str) -> None:
        if rule in self._waived:
            self._keep(Finding(rule, line, message))
        else:
            self.report.warnings.append((line, message))

    def _judge(self, firmware: Path | None) -> None:
        report = self.report
        self._read()
        if report.findings:  # a board would not get as far as playing it
            return
        if self._play_saves() and all(map(self._play_frames, self.looks)):
            self._play_damage()
            if self.subject.fetches:
                self._play_offline()
        self._warn_of_full_heap()
        for finding in self._found.values():
            if finding.rule == "hardware":
                report.warnings.append((0 if finding.module else finding.line, finding.message))
                continue
            self._progress("shortening a key script", 1)
            is_shown = finding.rule not in {"memory", "internal", *self._waived}
            if is_shown and len(report.findings) < _MOST_REPLAYS:
                finding = replay.shorten(self.subject, finding)
            else:
                finding.scenario = None
            self._keep(finding)
        if firmware and report.ok and len(report.memory) == 2:  # both runs were played
            self._measure(firmware)

    def _warn_of_full_heap(self) -> None:
        heap = self.report.heap
        if heap and heap.spare < 0 and not _too_much(heap, ""):
            doubt = f"On {heap.used.panel}, with the firmware's picture, it needs about "
            doubt += f"{heap.used.whole:,} bytes, and {heap.free:,} are free. Try --firmware"
            self._warn("memory", 0, doubt)

    def _played(self, look: Look) -> Scenario:
        """Play that goes on from the saves that the first run left."""
        saves = self.report.saves
        return Scenario(look, 2, None, saves.last, self.subject.reads_files, False, saves.entries)

    def _measure(self, firmware: Path) -> None:
        from host_sim.lint.firmware import ChipFault, measure  # the emulator is an optional extra

        report, subject = self.report, self.subject
        for save in "empty", "played":
            look = next(it for it in self.looks if str(it) == report.memory[save].panel)
            scenario = self._played(look)
            if save == "empty":
                scenario = replace(scenario, blob="", entries=())
            progress = partial(self._progress, f"measuring from the {save} save, on the emulator")
            try:
                report.measured[save] = run = measure(firmware, subject, scenario, progress)
            except ChipFault as fault:
                trace = str(fault)
                causes = re.findall(r"(?m)^\w*(?:Error|Exception)\b.*", trace) or ["It never ended"]
                problem = f"{causes[-1]}, on real CircuitPython"
                line, module = place.last_in(trace)
                self._keep(Finding("chip", line, problem, [str(look)], module=module))
                return
            used = Memory(peak=run.peak, picture=run.picture, modules=run.modules)
            if problem := _too_much(Heap(used, look.free_heap), "on the emulator"):
                self._keep(Finding("memory", 0, problem, [str(look)]))
                return

    def _read(self) -> None:
        subject = self.subject
        for file, source in subject.code.items():
            module = "" if file == subject.file else file.removeprefix("apps/")
            for finding in self._in_source(source):
                self._keep(replace(finding, module=module))
        if self.report.ok and not any("SyntaxError" in it.message for it in self.report.waived):
            others = [source for file, source in subject.code.items() if file != subject.file]
            self.report.warnings += likely_mistakes(subject.source, subject.files, others)

    def _in_source(self, source: bytes) -> Iterator[Finding]:
        problems = portability.problems(source, self.subject.importable)
        if len(source) > LARGEST_SOURCE:
            problem = f"It has {len(source):,} bytes; the limit is {LARGEST_SOURCE:,}. Shorten it"
            yield Finding("size", 0, problem)
        yield from (Finding("board", *problem) for problem in problems)
        if len(source) > LARGEST_SOURCE or any("SyntaxError" in text for _, text in problems):
            return
        yield from (Finding("module", *problem) for problem in overwritten_attributes(source))
        room = code_size.compile_room(source)
        self.report.compile_room = max(self.report.compile_room, room)
        if room > COMPILE_ROOM:
            problem = f"It needs about {room:,} bytes to compile, and a board may have only "
            problem += f"{COMPILE_ROOM:,}. Keep tables in strings, and write less code"
            yield Finding("compile", 0, problem)

    def _collect(self, run: QuickRun) -> bool:
        """Take a run's findings; say whether the app lived through it."""
        self.report.stack = max(self.report.stack, run.checker.tracer.deepest)
        for identity, finding in run.checker.findings.items():
            self._add(finding, run, run.first_seen[identity])
        return not run.failed

    def _add(self, finding: Finding, run: QuickRun, steps: int) -> None:
        finding.scenario = replace(run.scenario, steps=tuple(run.played[:steps]))
        panels = self._found.setdefault(finding.identity, finding).panels
        if finding.rule in ("fit", "memory") and str(run.scenario.look) not in panels:
            panels.append(str(run.scenario.look))

    def _play_saves(self) -> bool:
        saves = self.report.saves
        run = QuickRun(self.subject, Scenario(self.looks[0], 0, sample=self.subject.reads_files))
        run.draws_every, run.checker.thorough = _DRAW_EVERY, False
        run.checker.stopwatch = stopwatch = Stopwatch(lambda: run.board.now)

        def on_event() -> None:
            if run.device.blob != saves.last:
                saves.note(run.device.blob)
                self._blobs.append(saves.last)
            if not run.events % 1000:
                self._progress("checking saves", 0.3 * run.events / STEPS)

        run.on_event = on_event
        share = _SHARE_WITH_FETCH if self.subject.fetches else 1
        run.run(lambda: run.events >= STEPS * share or run.ticks >= STEPS * stopwatch.share)
        self._share = min(share, stopwatch.share)
        self.report.tick = stopwatch.tightest()
        ms, period = self.report.tick or (0, 1)
        if ms > period:
            doubt = f"A tick and its draw() take about {ms:,.0f} ms on a board, so the app is "
            doubt += f"too slow for every({period}). Do less in each tick, or tick less often"
            line, module = run.checker.tick_place
            self._warn("slow", 0 if module else line, doubt)
        saves.entries = run.entries()
        saves.steps, saves.reopened = min(run.events, STEPS), run.opened - 1
        saves.checked = run.checker.checked
        return self._collect(run)

    def _play_damage(self) -> None:
        self._progress("opening damaged saves", 0.95)
        for blob in damaged(self._blobs, 0) if self._blobs else ():
            scenario = Scenario(self.looks[0], 3, blob=blob, sample=self.subject.reads_files)
            run = QuickRun(self.subject, scenario)
            run.checker.thorough = False
            run.run(lambda run=run: run.events >= _STEPS_FROM_DAMAGE)  # type: ignore[misc]
            self.report.saves.damaged += 1
            # A garbled number may be too wide to show. It must not do worse than that.
            findings = run.checker.findings
            run.checker.findings = {
                k: findings[k] for k in findings if k[0] not in ("fit", "glyph")
            }
            if not self._collect(run):
                return

    def _play_offline(self) -> None:
        """Every request fails, each in another way than the last."""
        self._progress("playing with every request failing", 0.97)
        for look in self.looks:
            for blob in dict.fromkeys(["", self.report.saves.last]):
                scenario = Scenario(look, 4, None, blob, self.subject.reads_files, offline=True)
                run = QuickRun(self.subject, scenario)
                run.checker.thorough = False
                run.run(lambda run=run: run.frames >= _OFFLINE_FRAMES)  # type: ignore[misc]
                if not self._collect(run):
                    return

    def _play_frames(self, look: Look) -> bool:
        """Half from an empty save; half from a played one, never leaving, so that leaks show."""
        share = self.looks.index(look) / len(self.looks)
        self._progress(f"playing on {look}", 0.3 + 0.65 * share)
        self.report.play.setdefault(look.panel, Play())
        return self._play("empty", Scenario(look, 1)) and self._play("played", self._played(look))

    def _play(self, save: str, scenario: Scenario) -> bool:
        run = QuickRun(self.subject, scenario)
        meter, play = Meter(run), self.report.play[scenario.look.panel]
        drawn: set[tuple[str, ...]] = set()
        first, frames = scenario.look == self.looks[0], max(20, int(FRAMES * self._share) // 4)

        def on_frame(items: list[Any]) -> None:
            if run.frames > frames:
                return
            kinds = screens.kinds(items)
            play.frames += 1
            play.draw_calls += len(kinds)
            is_new = kinds not in drawn
            if is_new and len(kinds) > sum(play.busiest.values()):
                play.busiest = dict(collections.Counter(kinds))
            if is_new or not (frames - run.frames) % _WEIGH_EVERY:
                drawn.add(kinds)
                meter.sample(items)
            run.checker.thorough = first or is_new or run.frames < _THOROUGH_FRAMES

        run.on_frame = on_frame
        run.run(lambda: run.frames >= frames)
        play.ticks += run.ticks
        worst = meter.worst
        if worst.peak > self.report.memory.get(save, Memory()).peak:
            self.report.memory[save] = worst
        heap = Heap(worst, scenario.look.free_heap)
        if not self.report.heap or heap.spare < self.report.heap.spare:
            self.report.heap = heap
        if problem := _too_much(heap, f"at step {worst.worst_step:,}"):
            self._add(Finding("memory", 0, problem), run, worst.worst_step)
        return self._collect(run)


def _too_much(heap: Heap, where: str) -> str:
    used = heap.used
    if used.peak > MOST_MEMORY:
        return (
            f"It needs about {used.peak:,} bytes {where}; the limit is "
            f"{MOST_MEMORY:,}. Keep less, and keep numbers in a bytearray"
        )
    if used.peak + used.modules > heap.free:
        return (
            f"With the firmware's modules it needs about {used.peak + used.modules:,} bytes, "
            f"and {heap.free:,} are free. Keep less, or use fewer kinds of call"
        )
    return ""
