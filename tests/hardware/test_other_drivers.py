"""Other people's drivers draw through the controller models, with none of our firmware in play.

A model that shared a misreading of a datasheet with our firmware would garble these pictures.
"""

import importlib
import importlib.metadata
import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest
from luma.core.interface.serial import i2c as LumaI2c
from luma.lcd.device import st7735, st7789
from luma.oled.device import sh1106, ssd1306
from PIL import Image, ImageChops

from host_sim.devices.catalog import MAGTAG_PANELS, handheld
from host_sim.devices.rig import Rig
from tests.hardware.frames import letter
from tests.support.pixels import inked


class Bench:
    """A panel on its wires, with a clock that moves only when a driver sleeps."""

    def __init__(self, name):
        self.now = 0
        board, _, glass = name.partition(" ")
        fitted = handheld(board)
        fitted = replace(fitted, controller=MAGTAG_PANELS[glass]) if glass else fitted
        self.rig = Rig(fitted, lambda: self.now, {})
        self.panel = self.rig.panel
        self.dots = letter(*self.panel.size)

    def image(self, dots=None):
        image = Image.new("1", self.panel.size, 0 if self.panel.lit else 255)
        for dot in dots or self.dots:
            image.putpixel(dot, 255 if self.panel.lit else 0)
        return image

    @property
    def picture(self):
        return self.panel.picture()

    def sleep_ms(self, ms):
        self.now += ms

    def pin(self, role):
        return Wire(self.rig, role)

    # The methods of luma's serial interface.
    def command(self, *values):
        self.panel.write(bytes(values), False)

    def data(self, values):
        self.panel.write(bytes(values), True)

    def cleanup(self):
        pass


class Wire:
    def __init__(self, rig, role):
        self._rig, self._gpio = rig, rig.wires[role]

    def read(self):
        return self._rig.sense(self._gpio)

    def write(self, level):
        self._rig.drive(self._gpio, bool(level))

    value = property(read, write)


@pytest.fixture(autouse=True)
def no_clean_up_at_exit(monkeypatch):
    monkeypatch.setattr("atexit.register", lambda hook: None)  # luma would blank every device


@pytest.mark.parametrize("name", ["oled", "oled-i2c", "sh1106", "sh1106-i2c"])
def test_luma_draws_on_an_oled_either_way_up(name):
    bench = serial = Bench(name)
    if name.endswith("i2c"):

        def write(address, first, rest):
            assert bench.rig.i2c_write(address, bytes([first, *rest]))

        serial = LumaI2c(bus=SimpleNamespace(write_i2c_block_data=write))
    device = (sh1106 if "sh1106" in name else ssd1306)(serial)
    device.display(bench.image())
    assert inked(bench) == bench.dots
    device.command(0xA0, 0xC0)
    device.display(bench.image())
    assert inked(bench) == {(127 - x, 63 - y) for x, y in bench.dots}
    assert bench.panel.abuses == []


def test_gaugette_draws_on_the_ssd1306_in_vertical_addressing(monkeypatch):
    driver = pytest.importorskip("gaugette.ssd1306", reason="py-gaugette is not on PyPI")
    bench = Bench("oled")
    monkeypatch.setattr(driver, "time", SimpleNamespace(sleep=lambda s: bench.sleep_ms(1000 * s)))
    levels = {}

    def output(role, level):
        levels[role] = level
        bench.pin(role).write(level)

    gpio = SimpleNamespace(OUT=0, LOW=0, HIGH=1, setup=lambda role, mode: None, output=output)
    spi = SimpleNamespace(writebytes=lambda data: bench.panel.write(bytes(data), levels["dc"]))
    oled = driver.SSD1306(gpio, spi, dc_pin="dc", reset_pin="reset", rows=64)
    oled.begin()
    for dot in bench.dots:
        oled.draw_pixel(*dot)
    oled.display()
    assert inked(bench) == bench.dots

    # A window of two pages and some columns, as the firmware sends a band.
    band, patch = oled.Bitmap(30, 16), {(0, 0), (1, 0), (29, 3), (4, 15)}
    for dot in patch:
        band.draw_pixel(*dot)
    oled.display_block(band, 32, 50, 30)
    outside = {(x, y) for x, y in bench.dots if not (50 <= x < 80 and 32 <= y < 48)}
    expected = outside | {(50 + x, 32 + y) for x, y in patch}
    assert inked(bench) == expected

    oled.flip_display()
    oled.display()
    assert inked(bench) == {(127 - x, 63 - y) for x, y in bench.dots}
    assert bench.panel.abuses == []


