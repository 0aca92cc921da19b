"""Starts the firmware, and turns its loop for the Worker, which calls `step` again and again.

This MicroPython collects garbage only between calls, so the firmware's own endless loop cannot run.
"""
# ruff: noqa: PTH123  (MicroPython has no pathlib)

from __future__ import annotations

import random
import sys

from host_sim.web.board import http, modules, page, pins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_NVM_FILE = "/.nvm.bin"  # the Worker keeps this file, and /saves, between visits
_NVM_BYTES = 4096
_MOST_TURNS = 20  # in one step, so that an app which is never idle still gets its keys
_UNTIL_IT_IS_STOPPED_MS = 60_000
_WORDS_EVERY_MS = 500  # in a game, whose words change with every frame


class Board:
    def __init__(self, options: dict[str, Any]) -> None:
        self._nvm = _read_nvm()
        self._nvm_kept = bytes(self._nvm)
        self._words: list[str] = []
        self._words_due = 0.0
        self._has_new_frame = False
        modules.install(self._nvm, options["cause"])
        random.seed(options["seed"])
        with open("/settings.toml", "w") as settings:
            settings.write(f'SNAIL_PANEL = "web"\nSNAIL_PIN_SPEAKER = "{pins.SPEAKER}"\n')
            settings.write('SNAIL_START = "' + options["app"] + '"\n')
        with open("/boot.py") as boot:
            exec(compile(boot.read(), "boot.py", "exec"), {"__name__": "__main__"})

        # The firmware can be imported only now that CircuitPython's modules are there.
        from host_sim.web.board import panel
        from snail import shell
        from snail.hardware.catalog import PANELS, PanelType
        from snail.shell import main, trace

        sys.modules["snail.hardware.web"] = panel
        sys.modules["snail.net.http"] = http
        PANELS["web"] = PanelType(
            "web",
            width=options["width"],
            height=options["height"],
            full_ms=options["fullMs"],
            partial_ms=options["partialMs"],
        )
        shell.observer = self._observe
        self._words_of = trace.lines
        self._loop = main.start()
        self._loop.shell.memory.can_reload = True

    def run(self) -> None:
        """Do all that is due, and tell the Worker when to call again."""
        shell = self._loop.shell
        for _ in range(_MOST_TURNS):
            if shell.memory.wants_reload and shell.stack[-1] is shell.launcher:
                modules.reload()
            try:
                ms = self._loop.turn()
            except Exception:
                if not shell.memory.wants_reload:  # if it does, an app has damaged the firmware
                    raise
                modules.reload()
            if ms:
                break
        if shell.saver.pending:  # a tab can close at any moment, and has no flash to wear out
            shell.saver.flush(shell.clock.now(), True)
        self._keep_nvm()
        if self._has_new_frame and (page.clock.ms >= self._words_due or ms > _WORDS_EVERY_MS):
            self._send_words()
        elif self._has_new_frame:
            ms = min(ms, _WORDS_EVERY_MS)
        page.send("rest", until=int(page.clock.ms) + ms)

    def stop(self) -> None:
        self._loop.stop()
        self._keep_nvm()

    def _observe(self, shell: object, event: str, detail: str) -> None:
        if event == "frame":
            self._has_new_frame = True
        elif event == "key":
            self._words_due = 0
        elif event in ("open", "fault"):
            self._words_due = 0
            page.send(event, text=detail)

    def _send_words(self) -> None:
        """The text on the screen, for those who cannot see it."""
        self._has_new_frame, self._words_due = False, page.clock.ms + _WORDS_EVERY_MS
        words = self._words_of(self._loop.shell.screen)
        if words != self._words:
            self._words = words
            page.send("words", text="\n".join(words))

    def _keep_nvm(self) -> None:
        if self._nvm != self._nvm_kept:
            self._nvm_kept = bytes(self._nvm)
            with open(_NVM_FILE, "wb") as file:
                file.write(self._nvm_kept)


def _read_nvm() -> bytearray:
    nvm = bytearray(b"\xff" * _NVM_BYTES)
    try:
        with open(_NVM_FILE, "rb") as file:
            file.readinto(nvm)
    except OSError:
        pass
    return nvm


_board: Board


def _start(options: dict[str, Any]) -> None:
    global _board
    _board = Board(options)


page.handlers["start"] = _start


def step() -> None:
    try:
        page.receive()
        _board.run()
    except modules.ReloadException:
        page.send("reload")
        page.send("rest", until=page.clock.ms + _UNTIL_IT_IS_STOPPED_MS)
    except BaseException as error:
        page.send("stopped", text=modules.format_exception(error)[0])


def stop() -> None:
    _board.stop()
