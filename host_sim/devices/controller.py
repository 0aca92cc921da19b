"""What every display controller model has in common."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable

from PIL import Image

from host_sim.devices.proven import Proven

Clock = Callable[[], float]
"""The time in milliseconds."""


class Controller(ABC):
    """A controller and its glass, fed with the bytes that cross the bus and with nothing else."""

    lit = False
    """Whether the panel gives light (OLED, LCD), or reflects it (e-ink)."""

    def __init__(self, size: tuple[int, int], clock: Clock, proven: Proven) -> None:
        self.size = size
        self.proven = proven
        self.clock = clock
        self.bytes_received = 0
        self.revision = 0
        """Grows whenever the picture may have changed."""
        self.busy_until = 0.0
        self.asleep = False
        self.abuses: list[str] = []
        """What the firmware did that the datasheet forbids, or that no proven driver does."""

    @property
    def busy(self) -> bool:
        return self.clock() < self.busy_until

    @property
    def busy_level(self) -> bool:
        """The level of the BUSY pin."""
        return self.busy

    def write(self, data: bytes, is_data: bool) -> None:
        """Take bytes from the bus; `is_data` is the level of the D/C line."""
        self.bytes_received += len(data)
        if is_data and data:
            self._data(data)
        elif not is_data:
            for byte in data:
                self._command(byte)

    @abstractmethod
    def reset(self) -> None:
        """RESET was pulled low."""

    def reset_released(self, held_ms: float) -> None:  # noqa: B027
        """RESET went high again."""

    def power_cycle(self) -> None:
        """Power went and came back."""
        self.reset()

    @abstractmethod
    def picture(self) -> Image.Image:
        """What the glass shows once it has settled: mode "1", white is white."""

    def glimpse(self) -> Image.Image:
        """What the glass shows at this instant."""
        return self.picture()

    def in_colour(self) -> Image.Image | None:
        """What the glass shows in mode "RGB", if it has colours of its own."""
        return None

    def answer(self, command: int) -> bytes:
        """What the controller sends back after a command."""
        return b""

    def _check(self, command: int, arguments: bytes | bytearray) -> None:
        """Hold a command, with the arguments that have come so far, to what drivers send."""
        values = self.proven.get(command, ())
        if values is not None and not any(value.startswith(arguments) for value in values):
            sent = f"{command:#04x} {arguments.hex(' ')}".strip()
            self.abuses.append(f"no driver that is proven on this glass sends {sent}")

    @abstractmethod
    def _command(self, byte: int) -> None: ...

    @abstractmethod
    def _data(self, data: bytes) -> None: ...


def noise(size: int, seed: int = 0) -> bytearray:
    """What RAM holds at power-on. It shows up any part that is never written."""
    return bytearray(random.Random(seed).randbytes(size))


def sweep(first: int, last: int, step: int = 1) -> range:
    """The addresses from `first` to `last`, both included."""
    return range(first, last + step, step)
