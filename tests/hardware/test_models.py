"""The controller models, checked with no line of the firmware in play."""

import importlib.metadata

import pytest
from PIL import Image

from host_sim.devices.catalog import handheld
from host_sim.devices.rig import Rig
from host_sim.testing import BoardFault
from tests.support.pixels import inked

# An F near one corner, and a dot in the far one: no turn, mirror or shift leaves them as they are.
LETTER = {(3, y) for y in range(2, 21)} | {(x, 2) for x in range(3, 43)}
LETTER |= {(x, 11) for x in range(3, 12)}

DISPLAYIO = """
import board, busio, displayio, fourwire, i2cdisplaybus, time
from adafruit_displayio_ssd1306 import SSD1306
display = {display}
bitmap, palette = displayio.Bitmap(display.width, display.height, 2), displayio.Palette(2)
palette[0], palette[1] = 0, 0xFFFFFF
display.root_group = displayio.Group()
display.root_group.append(displayio.TileGrid(bitmap, pixel_shader=palette))
display.refresh()
for dot in {dots}:
    bitmap[dot] = 1
display.refresh()
time.sleep(1000)
"""
FOUR_WIRE = (
    "fourwire.FourWire(busio.SPI(board.GP18, board.GP19), "
    "command=board.GP20, chip_select=board.GP17, reset=board.GP21)"
)
TWO_WIRE = "i2cdisplaybus.I2CDisplayBus(busio.I2C(board.GP17, board.GP16), device_address=0x3C)"
EPD = """
import board, busio, time
from digitalio import DigitalInOut
from adafruit_epd.{module} import {driver} as Driver
sck, mosi, *pins = [getattr(board, name) for name in "{pins}".split()]
cs, dc, reset, busy = map(DigitalInOut, pins)
display = Driver(
    {height}, {width}, busio.SPI(sck, mosi),
    cs_pin=cs, dc_pin=dc, sramcs_pin=None, rst_pin=reset, busy_pin=busy,
)
{more}
display.fill(display.WHITE)
for x, y in {dots}:
    display.pixel(x, y, display.BLACK)
display.display()
time.sleep(1000)
"""
PICO = "GP18 GP19 GP17 GP20 GP21 GP22"
BADGER = "SCK MOSI INKY_CS INKY_DC INKY_RST INKY_BUSY"


def dots_for(panel):
    width, height = handheld(panel).controller(float).size
    return width, height, LETTER | {(width - 1, height - 1)}


@pytest.mark.parametrize(
    ("panel", "display"),
    [
        ("oled", f"SSD1306({FOUR_WIRE}, width=128, height=64)"),
        ("oled-i2c", f"SSD1306({TWO_WIRE}, width=128, height=64)"),
        ("macropad", "board.DISPLAY"),
        ("picosystem", "board.DISPLAY"),
    ],
    ids=lambda value: value[:10],
)
def test_displayio_alone_draws_its_picture(boot, panel, display):
    *_, dots = dots_for(panel)
    sim = boot(None, panel, files={"code.py": DISPLAYIO.format(display=display, dots=dots)})
    assert inked(sim) == dots


@pytest.mark.parametrize(
    ("panel", "driver", "offset"),
    [
        ("eink29", "Adafruit_SSD1680", "0"),
        ("eink213", "Adafruit_SSD1680", "0"),
        ("eink213", "Adafruit_SSD1680_Legacy", "8"),
        ("eink154", "Adafruit_SSD1681", "0"),
        ("eink42", "Adafruit_SSD1683", "0"),
        ("badger", "Adafruit_UC8151D", "0"),
    ],
)
def test_adafruit_epd_alone_draws_its_picture(boot, panel, driver, offset):
    width, height, dots = dots_for(panel)
    module = driver.removeprefix("Adafruit_").lower()
    more, pins = "display.rotation = 1", PICO
    if panel == "badger":  # turned as CircuitPython turns it; its new frame is the second RAM
        more = "display.rotation = 3; display.set_black_buffer(1, True)"
        more, pins = more + "; display.set_color_buffer(1, True)", BADGER
    code = EPD.format(**locals())
    path = f"adafruit_epd/{module}.py"
    stock = importlib.metadata.distribution("adafruit-circuitpython-epd").locate_file(path)
    files = {"code.py": code, f"lib/{path}": stock.read_bytes()}
    sim = boot(None, panel, files=files, settings={"SNAIL_EINK_OFFSET": offset})
    assert inked(sim) == dots
    assert sim.rig.panel.refreshes == ["full"]


