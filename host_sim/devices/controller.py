"""What every display controller model has in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from PIL import Image

Clock = Callable[[], float]
"""The time in milliseconds."""


class Controller(ABC):
    """A controller and its glass, fed with the bytes that cross the bus and with nothing else."""

    lit = False
    """Whether the panel gives light (OLED, LCD), or reflects it (e-ink)."""

    def __init__(self, size: tuple[int, int], clock: Clock) -> None:
        self.size = size
        self.clock = clock
        self.bytes_received = 0
        self.revision = 0
        """Grows whenever the picture may have changed."""
        self.busy_until = 0.0
        self.asleep = False
        self.abuses: list[str] = []
        """What the firmware did that the datasheet forbids."""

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
        if is_data:
            self._data(data)
        else:
            for byte in data:
                self._command(byte)

    @abstractmethod
    def reset(self) -> None:
        """RESET was pulled low."""

    def power_cycle(self) -> None:
        """Power went and came back."""
        self.reset()

    @abstractmethod
    def picture(self) -> Image.Image:
        """What the glass shows once it has settled: mode "1", white is white."""

    def glimpse(self) -> Image.Image:
        """What the glass shows at this instant."""
        return self.picture()

    @abstractmethod
    def _command(self, byte: int) -> None: ...

    @abstractmethod
    def _data(self, data: bytes) -> None: ...


def sweep(first: int, last: int, step: int = 1) -> range:
    """The addresses from `first` to `last`, both included."""
    return range(first, last + step, step)
