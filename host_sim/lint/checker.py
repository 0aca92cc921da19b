"""Watches an app for broken rules, the same way in the quick runs and in the simulator."""

import random
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from host_sim.lint import dialogs, fit, place, purity, screens
from host_sim.lint.circuitpython import BOARD_MODULES
from host_sim.lint.place import Place
from host_sim.lint.portability import WHERE_MODULES_GO
from host_sim.lint.report import Finding, Identity
from host_sim.lint.sandbox import Subject
from host_sim.lint.scenario import Scenario
from host_sim.lint.speed import Stopwatch
from host_sim.lint.tracer import STACK, Tracer

_HUNG = "It runs for 8 s or more without returning, so the watchdog resets the board"
_LINTER = Path(__file__).parent
_FOR_THE_APP = ("loader.py", "source.py", "drive.py")
"""The shell's files whose errors come of what an app gave them."""


class Checker:
    def __init__(self, subject: Subject, scenario: Scenario) -> None:
        self._subject = subject
        self.findings: dict[Identity, Finding] = {}
        self.thorough = True
        """Whether to follow calls and compare states, which is slow."""
        self.stopwatch: Stopwatch | None = None
        """Times the ticks, if it is set. The run cannot be thorough too."""
        self.tracer = Tracer()
        self.random = random.Random()
        """What the app's `random` draws from."""
        self.checked = False
        """Whether the app has a check()."""
        self.tick_place = Place()
        self._given, self._look = scenario.blob, scenario.look
        self._hint_place = self._dialog_place = Place()
        self._lacking = ""
        self._modules: dict[str, dict[str, Any]] = {}
        """The variables of the modules in the app's folder."""
        self._sounds = 0

    def _find(self, rule: str, where: Place, message: str) -> None:
        finding = Finding(rule, where.line, message, module=where.module)
        self.findings.setdefault(finding.identity, finding)

    def imported(self, module: ModuleType) -> None:
        """Be told of each module that the board imports."""
        names = vars(module)
        if module.__name__ == "snail":
            names["hint"] = partial(self._hint, names["hint"])
            for call in "tone", "play":
                names[call] = partial(self._sound, names[call])
        elif place.is_apps(names.get("__file__", "")):
            self._modules[module.__name__] = names
        screens.watch_glyphs(module, self._missing_glyph)

    def _hint(self, hint: Callable[..., None], /, *text: str, **keys: str) -> None:
        self._hint_place = place.running()
        hint(*text, **keys)

    def _sound(self, call: Callable[..., None], /, *arguments: Any, **keywords: Any) -> None:
        self._sounds += 1
        call(*arguments, **keywords)

    def _cover(self, cover: Callable[[Any], None], dialog: Any) -> None:
        if (where := place.running()).line:
            self._dialog_place = where
        cover(dialog)

    def _missing_glyph(self, letter: str) -> None:
        """Text that is drawn during layout has no line yet; `laid_out` finds it one."""
        self._lacking = letter
        if (where := place.running()).line:
            self._report_glyph(where)

    def _report_glyph(self, where: Place) -> None:
        letter, self._lacking = self._lacking, ""
        problem = f"The fonts have no {letter!r} (U+{ord(letter):04X}). Use another character"
        self._find("glyph", where, problem)

    def attach(self, app: Any) -> None:
        """Stand between the shell and an app that is about to start."""
        self._modules.clear()
        app.tick = partial(self._tick, app, app.tick)
        # `call` runs what the app gave to a dialog, to after() or to its game.
        for hook in "start", "key", "tick", "stop", "call":
            setattr(app, hook, partial(self._run_hook, app, getattr(app, hook)))
        app.draw = partial(self._draw, app, app.draw)
        app.cover = partial(self._cover, app.cover)

    def _tick(self, app: Any, tick: Callable[[], None]) -> None:
        if self.stopwatch:
            self.tick_place = place.of(app.globals.get("tick"))
            self.stopwatch.tick(app.period, tick)
        else:
            tick()

    def _run_hook(self, app: Any, hook: Callable[..., Any], *arguments: Any) -> Any:
        result = self._follow(app, hook, *arguments) if self.thorough else hook(*arguments)
        check = app.globals.get("check")
        blob = app.shell.saver.get(app.name) if check else ""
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
                self._find("save", place.of(check), f"check({blob!r}) {verdict}")
        return result

    def _follow(self, app: Any, hook: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return self.tracer.follow(app, hook, *arguments)
        finally:
            if self.tracer.deepest > STACK:
                problem = "Calls nest too deep for a board's stack. Use a loop and a list"
                self._find("stack", self.tracer.deepest_place, problem)

    def _draw(self, app: Any, draw: Callable[[], None]) -> None:
        if self.stopwatch:
            self.stopwatch.draw(draw)
            return
        if not self.thorough:
            draw()
            return
        modules = self._modules.copy()  # one that draw() imports has not been changed by it
        variables, others = purity.snapshot(app.globals, modules), self._other_state(app)
        self._follow(app, draw)
        changes = purity.changed(variables, purity.snapshot(app.globals, modules))
        changes += [name for name, it in self._other_state(app).items() if it != others[name]]
        if changes:
            problem = f"draw() changes {', '.join(changes)}. Do that in key() or tick()"
            self._find("draw", place.of(app.globals["draw"]), problem)

    def _other_state(self, app: Any) -> dict[str, object]:
        return {
            "the save": app.shell.saver.get(app.name),
            "what is remembered": dict(app._remembered or {}),
            "the tick period": app.period,
            "the random numbers": self.random.getstate(),
            "the sound": self._sounds,
        }

    def laid_out(self, session: Any, screen: Any, items: list[Any]) -> None:
        """Judge the screen that the app, or a dialog of the app's, has just drawn."""
        if not self._lacking and fit.fits(screen):
            return
        dialog = dialogs.kind_of(session)
        misfit = fit.explain(screen, self._look, items, session.hint, self._subject.is_data, dialog)
        if not (misfit or self._lacking):
            return
        places = self._places(session)
        if self._lacking:
            texts = ["".join(fit.texts(item)) for item in items]
            holders = [at for at, text in enumerate(texts) if self._lacking in text]
            self._report_glyph(places(holders[0] if holders else None))
        if misfit:
            self._find("fit", places(misfit.item), misfit.problem)

    def _places(self, session: Any) -> Callable[[int | None], Place]:
        """Draw again, to learn which line draws each item. None stands for the hint."""
        before, self.thorough, self.stopwatch = (self.thorough, self.stopwatch), True, None
        self.tracer.places.clear()
        type(session).compose(session)
        self.thorough, self.stopwatch = before
        otherwise = self._dialog_place if dialogs.kind_of(session) else Place()
        return lambda at: self._hint_place if at is None else self.tracer.places.get(at, otherwise)

    def failed(self, trace: str) -> None:
        """Be told of a traceback that closed the app."""
        where = place.last_in(trace)
        cause = trace.strip().splitlines()[-1].removeprefix(f"{self._subject.file}: ")
        if need := _needs_a_board(trace, cause):
            self._find("hardware", where, f"{need}, so the play stopped here. Try it on a board")
        elif (
            re.match(r"host_sim[\w.]*(WatchDogTimeout|Halt)$", cause)
            or "watchdog restarted" in cause
        ):
            self._find("hang", where, _HUNG)
        elif cause.startswith("RecursionError"):
            self._find("stack", where, "Calls nest without end. Use a loop and a list")
        elif _is_internal(trace, cause):
            self._find("internal", where, internal_error(trace))
        elif "no picture" in cause or re.match(r"(?i)ValueError: \S+/.*\.pbm ", cause):
            self._find("picture", where, cause.partition(": ")[2])
        elif cause.startswith("ImportError: no module named"):
            self._find("exception", where, f"{cause}. {WHERE_MODULES_GO}")
        else:
            self._find("exception", where, cause)


def _needs_a_board(trace: str, cause: str) -> str:
    """Why the play cannot go on, if that is for want of hardware and not the app's fault."""
    module = re.match(r"ImportError: no module named '(\w+)", cause)
    if module and module[1] in BOARD_MODULES:
        return f"The simulator has no {module[1]}"
    if re.search("No pull up found|No such device$|No I2C device at", cause):
        return "The linter has no device on I2C"
    if cause.endswith("ReloadException") or re.search(r'chip\.py", line \d+, in reset\n', trace):
        return "This restarts the board"
    return ""


def _is_internal(trace: str, cause: str) -> bool:
    """Whether the linter or the simulator itself went wrong, while the app was open."""
    files = [Path(file) for file, _ in place.frames_in(trace)]
    tools = _LINTER.parent
    ours = [it for it in files if it.is_relative_to(tools) or not it.is_file()]
    if not ours:
        return False
    if ours[-1].parent == _LINTER or ours[-1].name == "headless.py":
        # A hook's or a call's wrong arguments are noticed where the checker passes them on.
        return not re.match(r"TypeError: \S+\(\) (takes|missing|got) |MemoryError", cause)
    if ours[-1].match("lib/snail/shell/*") and ours[-1].name not in _FOR_THE_APP:
        return bool(re.match("TypeError|AttributeError", cause))
    slips = r"NameError|AssertionError|AttributeError: '(Sandbox|Machine|Chip|Rig)' object"
    return ours[-1].is_relative_to(tools) and bool(re.match(slips, cause))


def internal_error(trace: str) -> str:
    file, line = place.frames_in(trace)[-1]
    cause = trace.strip().splitlines()[-1]
    return (
        f"The linter failed, so the app is not judged: {cause} ({Path(file).name}, line {line}). "
        "Please report this"
    )