class Bench:
    """A model on its own, with a clock that the test moves."""

    def __init__(self, panel):
        self.now = 0
        self.panel = handheld(panel).controller(lambda: self.now)

    def send(self, command, data=b"", wait=True):
        self.panel.write(bytes([command]), False)
        self.panel.write(data, True)
        if wait:
            self.now = max(self.now, self.panel.busy_until)

    def refresh(self, steps, new, previous):
        for ram, byte in (0x24, new), (0x26, previous):
            self.send(0x4E, b"\0")
            self.send(ram, bytes([byte]) * 22 * 296)
        self.send(0x22, bytes([steps]))
        self.send(0x20, wait=False)

    def colours(self, picture=None):
        return {colour for _, colour in (picture or self.panel.picture()).convert("L").getcolors()}


@pytest.mark.parametrize(
    ("panel", "start", "level"), [("eink29", 0x20, True), ("badger", 4, False)]
)
def test_a_command_while_busy_is_an_abuse(panel, start, level):
    bench = Bench(panel)
    bench.send(start, wait=False)
    assert (bench.panel.busy_level, bench.panel.abuses) == (level, [])
    bench.send(0x24)
    assert bench.panel.abuses == ["command 0x24 sent while busy"]
    assert bench.panel.busy_level != level


@pytest.mark.parametrize(("panel", "sleep"), [("eink29", (0x10, b"\1")), ("badger", (7, b"\xa5"))])
def test_a_command_while_asleep_is_an_abuse_until_a_reset(panel, sleep):
    bench = Bench(panel)
    bench.send(*sleep)
    bench.send(0x24)
    bench.panel.reset()
    bench.send(0x24)
    assert bench.panel.abuses == ["command 0x24 sent while asleep"]


def test_an_abuse_fails_the_test_that_causes_it(boot):
    sim = boot(None, "eink29")
    sim.rig.panel.write(b"\x20\x24", False)
    with pytest.raises(BoardFault, match="0x24 sent while busy"):
        sim.wait(1)


@pytest.mark.parametrize(("previous", "colours"), [(0x00, {255}), (0x0F, {0, 255}), (0xFF, {0})])
def test_a_wrong_previous_frame_leaves_stale_pixels(previous, colours):
    bench = Bench("eink29")
    bench.refresh(0xF7, 0x00, 0x00)
    bench.now = bench.panel.busy_until
    bench.refresh(0xFC, 0xFF, previous)
    assert (bench.colours(), bench.panel.abuses) == (colours, [])


@pytest.mark.parametrize(("old", "colours"), [(0xFF, {0}), (0x0F, {0, 255}), (0x00, {255})])
def test_the_uc8151_plays_its_tables_on_both_rams(old, colours):
    bench = Bench("badger")
    bench.send(0x00, b"\xbf")
    bench.send(0x23, b"\x40\x0a\0\0\0\2")  # white to black: twice ten frames at 50 Hz
    bench.send(0x10, bytes([old]) * 4736)
    bench.send(0x13, bytes(4736))
    bench.send(0x04)
    began = bench.now
    bench.send(0x12)
    assert (bench.colours(), bench.now - began, bench.panel.abuses) == (colours, 400, [])
    bench.send(0x21, b"\x80\x0a\0\0\0\1")
    bench.send(0x12)
    assert bench.panel.abuses == ["table 0x21 leaves a charge on unchanged pixels"]


def test_a_full_refresh_flashes_before_it_settles():
    bench = Bench("eink29")
    bench.refresh(0xF7, 0x0F, 0x0F)
    seen = []
    for bench.now in range(0, 1800, 300):
        seen.append(bench.colours(bench.panel.glimpse()))
    assert {0} in seen and {255} in seen
    assert seen[-1] == {0, 255}


def test_i2c_reaches_only_the_fitted_address():
    rig = Rig(handheld("oled-i2c"), float, {})
    assert not rig.i2c_write(0x3D, b"\0\xaf")
    assert rig.panel.picture() == Image.new("1", (128, 64))
    assert rig.i2c_write(0x3C, b"\x80\x81\x80\x22\0\xaf")
    assert (rig.panel.contrast, rig.panel.asleep) == (0x22, False)
    assert not Rig(handheld("oled"), float, {}).i2c_write(0x3C, b"")


@pytest.mark.parametrize(("address", "answered"), [(0x3C, True), (0x3D, False)])
def test_an_address_clocked_in_by_hand_is_acknowledged(address, answered):
    rig, sda, scl = Rig(handheld("oled-i2c"), float, {}), 16, 17
    rig.drive(sda, False)
    pulled_low = []
    for bit in f"{address:07b}" + "011":  # a write, the device's turn, and one more
        for gpio, level in (scl, False), (sda, bit == "1"), (scl, True):
            rig.drive(gpio, level)
        pulled_low.append(not rig.sense(sda))
    assert pulled_low == [False] * 8 + [answered, False]
