"""Watches an app for broken rules, the same way in the quick runs and in the simulator."""

import random
import re
from collections.abc import Callable
from functools import partial
from types import ModuleType
from typing import Any

from host_sim.lint import fit, purity, screens
from host_sim.lint.report import Finding
from host_sim.lint.sandbox import Subject
from host_sim.lint.scenario import Scenario
from host_sim.lint.tracer import STACK, Tracer

_HUNG = "It runs for 8 s or more without returning, so the watchdog resets the board"


class Checker:
    def __init__(self, subject: Subject, scenario: Scenario) -> None:
        self._subject = subject
        self.findings: dict[tuple[str, int], Finding] = {}
        self.thorough = True
        """Whether to follow calls and compare states, which is slow."""
        self.tracer = Tracer(subject.file)
        self.random = random.Random()
        """What the app's `random` draws from."""
        self.checked = False
        """Whether the app has a check()."""
        self._given, self._look = scenario.blob, scenario.look
        self._hint_line = 0
        self._lacking = ""

    def _find(self, rule: str, line: int, message: str) -> None:
        finding = Finding(rule, line, message)
        self.findings.setdefault(finding.identity, finding)

    def imported(self, module: ModuleType) -> None:
        """Be told of each module that the board imports."""
        names = vars(module)
        if module.__name__ == "snail":
            names["hint"] = partial(self._hint, names["hint"])
        screens.watch_glyphs(module, self._missing_glyph)

    def _hint(self, hint: Callable[..., None], /, *text: str, **keys: str) -> None:
        self._hint_line = self._subject.line_running()
        hint(*text, **keys)

    def _missing_glyph(self, letter: str) -> None:
        """Text that is drawn during layout has no line yet; `laid_out` finds it one."""
        self._lacking = letter
        if line := self._subject.line_running():
            self._report_glyph(line)

    def _report_glyph(self, line: int) -> None:
        letter, self._lacking = self._lacking, ""
        problem = f"The fonts have no {letter!r} (U+{ord(letter):04X}). Keep to Latin-1"
        self._find("glyph", line, problem)

    def attach(self, session: Any) -> None:
        """Stand between the shell and an app that is about to start."""
        for hook in "start", "key", "tick", "stop":
            setattr(session, hook, partial(self._run_hook, session, getattr(session, hook)))
        session.draw = partial(self._draw, session, session.draw)

    def _run_hook(self, session: Any, hook: Callable[..., Any], *arguments: Any) -> Any:
        result = self._follow(session, hook, *arguments) if self.thorough else hook(*arguments)
        check = session.globals.get("check")
        blob = session.shell.saver.get(session.name)
        # A save that the linter damaged is not the app's fault; what the app makes of it is.
        if callable(check) and (blob != self._given or not blob):
            self.checked = True
            try:
                verdict = "is False" if check(blob) is False else ""
            except Exception as error:
                if type(error).__name__ == "WatchDogTimeout":
                    raise
                verdict = f"raises {type(error).__name__}: {error}"
            if verdict:
                self._find("save", _first_line(check), f"check({blob!r}) {verdict}")
        return result

    def _follow(self, session: Any, hook: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return self.tracer.follow(session, hook, *arguments)
        finally:
            if self.tracer.deepest > STACK:
                problem = "Calls nest too deep for a board's stack. Use a loop and a list"
                self._find("stack", self.tracer.deepest_line, problem)

    def _draw(self, session: Any, draw: Callable[[], None]) -> None:
        if not self.thorough:
            draw()
            return
        variables, others = purity.snapshot(session.globals), self._other_state(session)
        self._follow(session, draw)
        changes = purity.changed(variables, purity.snapshot(session.globals))
        changes += [name for name, it in self._other_state(session).items() if it != others[name]]
        if changes:
            problem = f"draw() changes {', '.join(changes)}. Do that in key() or tick()"
            self._find("draw", _first_line(session.globals["draw"]), problem)

    def _other_state(self, session: Any) -> dict[str, object]:
        return {
            "the save": session.shell.saver.get(session.name),
            "the tick period": session.period,
            "the random numbers": self.random.getstate(),
        }

    def laid_out(self, session: Any, screen: Any) -> None:
        """Judge the screen that the app has just drawn."""
        if not self._lacking and fit.fits(screen):
            return
        thorough, self.thorough = self.thorough, True
        items = type(session).compose(session)  # again, to learn which line draws each item
        self.thorough = thorough
        lines = self.tracer.lines
        if self._lacking:
            places = [
                n for n, item in enumerate(items) if self._lacking in "".join(fit.texts(item))
            ]
            self._report_glyph(lines.get(places[0], 0) if places else self._hint_line)
        if not fit.fits(screen):
            at, problem = fit.explain(screen, self._look, items, session.hint)
            self._find("fit", self._hint_line if at is None else lines.get(at, 0), problem)

    def failed(self, trace: str) -> None:
        """Be told of a traceback that closed the app."""
        line = self._subject.line_in(trace)
        cause = trace.strip().splitlines()[-1].removeprefix(f"{self._subject.file}: ")
        if (
            re.match(r"host_sim[\w.]*(WatchDogTimeout|Halt)$", cause)
            or "watchdog restarted" in cause
        ):
            self._find("hang", line, _HUNG)
        elif cause.startswith("RecursionError"):
            self._find("stack", line, "Calls nest without end. Use a loop and a list")
        elif "no picture" in cause or cause.startswith("ValueError: art/"):
            self._find("picture", line, cause.partition(": ")[2])
        else:
            self._find("exception", line, cause)


def _first_line(function: Any) -> int:
    code = getattr(function, "__code__", None)
    return code.co_firstlineno if code and code.co_filename.startswith("apps/") else 0
