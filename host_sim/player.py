"""Playing a handheld from a program: the part that the simulator and the emulator share."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from types import TracebackType
from typing import Protocol, Self

from PIL import Image

from host_sim.devices.catalog import BUTTONS
from host_sim.devices.rig import Rig
from host_sim.errors import UserError

TAP_MS = 25
"""How long a press holds the button down, and then leaves it up."""

_SETTLE_LIMIT_MS = 20_000


class BoardFault(AssertionError):
    """An app raised, the firmware stopped, or it misused the panel."""


class Port(Protocol):
    """A console's TX and RX, as a link cable meets them."""

    def take_sent(self) -> bytes: ...
    def deliver(self, data: bytes) -> None: ...


class Player(ABC):
    rig: Rig

    def __init__(self, strict: bool = True) -> None:
        """If `strict`, the call during which a fault happens raises `BoardFault`."""
        self._strict = strict
        self.lines: list[str] = []
        """The text of the last frame, from top to bottom."""
        self.app = ""
        """The open app's file name without extension; "" in the launcher."""
        self.faults: list[str] = []
        """The traceback of every app that raised, and of the firmware if it stopped."""
        self.owed_a_frame = True
        """Whether the firmware has yet to draw the result of a key, or its first screen."""
        self.on_frame: Callable[[], None] = lambda: None
        """Called once each frame has reached the panel."""
        self.run_together: Callable[[Player, float, Callable[[], bool] | None], None] | None = None
        """A cable sets this, so that the console at its other end keeps pace with this one."""

    @property
    @abstractmethod
    def now(self) -> float:
        """The board's time in milliseconds."""

    @abstractmethod
    def _run_board(self, ms: float, until: Callable[[], bool] | None) -> None:
        """Do what `run` says, and append to `faults` whatever goes wrong on the board."""

    @abstractmethod
    def port(self, number: int) -> Port:
        """Make ready for end 0 or 1 of a cable."""

    @abstractmethod
    def reboot(self) -> None:
        """Cut the power, bring it back, and wait for the first screen."""

    @abstractmethod
    def close(self) -> None:
        """Stop the board for good."""

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.close()

    @property
    def text(self) -> str:
        """The text of the last frame, a line per line."""
        return "\n".join(self.lines)

    @property
    def picture(self) -> Image.Image:
        """What the panel shows, decoded from the bus: mode "1", white is white."""
        return self.rig.panel.picture()

    def run(self, ms: float, until: Callable[[], bool] | None = None) -> None:
        """Let the board run for `ms` of its own time, or until `until` holds."""
        if math.isnan(ms) or (ms == math.inf and until is None):
            raise UserError(f"The board cannot run for {ms} ms. Give a number of milliseconds.")
        if self.run_together:
            self.run_together(self, ms, until)
        else:
            self.run_alone(ms, until)

    def run_alone(self, ms: float, until: Callable[[], bool] | None = None) -> None:
        """The same, while time stands still at the other end of its cable."""
        known = len(self.faults)
        self._run_board(ms, until)
        self.faults += [f"The panel was misused: {abuse}\n" for abuse in self.rig.panel.abuses]
        self.rig.panel.abuses.clear()
        if self._strict and self.faults[known:]:
            raise BoardFault("".join(self.faults[known:]))

    def _fail(self, fault: str) -> None:
        """Record a fault that was noticed while the board was not running."""
        self.faults.append(fault)
        if self._strict:
            raise BoardFault(fault)

    def set_button(self, button: str, down: bool) -> None:
        """Push a button or let it go. No time passes."""
        if button not in BUTTONS:
            raise UserError(f"There is no button {button!r}. Use {', '.join(BUTTONS)}.")
        (self.rig.pressed.add if down else self.rig.pressed.discard)(button)

    def press(self, *buttons: str) -> None:
        """Tap each button in turn, and wait for the panel to show each result."""
        for button in buttons:
            self.hold(button, TAP_MS)

    def hold(self, button: str, ms: float) -> None:
        """Hold a button down for `ms`, let go, and wait for the panel to show the result."""
        self.set_button(button, True)
        self.run(ms + self.rig.lead_ms(button))
        self.set_button(button, False)
        self.run(TAP_MS)
        self.settle()

    def wait(self, ms: float) -> None:
        """Let time pass."""
        self.run(ms)

    def settle(self) -> None:
        """Wait until the result of every key so far is on the glass."""
        if self.owed_a_frame:
            self.run(_SETTLE_LIMIT_MS, lambda: not self.owed_a_frame)
        if self.rig.panel.busy:
            self.run(min(self.rig.panel.busy_until - self.now, _SETTLE_LIMIT_MS))
