"""What `Buttons` needs from whatever the buttons are wired to."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Sequence

    from keypad import Event
    from microcontroller import Pin


class Scanner:
    """Reports each press and release once, debounced. Only `next_event` must be written."""

    wake_pins: Sequence[Pin] = ()
    """The pins that a press takes to `pressed_level`. With none, a sleeping board keeps polling."""
    pressed_level = False
    has_back = True
    """If False, holding OK stands in for BACK."""
    has_ok = True
    """If this is False too, holding RIGHT stands in for OK, and holding LEFT for BACK."""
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
