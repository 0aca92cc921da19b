"""The device's own settings, kept in a blob as `key=value` lines."""

from __future__ import annotations

from snail.saves import SaveError
from snail.saves.layout import SETTINGS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.shell.saver import Saver

CHOICES = {
    "large": (0, 1),
    "turned": (0, 1),
    "sound": (1, 0),
    "contrast": (4, 5, 1, 2, 3),
    "reopen": (0, 1),  # set for the reload that gives the last app a fresh heap
    "colours": (0, 1, 2, 3, 4, 5),
    "sleep": (120, 300, 900, 0, 30, 60),  # seconds; 0 is never
}
"""Each setting's values, the default first."""


class Preferences:
    def __init__(self, saver: Saver) -> None:
        self._saver = saver
        self.lines: dict[str, str] = {}  # with those of later releases, which are kept
        try:
            for line in saver.get(SETTINGS).split("\n"):
                key, _, value = line.partition("=")
                if key:
                    self.lines[key] = value
        except SaveError as error:
            saver.notice = str(error)
        self.last_app = self.lines.get("app", "")
        self._values = {}
        for key, choices in CHOICES.items():
            known = [choice for choice in choices if str(choice) == self.lines.get(key)]
            self._values[key] = (known or choices)[0]

    def __getitem__(self, key: str) -> int:
        return self._values[key]

    def __setitem__(self, key: str, value: int) -> None:
        self._values[key] = value
        self.keep(key, str(value))

    def note_opened(self, file: str) -> None:
        self.last_app = file
        self.keep("app", file)

    def keep(self, key: str, value: str) -> None:
        self.lines[key] = value
        self._saver.put(
            SETTINGS, "\n".join(["%s=%s" % line for line in sorted(self.lines.items())])
        )
