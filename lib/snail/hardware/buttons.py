"""The six buttons: presses in order, repeats, and what is held."""

from __future__ import annotations

from micropython import const

from snail.hardware import BUTTONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Sequence

    from keypad import Event
    from microcontroller import Pin

HOME = "home"
"""Reported when BACK has been held for a second."""

_REPEAT_AFTER_MS = const(260)
_REPEAT_EVERY_MS = const(70)
_HOME_AFTER_MS = const(1000)


class Scanner:
    """What the buttons are wired to. It reports each press and release once, debounced.

    A subclass must write only `next_event`.
    """

    wake_pins: Sequence[Pin] = ()
    """The pins that a press takes to `pressed_level`. With none, a sleeping board keeps polling."""
    pressed_level = False
    has_back = True
    """If False, holding OK stands in for BACK."""
    has_ok = True
    """If this is False too, holding RIGHT stands in for OK, and holding LEFT for BACK."""
    ok_delay = 0
    """The milliseconds for which a button must be held to give OK."""
    undecided: Collection[int] = ()
    """The buttons that are down, but whose meaning depends on how long they stay so."""

    def start(self) -> None:
        """Take the pins and begin to scan."""

    def stop(self) -> None:
        """Give the pins up."""

    def next_event(self) -> Event | None:
        """The oldest change not yet reported. Its `key_number` is an index into BUTTONS."""
        raise NotImplementedError

    def overflowed(self) -> bool:
        """Whether any change has been lost since `clear`."""
        return False

    def clear(self) -> None:
        """Drop the changes that wait."""
        while self.next_event():
            pass


class Buttons:
    def __init__(self, scanner: Scanner) -> None:
        self.scanner = scanner
        self.pins = scanner.wake_pins
        """The pins on which a press can end light sleep, by going to `pressed_level`."""
        self.pressed_level = scanner.pressed_level
        self.repeated = False
        """Whether the last key was a repeat."""
        self.resume()

    def pause(self) -> None:
        """Free the pins, so that an alarm can watch them, until `resume`."""
        self.scanner.stop()

    def resume(self) -> None:
        self.scanner.start()
        self.forget()

    def forget(self) -> None:
        """Drop the presses that wait, and ignore each held button until it is pressed anew."""
        self.scanner.clear()
        self._peeked: Event | None = None
        self.missed = ""
        """A tap that the scanner did not see. It is the next key."""
        self.down: dict[str, int] = {}
        """Each held button, and when it next repeats."""
        self.touched: set[str] = set()
        """The buttons that are down, or have been since `ticked`."""

    def waiting(self) -> bool:
        """Whether a button has changed since `next` was last called."""
        self._peeked = self._peeked or self.scanner.next_event()
        return self._peeked is not None

    def ticked(self) -> None:
        """Start afresh the record of which buttons have been touched."""
        if len(self.touched) != len(self.down):
            self.touched = set(self.down)

    def next(self, now: int, may_repeat: bool) -> str:
        """The next key, or "" if there is none."""
        if self.missed:
            name, self.missed, self.repeated = self.missed, "", False
            return name
        down = self.down
        while True:
            event, self._peeked = self._peeked or self.scanner.next_event(), None
            if event is None:
                break
            name = BUTTONS[event.key_number]
            if event.pressed:
                down[name] = now + (_HOME_AFTER_MS if name == "back" else _REPEAT_AFTER_MS)
                self.touched.add(name)
                self.repeated = False
                return name
            down.pop(name, None)
        if down:
            if self.scanner.overflowed():  # a release may be among the events that were lost
                self.forget()
                return ""
            for name in BUTTONS:
                if name in down and down[name] <= now and name != "ok":
                    if name == "back":
                        del down[name]
                        return HOME
                    if may_repeat:
                        down[name] = now + _REPEAT_EVERY_MS
                        self.repeated = True
                        return name
        return ""
