"""A question to the panel that a program clocks out pin by pin, to read the answer on MOSI."""

from host_sim.devices.controller import Controller


class Readback:
    def __init__(self, panel: Controller) -> None:
        self._panel = panel
        self.end()

    def end(self) -> None:
        """Chip select has gone high."""
        self._heard: list[bool] = []
        self._answer: list[bool] = []

    @property
    def level(self) -> bool | None:
        """What the panel puts on the data wire, if anything."""
        return self._answer[0] if self._answer else None

    def clock(self, rising: bool, data: bool, is_data: bool) -> None:
        """The panel takes a bit on a rising edge, and moves to its next on a falling one."""
        if rising and not is_data:
            self._heard.append(data)
        elif not rising and is_data:
            del self._answer[:1]
        if len(self._heard) == 8:
            command = sum(bit << 7 - place for place, bit in enumerate(self._heard))
            self._panel.write(bytes([command]), False)
            answer = self._panel.answer(command)
            self._heard = []
            self._answer = [bool(byte >> 7 - place & 1) for byte in answer for place in range(8)]
