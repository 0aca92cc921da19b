"""Turns a finding into a short key script, and proves it in the real simulator."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import replace
from types import ModuleType
from typing import Any

from host_sim import script
from host_sim.lint.referee import Referee
from host_sim.lint.rehearsal import Rehearsal
from host_sim.lint.report import Finding
from host_sim.lint.sandbox import Subject
from host_sim.lint.trial import SAMPLE, Step, Trial
from host_sim.testing import Simulator

_SHORT = 12
_TRY_COST = 40  # starting a run costs about as much as this many events

Outcome = tuple[Finding | None, int]
"""The finding, if the trial ended in it; and the work that this took, in events."""

Venue = Callable[[Trial, int], Outcome]
"""Plays a trial for at most so many steps."""


def shorten(subject: Subject, finding: Finding) -> Finding:
    """The same finding, with the shortest script that was seen to cause it in the simulator."""

    def quickly(trial: Trial, most: int) -> Outcome:
        return _rehearse(subject, finding, trial, most)

    def truly(trial: Trial, most: int) -> Outcome:
        return _simulate(subject, finding, trial, most)

    short = _Search(quickly, 40_000).shrink(finding)
    slow = _Search(truly, 5000)
    found = slow.attempt(_trial(short))
    if not found and finding.rule != "hang":
        # The order of keys and ticks was a close thing: look for it in the simulator itself.
        others = [*_delayed(_trial(short)), _trial(finding)]
        found = next(filter(None, map(slow.attempt, others)), None) or slow.afresh(finding, 300)
        found = found and _Search(truly, 4000).shrink(found)
    return replace(found or short, panels=finding.panels, replayed=bool(found))


def _trial(finding: Finding) -> Trial:
    assert finding.trial
    return finding.trial


def _length(finding: Finding) -> int:
    return len(_trial(finding).steps or ())


def _delayed(trial: Trial) -> Iterator[Trial]:
    """The same presses, and then time for a tick or a few that may be owed."""
    for ms in 100, 1000, 5000:
        yield replace(trial, steps=(*(trial.steps or ()), Step("wait", ms)))


class _Search:
    """Tries variants of a trial until its budget of events is spent."""

    def __init__(self, venue: Venue, budget: int) -> None:
        self._venue, self._budget = venue, budget

    def attempt(self, trial: Trial, most: int = 1 << 30) -> Finding | None:
        if self._budget <= 0:
            return None
        found, work = self._venue(trial, most)
        self._budget -= work
        return found

    def afresh(self, finding: Finding, most: int) -> Finding | None:
        """The first of some other seeds whose own play ends in the finding soon."""
        trials = (replace(_trial(finding), seed=seed, steps=None) for seed in range(10, 110))
        return next(filter(None, (self.attempt(trial, most) for trial in trials)), None)

    def shrink(self, best: Finding) -> Finding:
        look = replace(_trial(best).look, large=False)
        plainer: list[dict[str, Any]] = [{"look": look}, {"blob": ""}, {"sample": False}]
        for change in plainer:
            if (trial := replace(_trial(best), **change)) != best.trial:
                best = self.attempt(trial) or best
        if _length(best) > 200:
            best = self.afresh(best, 100) or best
        best = self._drop_steps(best)
        if _length(best) > _SHORT:  # dropping a step deals other cards, so try another deck
            best = self._drop_steps(self.afresh(best, _length(best) - 1) or best)
        for at in range(_length(best)):
            steps = list(_trial(best).steps or ())
            if at < len(steps) and str(steps[at]).startswith("hold"):
                steps[at] = Step(steps[at].action)
                best = self.attempt(replace(_trial(best), steps=tuple(steps))) or best
        return best

    def _drop_steps(self, best: Finding) -> Finding:
        size = _length(best)
        while size > 1 and self._budget > 0:
            size, at = (size + 1) // 2, 0
            while at < _length(best) and self._budget > 0:
                steps = _trial(best).steps or ()
                found = self.attempt(replace(_trial(best), steps=steps[:at] + steps[at + size :]))
                if found and _length(found) < len(steps):
                    best = found
                else:
                    at += size
        return best


def _rehearse(subject: Subject, wanted: Finding, trial: Trial, most: int) -> Outcome:
    run = Rehearsal(subject, trial)
    run.referee.thorough = wanted.rule in ("stack", "draw")
    hang = wanted.rule == "hang"
    run.run(
        lambda: wanted.identity in run.first_seen or len(run.played) >= most, 0.1 if hang else 1
    )
    found = run.referee.findings.get(wanted.identity)
    if found:
        found.trial = replace(trial, steps=tuple(run.played[: run.first_seen[wanted.identity]]))
    return found, _TRY_COST + run.events + (4000 if ("hang", 0) in run.first_seen else 0)


class _Refereed(Simulator):
    def __init__(self, subject: Subject, trial: Trial) -> None:
        self.referee = Referee(subject, trial)
        saves = {"/settings": "large=1"} if trial.look.large else {}
        saves |= {subject.path.stem: trial.blob} if trial.blob else {}
        files = SAMPLE if trial.sample else None
        super().__init__(
            subject.path, trial.look.panel, seed=trial.seed, saves=saves, files=files, strict=False
        )

    def _watch(self, module: ModuleType) -> None:
        super()._watch(module)
        self.referee.dice = self.machine.random
        self.referee.imported(module)

    def _observe(self, shell: Any, event: str, detail: str) -> None:
        super()._observe(shell, event, detail)
        session = shell.stack[-1] if shell.stack else None
        if event == "fault":
            self.referee.failed(detail)
        elif session and session.file and event == "frame":
            self.referee.laid_out(session, shell.screen)
        elif session and session.file and event == "open" and "draw" not in vars(session):
            self.referee.attach(session)

    def period(self) -> int:
        return int(self.shell.stack[-1].period)


def _simulate(subject: Subject, wanted: Finding, trial: Trial, most: int) -> Outcome:
    played: list[Step] = []
    with _Refereed(subject, trial) as sim:
        findings = sim.referee.findings
        for step in itertools.islice(trial.play(sim.period), most):
            if wanted.identity in findings or sim.faults:
                break
            # A script that came from a rehearsal already has the OK that opens the app again.
            for each in [step] if sim.app or step == Step("ok") else [Step("ok"), step]:
                played.append(each)
                script.parse(str(each))[0](sim)
        sim.settle()
    found = findings.get(wanted.identity)
    if found:
        found.trial = replace(trial, steps=tuple(played))
    return found, 5 * _TRY_COST + sim.frames
