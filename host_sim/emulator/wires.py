"""Joins the chip's pins and buses to a rig. Each byte takes the time that its clock gives it."""

from functools import partial
from typing import Any

from host_sim.devices.flash.ports import RP2040
from host_sim.devices.rig import Rig
from host_sim.emulator.chip import Chip
from host_sim.errors import UserError

_SPI_FUNCTION, _I2C_FUNCTION = 1, 3
_HIGH = 1  # of an rp2040py pin: 0 is driven low, and the states above are inputs
_FIRST_I2C_RESET_BIT = 3
_ANSWERED = ("reset", "sck", "register_clock", "register_latch")
"""The wires on which a change can make the rig change another at once."""
_ADC_PINS, _ADC_STEPS_PER_VOLT = range(26, 30), 4095 / 3.3
_CYCLE_MS = 1 / 125_000


class Wires:
    def __init__(self, chip: Chip, rig: Rig) -> None:
        if rig.handheld.port is not RP2040:
            raise UserError(
                f"The emulator is an RP2040, which the {rig.handheld.title} does not have. "
                "Use the simulator."
            )
        self._chip, self._rig, self._pins = chip, rig, chip.mcu.gpio
        self.last_byte = 0.0
        """When the last byte so far had wholly reached the panel."""
        self._sensed: dict[int, bool | None] = {}
        self._answered = {rig.wires.get(role) for role in _ANSWERED}
        self._busy_until = 0.0
        self._sense_after = chip.timer(self.sense)
        for gpio in set(rig.wires.values()):
            self._pins[gpio].add_listener(partial(self._changed, gpio))
        # A pin belongs to one of the two buses of each kind, by its number.
        if "sck" in rig.wires:
            self._join_spi(chip.mcu.spi[rig.wires["sck"] >> 3 & 1])
        if "scl" in rig.wires:
            self._join_i2c(chip.mcu.i2c[rig.wires["scl"] >> 1 & 1])
            self._join_i2c_resets(chip.mcu)
        self.sense()

    def sense(self) -> None:
        """Put the rig's levels on the pins. One that the rig leaves floating follows its pull."""
        for channel, gpio in enumerate(_ADC_PINS):
            if (volts := self._rig.volts(gpio)) is not None:
                self._chip.mcu.adc.channel_values[channel] = round(volts * _ADC_STEPS_PER_VOLT)
        for gpio in self._rig.wires.values():
            level = self._rig.sense(gpio)
            if level != self._sensed.get(gpio):
                self._sensed[gpio] = level
                if level is None:
                    self._pins[gpio].release_input()
                else:
                    self._pins[gpio].set_input_value(level)

    def _changed(self, gpio: int, state: int, _: int) -> None:
        wires = self._rig.wires
        open_drain = gpio in (wires.get("sda"), wires.get("scl"))  # an I2C probe is bit-banged
        if state <= _HIGH or open_drain:
            self._rig.drive(gpio, state != 0)
        elif self._sensed.get(gpio) is None:
            # rp2040py does not revise a pin's level interrupt when its pull changes.
            self._pins[gpio].release_input()
        if open_drain or gpio in self._answered:
            self.sense()

    def _routed(self, function: int, *roles: str) -> bool:
        return all(self._pins[self._rig.wires[role]].function_select == function for role in roles)

    def _delivered(self, asleep_before: bool) -> None:
        panel = self._rig.panel
        self.last_byte = self._chip.now
        if panel.busy_until != self._busy_until or panel.asleep != asleep_before:
            self._busy_until = panel.busy_until
            self._sense_after(max(0, panel.busy_until - self.last_byte) + _CYCLE_MS)
            self.sense()

    def _join_spi(self, spi: Any) -> None:
        in_flight = bytearray(1)

        def arrive() -> None:
            asleep = self._rig.panel.asleep
            if self._routed(_SPI_FUNCTION, "sck", "mosi"):
                self._rig.spi_write(bytes(in_flight))
            self._delivered(asleep)
            spi.complete_transmit(0)

        def transmit(word: int) -> None:
            in_flight[0] = word & 0xFF
            arrive_after(1000 * spi.data_bits / spi.clock_frequency)

        arrive_after = self._chip.timer(arrive)
        spi.on_transmit = transmit

    def _join_i2c_resets(self, mcu: Any) -> None:
        """CircuitPython frees an I2C bus by resetting it, which rp2040py only takes note of."""
        write = mcu.resets.write_uint32

        def write_and_reset(offset: int, value: int) -> None:
            write(offset, value)
            for number, i2c in enumerate(mcu.i2c):
                if offset == 0 and value >> _FIRST_I2C_RESET_BIT + number & 1:
                    i2c.reset()

        mcu.resets.write_uint32 = write_and_reset

    def _join_i2c(self, i2c: Any) -> None:
        message = bytearray()
        addressed: list[int] = []

        def after_a_byte(action: Any, acknowledged: bool) -> None:
            nine_clocks = 9 * (i2c.scl_low_period + i2c.scl_high_period) * _CYCLE_MS
            self._chip.timer(partial(action, acknowledged))(nine_clocks)

        def connect(address: int, _: object) -> None:
            there = self._routed(_I2C_FUNCTION, "sda", "scl") and self._rig.i2c_write(address, b"")
            addressed[:] = [address] if there else []
            message.clear()
            after_a_byte(i2c.complete_connect, there)

        def write(byte: int) -> None:
            message.append(byte)
            after_a_byte(i2c.complete_write, True)

        def stop() -> None:
            if addressed:
                asleep = self._rig.panel.asleep
                self._rig.i2c_write(addressed.pop(), bytes(message))
                self._delivered(asleep)
            i2c.complete_stop()

        i2c.on_connect, i2c.on_write_byte, i2c.on_stop = connect, write, stop
