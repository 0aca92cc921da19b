"""The same work done the usual way, with Adafruit's libraries as they are published."""

import importlib.metadata
from pathlib import Path

from host_sim.bench.scenes import Figures, times
from host_sim.bench.stopwatch import Setup, Stopwatch, program
from snail.ui.sheet import Sheet

_OLED = {
    "displayio-ssd1306": ["adafruit_displayio_ssd1306.py"],
    "display-text": ["adafruit_display_text/__init__.py", "adafruit_display_text/label.py"],
}
_EINK = {
    "framebuf": ["adafruit_framebuf.py"],
    "epd": [f"adafruit_epd/{name}.py" for name in ("__init__", "epd", "mcp_sram", "ssd1680")],
}


def _board(setup: Setup, name: str, panel: str, libraries: dict[str, list[str]]) -> Stopwatch:
    files: dict[str, bytes | None] = {"boot.py": None, "font5x8.bin": _font()}
    for library, paths in libraries.items():
        package = importlib.metadata.distribution(f"adafruit-circuitpython-{library}")
        files |= {f"lib/{p}": Path(str(package.locate_file(p))).read_bytes() for p in paths}
    return Stopwatch(setup, program(name), panel, files=files)


def _font() -> bytes:
    """adafruit_framebuf's package has no font, so it gets our 5x8 one in its own format."""
    sheet = Sheet("5x8")
    sheet.read(bytes(range(32, 127)))
    return b"\5\x08" + b"".join(sheet.tables[0].get(code, bytes(10))[::2] for code in range(256))


def oled(setup: Setup) -> Figures:
    frames = _board(setup, "stock_oled", "oled", _OLED).await_frames(24)
    yield "stock-five-oled", times(frames[:8])
    yield "stock-one-oled", times(frames[8:16])
    yield "stock-unchanged", [frame.size for frame in frames[16:]]


def eink(setup: Setup) -> Figures:
    frames = _board(setup, "stock_eink", "eink29", _EINK).await_frames(2)
    yield "stock-five-eink", times(frames)
    yield "stock-settled-eink", [frame.settled - frame.began for frame in frames]


def bare(setup: Setup) -> Figures:
    free = _board(setup, "bare", "oled", {}).answer()
    yield "stock-heap-oled", [free]
    yield "stock-heap-eink", [free]
