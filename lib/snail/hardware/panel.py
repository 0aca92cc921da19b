"""What the shell needs of a panel, and the choice of the one that is fitted."""

from __future__ import annotations

import displayio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.hardware.wiring import Wiring

    Spans = dict[int, tuple[int, int]]
    """For each band that changed, its first changed column and the one past the last."""


class Panel:
    """A frame is a list of bands, each 16 rows high and `2 * width` bytes long.

    A band has one little-endian word for each column. Its lowest bit is on top, and 1 is ink.
    """

    width: int
    height: int
    lit = True
    """Whether ink is light on dark."""
    dimmable = False
    turned = False
    """Whether the picture is upside down. After a change, the whole frame must be shown again."""

    def ready(self, now: int) -> bool:
        """Do what is due, without waiting; say whether a frame can be shown."""
        return True

    def show(self, bands: list[bytearray], spans: Spans, clean: bool, in_play: bool) -> None:
        """Send the changed parts. `bands` stays as it is until the panel is ready again."""
        raise NotImplementedError

    def turn(self, turned: bool) -> None:
        self.turned = turned

    def dim(self, level: int) -> None:
        """Set the contrast, from 1 to 5."""

    def sleep(self, asleep: bool) -> None:
        """Enter or leave the lowest-power state. The picture is back afterwards."""

    def close(self) -> None:
        """Leave the panel fit for CircuitPython's own console."""


def start(wiring: Wiring) -> Panel:
    try:
        if wiring.values["panel"].lower() != "oled":
            from snail.hardware import panels

            return panels.start(wiring)
        from snail.hardware.oled import Oled

        # displayio keeps a display and its pins across a reload, for its console.
        displayio.release_displays()
        return Oled(wiring)
    except (ImportError, ValueError, RuntimeError) as error:
        from snail.hardware.panels import explain

        raise explain(error)