def test_luma_draws_on_the_lcd():
    bench = Bench("waveshare-lcd13")
    st7789(bench, backlight=lambda on: None).display(bench.image().convert("RGB"))
    assert (inked(bench), bench.panel.abuses) == (bench.dots, [])


def test_luma_draws_on_the_pybadges_lcd_in_colour():
    bench = Bench("pybadge")
    picture = bench.image().convert("RGB")
    picture.putpixel((70, 9), (255, 0, 0))
    # Its landscape is the PyBadge's upside down.
    st7735(bench, rotate=2, backlight=lambda on: None).display(picture)
    assert (bench.panel.in_colour().tobytes(), bench.panel.abuses) == (picture.tobytes(), [])


ST7789 = """
import board, busio, displayio, fourwire, time
from adafruit_st7789 import ST7789
spi = busio.SPI(board.GP10, board.GP11)
bus = fourwire.FourWire(spi, command=board.GP8, chip_select=board.GP9, reset=board.GP12)
display = ST7789(bus, width=240, height=240, rowstart=80, rotation=270)
bitmap, palette = displayio.Bitmap(240, 240, 2), displayio.Palette(2)
palette[0], palette[1] = 0, 0xFFFFFF
for dot in {dots}:
    bitmap[dot] = 1
display.root_group = displayio.Group()
display.root_group.append(displayio.TileGrid(bitmap, pixel_shader=palette))
display.refresh()
time.sleep(1000)
"""


def test_adafruit_draws_on_the_lcd_from_the_far_end_of_its_ram(boot):
    library = importlib.metadata.distribution("adafruit-circuitpython-st7789")
    files = {"lib/adafruit_st7789.py": library.locate_file("adafruit_st7789.py").read_bytes()}
    dots = letter(240, 240)
    sim = boot(None, "waveshare-lcd13", files=files | {"code.py": ST7789.format(dots=dots)})
    assert inked(sim) == dots


EPD = """
import board, busio, time
from digitalio import DigitalInOut
from adafruit_epd.{module} import {driver} as Driver
cs, dc, reset, busy = map(DigitalInOut, (board.GP17, board.GP20, board.GP21, board.GP22))
display = Driver(
    {height}, {width}, busio.SPI(board.GP18, board.GP19),
    cs_pin=cs, dc_pin=dc, sramcs_pin=None, rst_pin=reset, busy_pin=busy,
)
display.rotation = 1
display.fill(display.WHITE)
for x, y in {dots}:
    display.pixel(x, y, display.BLACK)
display.display()
time.sleep(1000)
"""


@pytest.mark.parametrize(
    ("panel", "driver", "offset"),
    [
        ("eink29", "Adafruit_SSD1680", "-8"),
        ("eink213", "Adafruit_SSD1680", "-8"),
        ("eink213", "Adafruit_SSD1680_Legacy", "0"),
        ("eink154", "Adafruit_SSD1681", "0"),
        ("eink42", "Adafruit_SSD1683", "0"),
    ],
)
def test_adafruit_draws_a_full_refresh(boot, panel, driver, offset):
    width, height = handheld(panel).controller(float).size
    dots, module = letter(width, height), driver.removeprefix("Adafruit_").lower()
    path = f"adafruit_epd/{module}.py"
    stock = importlib.metadata.distribution("adafruit-circuitpython-epd").locate_file(path)
    files = {"code.py": EPD.format(**locals()), f"lib/{path}": stock.read_bytes()}
    sim = boot(None, panel, files=files, settings={"SNAIL_EINK_OFFSET": offset})
    assert (inked(sim), sim.rig.panel.refreshes) == (dots, ["full"])


