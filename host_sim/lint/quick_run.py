"""Plays an app quickly: on the firmware's own loop, with layout but without pixels.

Keys and ticks come in the simulator's order unless they are a few milliseconds apart, so `replay`
proves each finding in the simulator itself.
"""

import traceback
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from host_sim.lint import dialogs
from host_sim.lint.checker import Checker
from host_sim.lint.report import Identity
from host_sim.lint.sandbox import Sandbox, Subject
from host_sim.lint.scenario import Scenario, Step
from host_sim.lint.screens import Layouts


class QuickRun:
    def __init__(self, subject: Subject, scenario: Scenario, random: object = None) -> None:
        """`random` stands in for the module of that name, if given."""
        self.subject, self.scenario = subject, scenario
        self.checker = Checker(subject, scenario)
        self.board = board = Sandbox(subject.flash(scenario.sample), scenario.seed)
        board.on_import, self.checker.random = self.checker.imported, board.random
        board.recorded.replies = subject.replies
        board.recorded.set_offline(scenario.offline)
        if random:
            board.runtime.modules["random"] = random
        self.device = board.runtime._module("headless").Headless(
            board, asdict(scenario.look), subject.path.name, scenario.saves(subject.path.stem)
        )
        self.shell = shell = self.device.shell
        self.played: list[Step] = []
        """The key script so far."""
        self.first_seen: dict[Identity, int] = {}
        """For each finding, how many steps of the script led to it."""
        self.frames = self.ticks = self.events = self.opened = 0
        self.failed = False
        self.draws_every = 1
        """More than 1 skips frames, where that makes no difference to the app."""
        self.on_event: Callable[[], None] = lambda: None
        """Called before the app is opened, ticked or given a key."""
        self.on_frame: Callable[[list[Any]], None] = lambda items: None
        self._layouts = Layouts(
            scenario.look,
            lambda screen, items: self.checker.laid_out(shell.stack[-1], screen, items),
        )
        self._changed = True
        self._is_skipped = False
        self._paint, shell.screen.draw = shell.screen.draw, self._lay_out
        self._take_changes, shell.screen.changes = shell.screen.changes, lambda: self._changed
        shell.launcher.compose = list
        # An app is reopened hundreds of times, and loading the firmware's modules afresh is slow.
        shell.memory.before_app = lambda: None
        shell.memory.after_app = board.forget_app
        shell.memory.tidy = board.collect_garbage

    def run(self, enough: Callable[[], bool]) -> None:
        """Play the scenario, until it ends or `enough` says so."""

        def play() -> None:
            try:
                self._play(enough)
            except BaseException as error:
                self._observe(self.shell, "fault", "".join(traceback.format_exception(error)))
            self._note_findings()

        self.board.run(play)

    def entries(self) -> tuple[tuple[str, str], ...]:
        """What the app has remembered, as `Scenario` takes it."""
        prefix = self.subject.path.stem + "/"
        saves = self.shell.saver.blobs.items()
        return tuple((name, text) for name, text in saves if name.startswith(prefix) and text)

    def paint(self, items: list[Any]) -> None:
        """Paint the frame that the app has just drawn, as the firmware would."""
        self._paint(items, self.shell.stack[-1].hint)
        self._take_changes()

    def _play(self, enough: Callable[[], bool]) -> None:
        shell = self.shell
        self.device.boot(self._observe)
        for step in self.scenario.play(lambda: shell.stack[-1]):
            self._note_findings()
            if self.failed or enough():
                return
            if not shell.app and step != Step("ok"):  # the launcher's cursor is still on the app
                self._perform(Step("ok"))
                self._note_findings()
            self._perform(step)

    def _perform(self, step: Step) -> None:
        is_unasked = step.typed is not None and dialogs.kind_of(self.shell.stack[-1]) != "keyboard"
        if not (self.failed or is_unasked):
            self.played.append(step)
            self.device.perform(*step)

    def _note_findings(self) -> None:
        if len(self.first_seen) < len(self.checker.findings):
            for identity in self.checker.findings:
                self.first_seen.setdefault(identity, len(self.played))

    def _observe(self, shell: Any, event: str, detail: str) -> None:
        if event == "frame":
            return
        if event == "fault":
            self.failed = self.device.ended = True
            self.checker.failed(detail)
        elif app := shell.app:
            self.events += 1
            self.ticks += event == "tick"
            if event == "open" and "draw" not in vars(app):  # not for a dialog, or back from one
                self.opened += 1
                self.device.surface = None
                self._layouts.start(shell.screen)
                if "draw" not in vars(app):  # an app also comes to the front after each dialog
                    self.checker.attach(app)
                    if self.draws_every > 1:
                        self._skip_frames(app)
            self.on_event()

    def _skip_frames(self, app: Any) -> None:
        compose = app.compose
        items: list[Any] = []

        def now_and_then() -> list[Any]:
            nonlocal items
            stopwatch = self.checker.stopwatch
            is_due = self.frames % self.draws_every == 0 or not self.shell.shown
            # A dialog may show the app's screen as part of its own.
            is_due |= self.shell.stack[-1] is not app or bool(stopwatch and stopwatch.wants_draw)
            self._is_skipped = not (is_due or self._layouts.is_paging)
            if not self._is_skipped:
                items = compose()
            return items

        app.compose = now_and_then

    def _lay_out(self, items: list[Any], hint: Any) -> None:
        """Takes the place of the screen's `draw`."""
        self._changed = True
        is_skipped, self._is_skipped = self._is_skipped, False
        if self.shell.app:
            self.frames += 1
            if not is_skipped:
                self._changed = self._layouts.draw(items, hint)
                self.on_frame(items)
