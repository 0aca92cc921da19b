"""Plays an app quickly: its hooks and the layout, with the shell's timing and without pixels.

Time jumps from one event to the next, and a refresh takes its declared time. So keys and ticks
come in the simulator's order unless they are a few milliseconds apart; `replay` makes sure.
"""

import math
import traceback
from collections.abc import Callable
from typing import Any

from host_sim.lint import fit
from host_sim.lint.referee import Referee
from host_sim.lint.sandbox import Sandbox, Subject
from host_sim.lint.trial import Step, Trial
from host_sim.player import TAP_MS
from host_sim.simulator.turns import Turns
from host_sim.simulator.watchdog import WatchDogTimeout

_DEBOUNCE, _REPEAT_AFTER, _REPEAT_EVERY, _HOME_AFTER = 7, 260, 71, 1000
_CLEAN_EVERY = 40


class Rehearsal:
    def __init__(self, subject: Subject, trial: Trial, dice: object = None) -> None:
        """`dice` stands in for the `random` module, if given."""
        self.subject, self.trial = subject, trial
        self.referee = Referee(subject, trial)
        self.board = Sandbox(subject.flash(trial.sample), trial.seed)
        self.board.on_import, self.referee.dice = self.referee.imported, self.board.random
        if dice:
            self.board.runtime.modules["random"] = dice
        look, board = trial.look, self.board
        self.stage = board.runtime._module("stage").Stage(
            look.width, look.height, look.lit, look.large, lambda: int(board.read_clock())
        )
        self.stage.blob = trial.blob
        self.app: Any = None
        self.played: list[Step] = []
        """The key script so far."""
        self.first_seen: dict[tuple[str, int], int] = {}
        """How much of it led to each finding."""
        self.frames = self.ticks = self.events = self.opened = 0
        self.failed = False
        self.draws_every = 1
        """Frames may be skipped, unless they show a pager: it learns its size from them."""
        self._is_paging = False
        self._judged: set[object] = set()
        self.on_event: Callable[[str], None] = lambda event: None
        """Called before each "open", "tick" and key."""
        self.on_frame: Callable[[list[Any]], None] = lambda items: None
        self._busy_until = 0.0
        self._ghosts = -1
        self._stale = False
        self._shown: object = None
        self._held, self._repeat_at = "", math.inf

    def run(self, enough: Callable[[], bool], patience: float = 1.0) -> None:
        """Play the trial. A hook that takes `patience` seconds of the processor has hung."""

        def play() -> None:
            try:
                self._open()
                for step in self.trial.play(lambda: self.app.period if self.app else 0):
                    self._note_findings()
                    if enough():
                        break
                    if self.app is None:  # the launcher's cursor is still on it
                        self.played.append(Step("ok"))
                        self._open()
                        self._note_findings()
                        if step == Step("ok"):
                            continue
                    self.played.append(step)
                    self._perform(step)
            except BaseException as error:
                self.failed = True
                self.referee.failed("".join(traceback.format_exception(error)))
            self._note_findings()

        Turns(play).take(lambda: self.events + self.frames, patience, lambda: WatchDogTimeout)

    def _note_findings(self) -> None:
        if len(self.first_seen) < len(self.referee.findings):
            for identity in self.referee.findings:
                self.first_seen.setdefault(identity, len(self.played))

    def _perform(self, step: Step) -> None:
        board = self.board
        if step.action == "wait":
            self._run_until(board.now + step.ms)
        elif step.action == "reboot":
            self._ghosts = -1
            self._open()
        else:
            began = board.now
            self._run_until(began + _DEBOUNCE)
            self._press(step.action)
            self._run_until(began + _DEBOUNCE + step.ms)
            self._held, self._repeat_at = "", math.inf
            self._run_until(began + step.ms + TAP_MS)
            self._settle()

    def _begin(self, event: str) -> None:
        self.board.fed = self.board.now
        self.events += 1
        self._stale = True
        self.on_event(event)

    def _open(self) -> None:
        self.stage.clear()
        self._blind, self._last_hint = fit.blind_copy(self.stage.screen, self.trial.look), ""
        self._hint_is_placed = True
        self.opened += 1
        self._shown = None
        self._begin("open")
        self.app = self.stage.admit(self.subject.file.removeprefix("apps/"))
        self.referee.attach(self.app)
        self.stage.start(self.app)
        self._settle()

    def _press(self, button: str) -> None:
        self._held = button
        self.stage.touched.add(button)
        if button != "ok":
            self._repeat_at = self.board.now + (_HOME_AFTER if button == "back" else _REPEAT_AFTER)
        self._begin(button)
        if not self.app.key(button) and button == "back":
            self._close()

    def _close(self) -> None:
        self.app.stop()
        self.app = None
        self._held, self._repeat_at = "", math.inf

    def _settle(self) -> None:
        if self._stale:
            self._run_until(max(self.board.now, self._busy_until), True)
        self._run_until(self._busy_until)

    def _run_until(self, end: float, one_frame: bool = False) -> None:
        """The turns of the shell's loop in which something happens. Too hot for min and max."""
        board = self.board
        while app := self.app:
            at = board.now if board.now > self._busy_until else self._busy_until
            if not self._stale:
                due = app.due if app.period and app.due < self._repeat_at else self._repeat_at
                at = due if due > at else at
            if at >= end and not one_frame:
                break
            board.now = board.fed = at
            if self._repeat_at <= at and self._held == "back":
                self._close()
                break
            if self._repeat_at <= at and not self._stale:
                self._repeat_at = at + _REPEAT_EVERY
                self._begin(self._held)
                app.key(self._held)
            if app.period and app.due <= at and self._shown:
                app.due += app.period
                if app.due <= at:
                    app.due = int(at) + app.period
                self.ticks += 1
                self._begin("tick")
                app.tick()
                self.stage.touched = {self._held} - {""}
            self._frame(app)
            if one_frame:
                return
        if end > board.now:
            board.now = end

    def _frame(self, app: Any) -> None:
        self.frames += 1
        self._stale = False
        differs = True
        if self.frames % self.draws_every == 0 or self._is_paging or not self._shown:
            differs = self._draw(app)
        look = self.trial.look
        if look.full_ms and differs:
            in_play = 0 < app.period < 1000
            full = app.clean or self._ghosts < 0 or self._ghosts >= _CLEAN_EVERY and not in_play
            self._ghosts = 0 if full else self._ghosts + 1
            self._busy_until = self.board.now + (look.full_ms if full else look.partial_ms) + 2

    def _draw(self, app: Any) -> bool:
        """Say whether the picture may have changed."""
        items = app.compose()
        kinds = [item[0] for item in items]
        boards, boxed = "board" in kinds, "box" in kinds
        self._is_paging = boards and any(
            item[0] == "board" and not hasattr(item[2], "repaint") for item in items
        )
        hint = str(app.hint)
        before, self._shown = self._shown, (*items, hint)
        # What lies under a box keeps the room of the hint before it, so that hint counts too.
        if not boxed and app.hint != self._last_hint:
            self._last_hint, self._hint_is_placed = app.hint, False
        case = self._shown, boxed and str(self._last_hint)
        # A board's size follows the hint's room, and the app can read it.
        if case not in self._judged or boards and not self._hint_is_placed:
            self._judged.add(case)
            if boxed and not self._hint_is_placed:
                self._blind.draw([], self._last_hint)
            self._hint_is_placed = True
            self._blind.draw(items, app.hint)
            self.referee.laid_out(app, self._blind)
        self.on_frame(items)
        return boards or self._shown != before
