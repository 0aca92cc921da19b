"""The controller models, checked with no line of the firmware in play."""

import pytest
from PIL import Image

from host_sim.devices.catalog import handheld
from host_sim.devices.rig import Rig
from host_sim.testing import BoardFault
from tests.hardware.frames import letter
from tests.support.pixels import inked

UNPROVEN = "no driver that is proven on this glass sends"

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
    dots = letter(*handheld(panel).controller(float).size)
    sim = boot(None, panel, files={"code.py": DISPLAYIO.format(display=display, dots=dots)})
    assert inked(sim) == dots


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
    bench.send(0x00, b"\xb7")
    bench.send(0x23, b"\x40\x0a\0\0\0\2")  # white to black: twice ten frames at 50 Hz
    bench.send(0x10, bytes([old]) * 4736)
    bench.send(0x13, bytes(4736))
    bench.send(0x04)
    began = bench.now
    bench.send(0x12)
    assert (bench.colours(), bench.now - began) == (colours, 400)
    assert bench.panel.abuses == [f"{UNPROVEN} 0x23 40 0a 00 00 00 02"]


@pytest.mark.parametrize(
    ("panel", "commands", "data", "sent"),
    [
        ("eink29", b"\x11", b"\x02", "0x11 02"),
        ("eink213", b"\x01", b"\x27\x01\x00", "0x01 27 01 00"),
        ("eink42", b"\x32", b"", "0x32"),
        ("weact29", b"\x22", b"\xfc", "0x22 fc"),
        ("badger", b"\x50", b"\xcc", "0x50 cc"),
        ("oled", b"\xd9\x00", b"", "0xd9 00"),
        ("sh1106", b"\x21", b"", "0x21"),
        ("waveshare-lcd13", b"\xbb", b"\x37", "0xbb 37"),
    ],
)
def test_what_no_proven_driver_sends_is_an_abuse(panel, commands, data, sent):
    model = Bench(panel).panel
    model.write(commands, False)
    model.write(data, True)
    assert model.abuses == [f"{UNPROVEN} {sent}"]


@pytest.mark.parametrize(("mode", "window", "row"), [(3, b"\0\1", 127), (2, b"\1\0", 112)])
def test_counting_x_down_reverses_the_pixels_within_a_byte(mode, window, row):
    bench = Bench("eink29")
    bench.refresh(0xF7, 0xFF, 0xFF)
    bench.now = bench.panel.busy_until
    for command, data in (0x11, bytes([mode])), (0x44, window), (0x4E, window[:1]):
        bench.send(command, data)
    for command, data in (0x21, b"\0\x80"), (0x24, b"\x7f"), (0x20, b""):
        bench.send(command, data)
    picture = bench.panel.picture()
    assert [y for y in range(128) if not picture.getpixel((0, y))] == [row]


@pytest.mark.parametrize("between", [[], [(0x22, b"\xf7"), (0x20, b"")], [(0x12, b"")]])
def test_an_uploaded_waveform_is_lost_at_a_full_refresh_and_a_reset(between):
    bench = Bench("weact29")
    for command, data in (0x32, bytes(153)), *between, (0x22, b"\xcc"), (0x20, b""):
        bench.send(command, data)
    assert bench.panel.abuses == ["a partial refresh with no waveform for it"] * bool(between)


@pytest.mark.parametrize(("ms", "abuses"), [(2, 0), (10, 1)])
def test_a_long_reset_cuts_a_waveshare_boards_power(ms, abuses):
    times = [0]
    rig = Rig(handheld("waveshare29"), lambda: times[-1], {})
    rig.drive(12, False)
    times.append(ms)
    rig.drive(12, True)
    assert len(rig.panel.abuses) == abuses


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
