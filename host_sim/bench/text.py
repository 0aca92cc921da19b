"""Five lines of text, drawn by Snailbox, by the stock libraries and by a bare sketch."""

import importlib.metadata
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from host_sim.bench.board.texts import FRAMES
from host_sim.bench.stopwatch import Figures, NotMeasured, Setup, Stopwatch, costs, program, times
from host_sim.bench.timeline import Frame
from host_sim.player import TAP_MS

_STOCK_DRIVER = "adafruit_displayio_ssd1306.py"


def snailbox_oled(setup: Setup) -> Figures:
    watch = _five_lines(setup, "oled")
    for row, button in ("five-oled", "down"), ("one-oled", "up"):
        watch.hold(button, TAP_MS)
        yield row, _cost(watch, watch.await_frames(FRAMES + 1))
    watch.hold("left", 100)
    watch.rest()
    yield "unchanged", [watch.press("left").size for _ in range(5)]


def snailbox_eink(setup: Setup) -> Figures:
    watch = _five_lines(setup, "eink29")
    frames = [watch.press("ok") for _ in range(41)]  # enough to meet a cleaning refresh
    yield "five-eink", times(frames)
    yield "settled-eink", [frame.settled - frame.began for frame in frames]


def stock_oled(setup: Setup) -> Figures:
    yield from _oled_sketch(setup, "stock")


def bare_oled(setup: Setup) -> Figures:
    yield from _oled_sketch(setup, "bare")


def stock_eink(setup: Setup) -> Figures:
    frames = _sketch(setup, "stock_eink", "eink29").await_frames(4)[
        1:
    ]  # the first is of the whole screen
    yield "stock-five-eink", times(frames)
    yield "stock-settled-eink", [frame.settled - frame.began for frame in frames]


def _five_lines(setup: Setup, panel: str) -> Stopwatch:
    files = {"apps/lines.py": program("five_lines")}
    watch = Stopwatch.starting_shell(setup, panel, "lines", files).rest()
    if watch.ask("bool(shell.screen.layout.cut)", "left"):
        raise NotMeasured("The five lines do not fit the screen.")
    return watch


def _oled_sketch(setup: Setup, way: str) -> Figures:
    watch = _sketch(setup, f"{way}_oled", "oled")
    per_row = FRAMES + 1
    for done, row in enumerate(("five-oled", "one-oled")):
        watch.await_frames((done + 1) * per_row - len(watch.frames))
        yield f"{way}-{row}", _cost(watch, watch.frames[done * per_row :][:per_row])
    yield f"{way}-unchanged", [frame.size for frame in watch.await_frames(5)]


def _cost(watch: Stopwatch, frames: list[Frame]) -> list[float]:
    if not all(frame.size for frame in frames[1:]):
        raise NotMeasured("A frame with new text sent nothing to the panel.")
    return costs(watch.timeline.beats(frames))


def _sketch(setup: Setup, name: str, panel: str) -> Stopwatch:
    """A board that runs this program without Snailbox, with a font and Adafruit's driver."""
    package = importlib.metadata.distribution("adafruit-circuitpython-displayio-ssd1306")
    driver = Path(str(package.locate_file(_STOCK_DRIVER))).read_bytes()
    files = {"boot.py": None, "font5x8.bin": _font(), f"lib/{_STOCK_DRIVER}": driver}
    return Stopwatch(setup, program(name), panel, files=files)


def _font() -> bytes:
    """Pillow's bitmap font, cut to 5x8, for the bare sketch: a byte for each column."""
    font = ImageFont.load_default_imagefont()
    columns = bytearray()
    for code in range(128):
        glyph = Image.new("1", (5, 8))
        ImageDraw.Draw(glyph).text((0, -2), chr(code), 1, font)
        columns += glyph.transpose(Image.Transpose.ROTATE_270).tobytes()
    return bytes(columns)
