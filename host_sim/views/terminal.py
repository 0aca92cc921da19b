"""The simulator in a terminal, for when there is no screen."""

import os
import re
import select
import shutil
import sys
import termios
import tty

from PIL import Image

from host_sim.errors import printable
from host_sim.views.live import TOOLS, Live

_KEYS = {
    **dict.fromkeys(("\x1b[A", "\x1bOA", "w", "z"), "up"),
    **dict.fromkeys(("\x1b[B", "\x1bOB", "s"), "down"),
    **dict.fromkeys(("\x1b[D", "\x1bOD", "a", "q"), "left"),
    **dict.fromkeys(("\x1b[C", "\x1bOC", "d"), "right"),
    **dict.fromkeys(("\r", "\n", " "), "ok"),
    **dict.fromkeys(("\x1b", "\x7f", "\b"), "back"),
}
_KEYSTROKE = re.compile(r"\x1b[\[O][0-9;]*[A-Z~]|.", re.DOTALL)
_HELP = "arrows Enter Esc | H hold BACK | " + " ".join(
    f"{key.upper()} {name}" for key, name in TOOLS.items()
)
_BRAILLE_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))


def render(picture: Image.Image, columns: int, rows: int) -> list[str] | None:
    """Half blocks if they fit, else Braille dots; None if the terminal is too small for both."""
    width, height = picture.size
    stride = width + 1
    dots = picture.crop((0, 0, stride, height + 3)).convert("L").tobytes()

    def cell(x: int, y: int, places: tuple[tuple[int, int], ...]) -> int:
        return sum(1 << n for n, (i, j) in enumerate(places) if dots[(y + j) * stride + x + i])

    if width <= columns and height <= 2 * rows:
        return [
            "".join(" ▀▄█"[cell(x, y, ((0, 0), (0, 1)))] for x in range(width))
            for y in range(0, height, 2)
        ]
    if width <= 2 * columns and height <= 4 * rows:
        return [
            "".join(chr(0x2800 + cell(x, y, _BRAILLE_DOTS)) for x in range(0, width, 2))
            for y in range(0, height, 4)
        ]
    return None


def press(live: Live, typed: str) -> None:
    """A terminal reports no releases, so each keystroke is a tap."""
    for stroke in _KEYSTROKE.findall(typed):
        stroke = stroke.lower() if len(stroke) == 1 else stroke
        if stroke in _KEYS:
            live.tap(_KEYS[stroke])
        elif stroke == "h":
            live.tap("back", 1100)
        elif stroke in TOOLS:
            live.use(stroke)


def _screen(live: Live, picture: Image.Image) -> str:
    columns, rows = shutil.get_terminal_size()
    lines = render(picture, columns, rows - 2)
    if lines is None:
        need = f"{(picture.width + 1) // 2}x{(picture.height + 3) // 4 + 2}"
        lines = [f"(Text only: the picture needs a terminal of {need}.)", ""]
        lines += [printable(line, one_line=True) for line in live.sim.lines]
    lines += [f"{live.status} | Ctrl-C quits", _HELP]
    # White on black whatever the theme, or a light terminal would show a negative.
    shown = "\x1b[K\n".join(line[:columns] for line in lines[-rows:])
    return f"\x1b[H\x1b[97;40m{shown}\x1b[J\x1b[0m"


def run(live: Live) -> None:
    keyboard = sys.stdin.fileno()
    before = termios.tcgetattr(keyboard)
    drawn: object = None
    try:
        tty.setcbreak(keyboard)
        print("\x1b[?1049h\x1b[?25l", end="")  # the alternate screen, and no cursor
        while True:
            if select.select([keyboard], [], [], 0.02)[0]:
                typed = os.read(keyboard, 256)
                if typed in (b"", b"\x04"):
                    return
                press(live, typed.decode(errors="ignore"))
            live.advance()
            picture = live.sim.rig.panel.glimpse()
            state = picture.tobytes(), live.status, shutil.get_terminal_size()
            if state != drawn:
                drawn = state
                print(_screen(live, picture), end="", flush=True)
    finally:
        print("\x1b[?25h\x1b[?1049l", end="", flush=True)
        termios.tcsetattr(keyboard, termios.TCSADRAIN, before)
