"""The Settings entry of the launcher."""

from __future__ import annotations

import gc
import os
import sys

import snail
from snail.context import Session
from snail.hardware import BUTTONS
from snail.saves import SaveError
from snail.saves.layout import SETTINGS
from snail.shell.drive import stem
from snail.shell.preferences import CHOICES
from snail.ui.widget import LIST

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.context import ShellParts


class _Menu(Session):
    """A heading and rows, with a cursor that UP and DOWN move."""

    heading = ""

    def __init__(self, shell: ShellParts) -> None:
        super().__init__(shell, SETTINGS)
        self.cursor = 0

    def rows(self) -> list[tuple[str, str]]:
        raise NotImplementedError

    def act(self, k: str) -> None:
        """OK, LEFT or RIGHT was pressed on the row at the cursor."""

    def key(self, k: str) -> bool:
        count = len(self.rows())
        if k in ("up", "down") and count:
            self.cursor = (self.cursor + (1 if k == "down" else -1)) % count
        elif k != "back" and count and not self.shell.buttons.repeated:
            self.act(k)
        return False

    def draw(self) -> None:
        self.add(LIST)
        snail.status(self.heading)
        snail.rule()
        for at, (label, value) in enumerate(self.rows()):
            snail.row(label, at == self.cursor, value)


class Settings(_Menu):
    heading = "Settings"

    def start(self) -> None:
        self._entries: list[tuple[str, str | type[_Menu]]] = [
            ("Text size", "large"),
            ("Turn screen", "turned"),
            ("Contrast", "contrast"),
            ("Colours", "colours"),
            ("Sound", "sound"),
            ("Sleep after", "sleep"),
            ("Erase a save", _Saves),
            ("Button test", _ButtonTest),
            ("About", _About),
        ]
        if self.shell.speaker_pin is None:
            del self._entries[4]
        if not self.shell.panel.colours:
            del self._entries[3]
        if not self.shell.panel.dimmable:
            del self._entries[2]

    def rows(self) -> list[tuple[str, str]]:
        return [(label, self._value(target)) for label, target in self._entries]

    def _value(self, key: str | type[_Menu]) -> str:
        if not isinstance(key, str):
            return ""
        value = self.shell.preferences[key]
        if key == "large":
            return "large" if value else "normal"
        if key == "sound":
            return "on" if value else "off"
        if key == "turned":
            return "180\xb0" if value else "no"
        if key == "colours":
            return self.shell.panel.colours[value]
        if key == "contrast":
            return "%d/5" % value
        return "%d min" % (value // 60) if value >= 60 else "%d s" % value if value else "never"

    def act(self, k: str) -> None:
        target = self._entries[self.cursor][1]
        if isinstance(target, str):
            choices, preferences = CHOICES[target], self.shell.preferences
            at = choices.index(preferences[target]) + (-1 if k == "left" else 1)
            preferences[target] = choices[at % len(choices)]
            first = self.shell.screen.layout.first
            self.shell.apply_preferences()
            self.shell.screen.layout.first = first
        elif k != "left":
            self.shell.push(target(self.shell))

    def draw(self) -> None:
        super().draw()
        changes = isinstance(self._entries[self.cursor][1], str)
        if not snail.compact:
            snail.hint(ok="change" if changes else "open", back="menu")


class _Saves(_Menu):
    heading = "Erase a save"

    def start(self) -> None:
        self._asking = False
        saver = self.shell.saver
        try:
            stored = saver.apps()
        except SaveError as error:
            stored, saver.notice = [], str(error)
        names = {stem(file).lower(): name for name, _, file in self.shell.launcher.entries}
        self._saves = [(names.get(key, key), key) for key in stored]

    def rows(self) -> list[tuple[str, str]]:
        return [(name, "") for name, _ in self._saves]

    def key(self, k: str) -> bool:
        if not self._asking:
            return super().key(k)
        # RIGHT, not OK again, so that a double press erases nothing.
        if k == "right":
            try:
                self.shell.saver.erase(self._saves[self.cursor][1])
                del self._saves[self.cursor]
            except SaveError as error:
                self.shell.saver.notice = str(error)
            self.cursor = max(0, self.cursor - 1)
        self._asking = k not in ("right", "back")
        return True

    def act(self, k: str) -> None:
        self._asking = k == "ok"

    def draw(self) -> None:
        super().draw()
        if self._asking:
            snail.box()
            snail.text("Erase the save of %s?" % self._saves[self.cursor][0])
            snail.hint(right="erase", back="keep")
        elif self._saves:
            snail.hint(ok="erase", back="done")
        else:
            snail.text("No app has a save.")
            snail.hint(back="done")


class _ButtonTest(_Menu):
    def start(self) -> None:
        self._presses = dict.fromkeys(BUTTONS, 0)
        snail.hint("Hold BACK to leave")

    def key(self, k: str) -> bool:
        self._presses[k] += not self.shell.buttons.repeated
        return True

    def draw(self) -> None:
        snail.status("Button test", "presses")
        snail.rule()
        snail.center(True)
        layout = self.shell.screen.layout
        fits = 18 * layout.styles[0].font("text").width <= layout.field()[0]
        cells = [(name.upper() + " " * 5)[:5] + "%3d" % self._presses[name] for name in BUTTONS]
        for at in 0, 2, 4:
            (snail.text if fits else snail.small)("  ".join(cells[at : at + 2]))


class _About(_Menu):
    heading = "About"

    def start(self) -> None:
        gc.collect()
        block, _, total, free = os.statvfs("/")[:4]
        python = ".".join([str(number) for number in sys.implementation.version[:3]])
        self._facts = [
            ("Snailbox", snail.__version__),
            ("Python", python),
            ("Free RAM", "%d KB" % (gc.mem_free() // 1024)),  # type: ignore[attr-defined]
            ("Free drive", "%d KB" % (block * free // 1024)),
            ("Drive size", "%d KB" % (block * total // 1024)),
        ]

    def rows(self) -> list[tuple[str, str]]:
        return self._facts
