"""Sessions, which are what can be in front: an app, the launcher, a dialog or a notice.

The app API finds the open app here, and so needs to import nothing of the shell.
"""

from __future__ import annotations

from micropython import const

from snail.ui.widget import Item, Widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Protocol

    from microcontroller import Pin

    from snail.hardware.buttons import Buttons
    from snail.hardware.panel import Panel
    from snail.hardware.timers import Clock, Watchdog
    from snail.saves.entries import Entries
    from snail.shell.memory import Memory
    from snail.shell.preferences import Preferences
    from snail.shell.saver import Saver
    from snail.ui.screen import Screen

    class ShellParts(Protocol):
        """What a session may use of the `Shell` that it runs in."""

        buttons: Buttons
        clock: Clock
        drive: Any
        frames: int
        last_active: int
        launcher: Any
        link_pins: tuple[str, str]
        memory: Memory
        panel: Panel
        preferences: Preferences
        saver: Saver
        screen: Screen
        shown: bool
        speaker_pin: Pin | None
        stack: list[Session]
        stale: bool
        watchdog: Watchdog
        zone: str

        def apply_preferences(self) -> None: ...
        def close(self) -> None: ...
        def make_room(self) -> None: ...
        def push(self, session: Session) -> None: ...
        def wake(self) -> None: ...


_MOST_SESSIONS = const(8)
_QUICK_TICK_MS = const(40)


class Task:
    """Work of an app's that goes on between its hooks, such as a tune."""

    def turn(self, now: int, ready: bool, asleep: bool) -> int | None:
        """Do what is due. Give the milliseconds until more is, or None once it has finished.

        `ready` says whether the panel has finished with the last frame.
        """
        raise NotImplementedError

    def close(self) -> None:
        """The app has closed before the task finished."""


class Session:
    """A screen with an app's hooks. Each is made anew, so none leaves anything for the next."""

    file = ""
    """The app's path. The device's own screens have none."""
    running = ""
    """The app's function that has been called and has not returned, if any."""
    on_back: Callable[[], None] | None = None
    """What BACK does in place of closing the app."""
    _remembered: Entries | None = None

    def __init__(self, shell: ShellParts, name: str) -> None:
        self.shell = shell
        self.name = name
        """The name under which the app's saves are kept."""
        self.opened = shell.clock.now()
        self.items: list[Item] | None = None
        """The display list while draw() runs."""
        self.centered = False
        self.hint: str | dict[str, str] = ""
        self.clean = False
        self.period = 0
        self.due = 0
        """When the next tick is, on the shell's clock."""
        self.tasks: list[Task] = []
        self.taps: set[str] = set()
        """The buttons that were pressed since `snail.arcade` last looked."""
        self._covered_at: int | None = None
        self._covered_for = 0

    def start(self) -> None:
        pass

    def key(self, k: str) -> bool:
        """True keeps the session open after "back"."""
        return False

    def tick(self) -> None:
        pass

    def draw(self) -> None:
        pass

    def stop(self) -> None:
        pass

    def release(self) -> None:
        """Let go of the app's objects. No hook of the app runs after this."""

    def add(self, widget: Widget, content: object = None) -> None:
        """Append an item to the display list."""
        items = self.items
        if items is None:
            raise RuntimeError("%s() only works inside draw()" % widget.name)
        if len(items) >= 256:
            raise RuntimeError("draw() added over 256 things. Is a loop endless?")
        items.append(Item(widget, self.centered, content))

    def compose(self) -> list[Item]:
        """Run draw(), and return the display list that it made."""
        global app
        app = self
        self.items = []
        self.centered = False
        self.draw()
        items, self.items = self.items, None
        return items

    def call(self, function: Callable[..., object], *arguments: object) -> None:
        """Call a function that the app gave, as if it were one of its hooks."""
        global app
        app = self
        self.running = getattr(function, "__name__", "a function")
        function(*arguments)
        self.running = ""
        self.shell.stale = True

    def set_period(self, ms: int) -> None:
        self.period = ms
        self.due = self.shell.clock.now() + ms

    def in_play(self) -> bool:
        """Whether it ticks as fast as a game does. Such a session keeps the device awake."""
        return 0 < self.period < 1000

    def ticks_quickly(self) -> bool:
        """Whether its ticks are so close that a key can wait, and share the next one's frame."""
        return 0 < self.period <= _QUICK_TICK_MS

    def played(self) -> int:
        """The milliseconds for which it has been in front."""
        until = self.shell.clock.now() if self._covered_at is None else self._covered_at
        return until - self.opened - self._covered_for

    def set_covered(self, covered: bool) -> None:
        """Another session has come in front of this one, or has gone again."""
        now = self.shell.clock.now()
        if covered:
            self._covered_at = now
        elif self._covered_at is not None:
            self._covered_for += now - self._covered_at
            self._covered_at = None
            if self.in_play():
                self.set_period(self.period)  # the player gets a whole tick to find their feet

    def cover(self, dialog: Session) -> None:
        """Put a dialog in front, from within one of the app's hooks."""
        global app
        if self.items is not None or self.running == "stop":
            raise RuntimeError("draw() and stop() cannot open a dialog. Do that in key()")
        if len(self.shell.stack) >= _MOST_SESSIONS:
            raise RuntimeError(
                "too many dialogs are open. Open the next when the last has answered"
            )
        self.shell.push(dialog)
        app = self

    def remembered(self) -> Entries:
        """The app's lasting dict, which is loaded when it is first asked for."""
        if self._remembered is None:
            self._remembered = self.shell.saver.remember(self.name)
            self.shell.memory.unload_save_upkeep()
        return self._remembered


app: Session
"""The session that the app API acts on."""
