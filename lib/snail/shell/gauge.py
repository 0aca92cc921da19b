"""The launcher's status line with a battery in its middle. Only a board with one loads this."""

from __future__ import annotations

from collections import namedtuple

from snail.ui.basic import STATUS, Ends
from snail.ui.mark import solid
from snail.ui.widget import Block, Item, Widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.context import Session
    from snail.hardware.battery import Battery
    from snail.ui.style import Style

_Reading = namedtuple("_Reading", "ends label percent")
_STEADY_WITHIN_VOLTS = 0.03  # so that noise does not flick the figure to and fro


class Gauge(Widget):
    full_width = True
    every_ms = 600_000
    """How often it measures when no button is pressed. That is seldom, as it wakes e-ink."""

    def __init__(self, battery: Battery) -> None:
        super().__init__("status")
        self._battery = battery
        self._volts = 0.0

    def add_to(self, session: Session, left: str, right: str) -> None:
        """Measure the battery, and add the status line to a display list."""
        volts, ends = self._battery.volts(), Ends(left, right)
        if volts is None:
            session.add(STATUS, ends)
            return
        if abs(volts - self._volts) > _STEADY_WITHIN_VOLTS:
            self._volts = volts
        percent = self._battery.percent(self._volts)
        label = "%.1f V" % self._volts if percent is None else "%d%%" % percent
        session.add(self, _Reading(ends, label, percent or 0))

    def lay_out(self, item: Item, style: Style, width: int, room: int) -> Block:
        reading, font = item.content, style.font("small")
        line = STATUS.lay_out(Item(STATUS, False, reading.ends), style, width, room)
        left, right = line.marks
        tall = max(7, font.body - 3) | 1
        long, top = 2 * tall, max(0, (font.body - tall + 1) >> 1)
        needed = long + 5 + len(reading.label) * font.width
        spare = right.x - left.width - needed
        if spare < 2 * font.width:
            return line
        x = max(left.width + font.width, (width - needed) >> 1)
        # Marks flip what is under them, so a second rectangle hollows out the first.
        picture = [solid(x, top, long, tall), solid(x + 1, top + 1, long - 2, tall - 2)]
        picture.append(solid(x + long, top + 2, 1, tall - 4))
        if reading.percent:
            filled = ((long - 4) * reading.percent + 99) // 100
            picture.append(solid(x + 2, top + 2, filled, tall - 4))
        return Block(
            line.height, [left, font.mark(x + long + 5, 0, reading.label), right] + picture
        )
