"""Everything outside the chip: the buttons, the panel and their wires."""

from collections.abc import Mapping
from dataclasses import replace

from host_sim.devices import controls
from host_sim.devices.catalog import Handheld
from host_sim.devices.controller import Clock
from host_sim.devices.i2c import Probe
from host_sim.devices.readback import Readback
from host_sim.devices.ssd16xx import Ssd16xx
from snail.hardware.wiring import name_of

LONG_OK_MS = 500
"""How long a button is held before it counts as one that the board lacks."""
_STICK_MS = 40  # a stick is read only between a game's frames, and no thumb flicks it quicker
_SUPPLY_VOLTS, _BADGER_REFERENCE_VOLTS = 3.3, 1.24

# The control byte that leads an OLED's I2C bytes.
_ONE_BYTE, _IS_DATA = 0x80, 0x40


def _link_pin(handheld: Handheld, chosen: Mapping[str, str], role: str) -> int | None:
    usual = role if role.upper() in handheld.pins else handheld.settings[role]
    return handheld.pins.get(chosen.get(role, usual).upper())


class Rig:
    """The Blinka simulator and the emulated RP2040 both plug into one of these."""

    def __init__(self, handheld: Handheld, clock: Clock, settings: Mapping[str, str]) -> None:
        """Build `handheld` as `settings` describe it: wires moved, polarity, panel revision."""
        self.handheld = handheld
        self.panel = handheld.controller(clock)
        chosen = {name_of(key): value for key, value in settings.items()}
        self.wires = handheld.wires_with(chosen)
        """The GPIO that each button and each line of the panel goes to."""
        self.link_pins = [_link_pin(handheld, chosen, role) for role in ("tx", "rx")]
        """The GPIOs that a link cable goes to, TX and then RX. A board may have none."""
        self.pressed_level = (handheld.settings | chosen)["pressed"].lower() == "high"
        offset = chosen.get("eink_offset", "")
        is_ssd1680 = isinstance(self.panel, Ssd16xx) and self.panel.glass.chip == "SSD1680"
        if isinstance(self.panel, Ssd16xx) and is_ssd1680 and offset in ("-8", "8", "16"):
            self.panel.glass = replace(self.panel.glass, offset=int(offset))
        self._stand_ins: dict[str, str] = {}
        """For each button that the board lacks, the one that is held in its place."""
        if "back" not in self.wires and "register_data" not in self.wires:
            has_ok = "ok" in self.wires
            self._stand_ins = {"back": "ok"} if has_ok else {"ok": "right", "back": "left"}
        self.battery_volts = 3.95
        self._usual = handheld.settings
        self._readback = Readback(self.panel)
        self._register = controls.ShiftRegister("stick_x" in self.wires)
        self._reset_since: float | None = None
        self.i2c_address = 0x3C
        self._probe = Probe(lambda address: self.i2c_write(address, b""))
        self.pressed: set[str] = set()
        self._driven: dict[int, bool] = {}

    def lead_ms(self, button: str) -> int:
        """How long a finger is down before this button's press begins."""
        if button in self._stand_ins:
            return LONG_OK_MS
        return _STICK_MS if "stick_x" in self.wires and button not in ("ok", "back") else 0

    def drive(self, gpio: int, level: bool) -> None:
        """The chip sets an output. On SDA and SCL, True is letting go."""
        before, self._driven[gpio] = self._driven.get(gpio), level
        if gpio == self.wires.get("reset"):
            self._drive_reset(level)
        elif gpio == self.wires.get("cs"):
            self._readback.end()
        elif gpio == self.wires.get("sck") and self.driven("cs") is False and level != before:
            self._readback.clock(level, bool(self.driven("mosi")), bool(self.driven("dc")))
        elif gpio == self.wires.get("register_latch"):
            self._register.load(self.pressed)
        elif gpio == self.wires.get("register_clock"):
            if level and not before and self.driven("register_latch"):
                self._register.shift()
        elif gpio in (self.wires.get("sda"), self.wires.get("scl")):
            self._probe.see(self.driven("sda") is not False, self.driven("scl") is not False)

    def _drive_reset(self, level: bool) -> None:
        if not level and self._reset_since is None:
            self._reset_since = self.panel.clock()
            self.panel.reset()
        elif level and self._reset_since is not None:
            self.panel.reset_released(self.panel.clock() - self._reset_since)
            self._reset_since = None

    def driven(self, role: str) -> bool | None:
        """The level that the chip last put on a wire."""
        return self._driven.get(self.wires.get(role, -1))

    def sense(self, gpio: int) -> bool | None:
        """The level that the rig puts on a pin, or None if it leaves the pin floating."""
        wires = self.wires
        if gpio == wires.get("busy"):
            return self.panel.busy_level
        if gpio in (wires.get("sda"), wires.get("scl")):  # the module pulls both up
            return gpio == wires["scl"] or not self._probe.acknowledging
        if gpio == wires.get("register_data"):
            return self._register.level
        if gpio == wires.get("mosi"):
            return self._readback.level
        if any(wires.get(self._stand_ins.get(button, button)) == gpio for button in self.pressed):
            return self.pressed_level
        return None

    def volts(self, gpio: int) -> float | None:
        """What a stick or the battery puts on a pin, or None if neither is wired to it."""
        for axis in "stick_x", "stick_y":
            if gpio == self.wires.get(axis):
                return _SUPPLY_VOLTS * controls.stick_position(axis, self.pressed)
        pins, usual = self.handheld.pins, self._usual
        if gpio == pins.get(usual.get("battery", "")):
            return self.battery_volts / int(usual["battery_divider"])
        if gpio == pins.get("REF_1V2") and self._driven.get(pins["VREF_POWER"]):
            return _BADGER_REFERENCE_VOLTS
        return None

    def register_bits(self, clock: int, data: int, latch: int) -> list[bool]:
        """What the buttons' shift register gives, if it is on these pins."""
        wired = [self.wires.get(f"register_{role}") for role in ("clock", "data", "latch")]
        if wired != [clock, data, latch]:
            return []
        return self._register.inputs(self.pressed)

    def spi_write(self, data: bytes) -> None:
        if self.driven("cs") is False:
            self.panel.write(data, bool(self.driven("dc")))

    def i2c_write(self, address: int, data: bytes) -> bool:
        """One whole transfer, from start to stop; say whether it was acknowledged."""
        if "sda" not in self.wires or address != self.i2c_address:
            return False
        while data:
            end = 2 if data[0] & _ONE_BYTE else len(data)
            self.panel.write(data[1:end], bool(data[0] & _IS_DATA))
            data = data[end:]
        return True

    def power_cycle(self) -> None:
        self._driven.clear()
        self._reset_since = None
        if "latch" in self.wires:  # CircuitPython closes it before any Python runs
            self.drive(self.wires["latch"], True)
        self.panel.power_cycle()
