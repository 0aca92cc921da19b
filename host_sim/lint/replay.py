"""Turns a finding into a short key script, and proves it in the real simulator."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import replace
from types import ModuleType
from typing import Any

from host_sim import script
from host_sim.lint import dialogs
from host_sim.lint.checker import Checker
from host_sim.lint.quick_run import QuickRun
from host_sim.lint.report import Finding
from host_sim.lint.sandbox import Subject
from host_sim.lint.scenario import SAMPLE, Scenario, Step
from host_sim.testing import Simulator

_SHORT = 12
_TRY_COST = 40  # starting a run costs about as much as this many events

Outcome = tuple[Finding | None, int]
"""The finding, if the scenario ended in it; and the work that this took, in events."""

Venue = Callable[[Scenario, int], Outcome]
"""Plays a scenario for at most so many steps."""


def shorten(subject: Subject, finding: Finding) -> Finding:
    """The same finding, with the shortest script that was seen to cause it in the simulator."""

    def quickly(scenario: Scenario, most: int) -> Outcome:
        return _run_quickly(subject, finding, scenario, most)

    def truly(scenario: Scenario, most: int) -> Outcome:
        return _simulate(subject, finding, scenario, most)

    short = _Search(quickly, 40_000).shrink(finding)
    slow = _Search(truly, 5000)
    found = slow.attempt(_scenario(short))
    if not found and finding.rule != "hang":
        # The order of keys and ticks was a close thing: look for it in the simulator itself.
        others = [*_delayed(_scenario(short)), _scenario(finding)]
        found = next(filter(None, map(slow.attempt, others)), None) or slow.afresh(finding, 300)
        found = found and _Search(truly, 4000).shrink(found)
    return replace(found or short, panels=finding.panels, replayed=bool(found))


def _scenario(finding: Finding) -> Scenario:
    assert finding.scenario
    return finding.scenario


def _length(finding: Finding) -> int:
    return len(_scenario(finding).steps or ())


def _delayed(scenario: Scenario) -> Iterator[Scenario]:
    """The same presses, and then time for a tick or a few that may be owed."""
    for ms in 100, 1000, 5000:
        yield replace(scenario, steps=(*(scenario.steps or ()), Step("wait", ms)))


class _Search:
    """Tries variants of a scenario until its budget of events is spent."""

    def __init__(self, venue: Venue, budget: int) -> None:
        self._venue, self._budget = venue, budget

    def attempt(self, scenario: Scenario, most: int = 1 << 30) -> Finding | None:
        if self._budget <= 0:
            return None
        found, work = self._venue(scenario, most)
        self._budget -= work
        return found

    def afresh(self, finding: Finding, most: int) -> Finding | None:
        """The first of some other seeds whose own play ends in the finding soon."""
        scenarios = (replace(_scenario(finding), seed=seed, steps=None) for seed in range(10, 110))
        return next(filter(None, (self.attempt(scenario, most) for scenario in scenarios)), None)

    def shrink(self, best: Finding) -> Finding:
        look = replace(_scenario(best).look, large=False)
        plainer: list[dict[str, Any]] = [
            {"look": look},
            {"blob": ""},
            {"entries": ()},
            {"sample": False},
            {"offline": False},
        ]
        for change in plainer:
            if (scenario := replace(_scenario(best), **change)) != best.scenario:
                best = self.attempt(scenario) or best
        if _length(best) > 200:
            best = self.afresh(best, 100) or best
        best = self._drop_steps(best)
        if _length(best) > _SHORT:  # dropping a step deals other cards, so try another deck
            best = self._drop_steps(self.afresh(best, _length(best) - 1) or best)
        for at in range(_length(best)):
            steps = list(_scenario(best).steps or ())
            if at < len(steps) and str(steps[at]).startswith("hold"):
                steps[at] = Step(steps[at].action)
                best = self.attempt(replace(_scenario(best), steps=tuple(steps))) or best
        return best

    def _drop_steps(self, best: Finding) -> Finding:
        size = _length(best)
        while size > 1 and self._budget > 0:
            size, at = (size + 1) // 2, 0
            while at < _length(best) and self._budget > 0:
                steps = _scenario(best).steps or ()
                found = self.attempt(
                    replace(_scenario(best), steps=steps[:at] + steps[at + size :])
                )
                if found and _length(found) < len(steps):
                    best = found
                else:
                    at += size
        return best


def _run_quickly(subject: Subject, wanted: Finding, scenario: Scenario, most: int) -> Outcome:
    run = QuickRun(subject, scenario)
    run.checker.thorough = wanted.rule in ("stack", "draw")
    run.run(lambda: wanted.identity in run.first_seen or len(run.played) >= most)
    found = run.checker.findings.get(wanted.identity)
    if found:
        found.scenario = replace(
            scenario, steps=tuple(run.played[: run.first_seen[wanted.identity]])
        )
    return found, _TRY_COST + run.events + (10_000 if ("hang", 0, "") in run.first_seen else 0)


class _CheckedSimulator(Simulator):
    def __init__(self, subject: Subject, scenario: Scenario) -> None:
        self.checker = Checker(subject, scenario)
        files = subject.libraries | (SAMPLE if scenario.sample else {})
        super().__init__(
            subject.path,
            scenario.look.panel,
            seed=scenario.seed,
            saves=scenario.saves(subject.path.stem),
            files=files,
            strict=False,
            replies=subject.replies_file,
            offline=scenario.offline,
        )

    def _watch(self, module: ModuleType) -> None:
        super()._watch(module)
        self.checker.random = self.machine.random
        self.checker.imported(module)

    def _observe(self, shell: Any, event: str, detail: str) -> None:
        super()._observe(shell, event, detail)
        session = shell.stack[-1] if shell.stack else None
        if event == "fault":
            self.checker.failed(detail)
        elif event == "frame" and session and (session.file or dialogs.kind_of(session)):
            self.checker.laid_out(session, shell.screen, shell.screen._items)
        elif session and session.file and event == "open" and "draw" not in vars(session):
            self.checker.attach(session)

    def front(self) -> Any:
        return self.shell.stack[-1]


def _simulate(subject: Subject, wanted: Finding, scenario: Scenario, most: int) -> Outcome:
    played: list[Step] = []
    with _CheckedSimulator(subject, scenario) as sim:
        findings = sim.checker.findings
        for step in itertools.islice(scenario.play(sim.front), most):
            if wanted.identity in findings or sim.faults:
                break
            # A script that came from a quick run already has the OK that opens the app again.
            for each in [step] if sim.app or step == Step("ok") else [Step("ok"), step]:
                if each.typed is None:
                    played.append(each)
                    script.parse(str(each))[0](sim)
                elif dialogs.kind_of(sim.front()) == "keyboard":
                    played.append(each)
                    sim.answer(each.typed)
        sim.settle()
    found = findings.get(wanted.identity)
    if found:
        found.scenario = replace(scenario, steps=tuple(played))
    return found, 5 * _TRY_COST + sim.frames