@pytest.fixture
def waveshare(monkeypatch):
    """Gives a bench and Waveshare's driver, whose layer for a Raspberry Pi's pins leads to it."""

    def connect(name, module):
        bench = Bench(name)
        pins = {"RST": "reset", "DC": "dc", "CS": "cs", "BUSY": "busy"}
        pins = {f"{p}{n}_PIN": bench.pin(role) for n, role in pins.items() for p in ("", "GPIO_")}

        def write(values):
            bench.panel.write(bytes(value & 0xFF for value in values), bench.rig.driven("dc"))

        config = SimpleNamespace(
            **pins,
            digital_write=Wire.write,
            digital_read=Wire.read,
            delay_ms=bench.sleep_ms,
            spi_writebyte=write,
            spi_writebyte2=write,
            module_init=lambda: 0,
        )
        monkeypatch.setitem(sys.modules, "waveshare_epd.epdconfig", config)
        driver = importlib.import_module(f"waveshare_epd.{module}")
        monkeypatch.setattr(driver, "epdconfig", config)
        return bench, driver.EPD()

    return connect


@pytest.mark.parametrize(
    ("name", "module", "full", "partial"),
    [
        ("waveshare29", "epd2in9_V2", "display_Base", "display_Partial"),
        ("eink213", "epd2in13_V4", "displayPartBaseImage", "displayPartial"),
        ("eink154", "epd1in54_V2", "displayPartBaseImage", "displayPart"),
        ("eink42", "epd4in2_V2", "display", "display_Partial"),
    ],
)
def test_waveshare_draws_a_full_refresh_and_then_a_partial_one(
    waveshare, name, module, full, partial
):
    bench, epd = waveshare(name, module)
    moved = {(x + 9, y + 5) for x, y in bench.dots if x < 100}
    for method, dots in (full, bench.dots), (partial, moved):
        if name == "eink154":
            epd.init(method == partial)
        elif method == full:
            epd.init()
        # The drivers' own upright is with the sources running across.
        getattr(epd, method)(epd.getbuffer(bench.image(dots).rotate(-90, expand=True)))
        assert inked(bench) == dots
    assert (bench.panel.refreshes, bench.panel.abuses) == (["full", "partial"], [])


def test_the_same_picture_is_lost_on_glass_that_starts_at_another_source(waveshare):
    bench, epd = waveshare("eink213", "epd2in13_V4")
    bench.panel.glass = replace(bench.panel.glass, offset=8)
    epd.init()
    epd.display(epd.getbuffer(bench.image().rotate(-90, expand=True)))
    assert {(x, y + 8) for x, y in bench.dots if y < 100} <= inked(bench) != bench.dots


def test_waveshare_draws_on_the_newest_magtag(waveshare):
    bench, epd = waveshare("magtag FPC-7519", "epd2in9_V2")
    moved = {(x + 9, y + 5) for x, y in bench.dots if x < 100}
    epd.init()
    for method, dots in (epd.display_Base, bench.dots), (epd.display_Partial, moved):
        method(epd.getbuffer(bench.image(dots)))
        assert inked(bench) == dots
    assert (bench.panel.refreshes, bench.panel.abuses) == (["full", "partial"], [])


@pytest.mark.parametrize(
    ("name", "module"), [("badger2350", "epd2in7_V2"), ("magtag FPC-A005", "epd2in13_V4")]
)
def test_waveshare_draws_on_an_ssd1680_by_its_own_waveform(waveshare, name, module):
    """These drivers are for other glass on the same chip, so their values are not the board's."""
    bench, epd = waveshare(name, module)
    bench.panel.proven = dict.fromkeys(range(256))
    epd.height, epd.width = bench.panel.size
    epd.init()
    epd.display(epd.getbuffer(bench.image()))
    assert (inked(bench), bench.panel.abuses) == (bench.dots, [])


@pytest.mark.parametrize("name", ["badger", "magtag IL0373"])
def test_waveshare_draws_on_the_uc8151_by_its_own_waveform_and_then_in_a_window(waveshare, name):
    """This driver is for other glass on the same chip, so its values are not the Badger's."""
    bench, epd = waveshare(name, "epd2in9d")
    bench.panel.proven = dict.fromkeys(range(256))
    epd.ReadBusy = lambda: bench.sleep_ms(5000)  # its own polls with a command that is not modelled
    epd.init()
    epd.display(epd.getbuffer(bench.image()))
    assert inked(bench) == bench.dots
    # Its partial refresh sends the picture as the old one, and its negative as the new.
    moved = {(x + 9, y + 5) for x, y in bench.dots if x < 100}
    epd.DisplayPartial(epd.getbuffer(ImageChops.invert(bench.image(moved))))
    assert inked(bench) == moved
    assert (bench.panel.refreshes, bench.panel.abuses) == (["full", "partial"], [])
