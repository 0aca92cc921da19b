"""Where a link cable meets the simulated chip."""

from host_sim.simulator.chip import Chip


class SimulatedPort:
    def __init__(self, chip: Chip, number: int, tx: int | None, rx: int | None) -> None:
        """`number` makes this chip's `os.urandom` differ from the other's, as two real ones do."""
        chip.entropy.seed(f"end {number} {chip.entropy.random()}")
        self._pins, self._tx, self._rx = chip.pins, tx, rx
        self.take_sent()  # what was sent before the cable came went nowhere

    def take_sent(self) -> bytes:
        return b"" if self._tx is None else bytes(self._pins.sent.pop(self._tx, b""))

    def deliver(self, data: bytes) -> None:
        """Bytes are lost while no UART listens, and once its buffer is full."""
        pins = self._pins
        if self._rx is not None and pins.state(self._rx).use == "uart":
            waiting = pins.incoming[self._rx]
            waiting += data[: max(0, pins.buffer_sizes.get(self._rx, 0) - len(waiting))]
