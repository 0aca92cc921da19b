"""What the shell needs of a panel."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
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
    colours: tuple[str, ...] = ()
    """The names of the pairs of ink and paper that a colour screen offers."""
    turned = False
    """Whether the picture is upside down. After a change, the whole frame must be shown again."""

    def ready(self, now: int) -> bool:
        """Do what is due, without waiting; say whether a frame can be shown."""
        return True

    def show(self, bands: list[bytearray], spans: Spans, clean: bool, in_play: bool) -> None:
        """Send the changed parts. The caller must not change `bands` until the panel is ready.

        On e-ink, `clean` asks for a full refresh, and `in_play` puts off one that is merely due.
        """
        raise NotImplementedError

    def turn(self, turned: bool) -> None:
        self.turned = turned

    def use_colours(self, pair: int) -> bool:
        """Choose among `colours`, for the next whole frame. Return whether ink is then light."""
        return self.lit

    def dim(self, level: int) -> None:
        """Set the contrast, from 1 to 5."""

    def sleep(self, asleep: bool) -> None:
        """Enter or leave the lowest-power state. The picture is back afterwards."""

    def close(self) -> None:
        """Leave the panel fit for CircuitPython's own console."""
