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
from host_sim.views.live import Live
from host_sim.views.pair import LivePair

_KEYS = {
    **dict.fromkeys(("\x1b[A", "\x1bOA", "w", "z"), "up"),
    **dict.fromkeys(("\x1b[B", "\x1bOB", "s"), "down"),
    **dict.fromkeys(("\x1b[D", "\x1bOD", "a", "q"), "left"),
    **dict.fromkeys(("\x1b[C", "\x1bOC", "d"), "right"),
    **dict.fromkeys(("\r", "\n", " "), "ok"),
    **dict.fromkeys(("\x1b", "\x7f", "\b"), "back"),
}
_KEYSTROKE = re.compile(r"\x1b[\[O][0-9;]*[A-Z~]|.", re.DOTALL)
_LEFT_HAND = ("w", "z", "s", "a", "q", "d", " ", "\x1b", "h")
"""Of a pair, these work the left console and all other keys the right."""
_KEYS_OF_A_PAIR = "left: WASD Space Esc, H hold BACK | right: arrows Enter Backspace, J hold BACK"
_BETWEEN = " │ "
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


def press(live: Live | LivePair, typed: str) -> None:
    """A terminal reports no releases, so each keystroke is a tap."""
    for stroke in _KEYSTROKE.findall(typed):
        stroke = stroke.lower() if len(stroke) == 1 else stroke
        console = live.consoles[0 if stroke in _LEFT_HAND else -1]
        if stroke in _KEYS:
            console.tap(_KEYS[stroke])
        elif stroke in ("h", "j"):
            console.tap("back", 1100)
        elif stroke in live.tools:
            live.use(stroke)


def _console(live: Live, columns: int, rows: int, count: int) -> list[str]:
    """One console's share of the terminal, when `count` of them stand side by side."""
    picture = live.sim.rig.panel.glimpse()
    share = (columns + len(_BETWEEN)) // count - len(_BETWEEN)
    lines = render(picture, share, rows - 2)
    if lines is None:
        width = count * ((picture.width + 1) // 2 + len(_BETWEEN)) - len(_BETWEEN)
        need = f"{width}x{(picture.height + 3) // 4 + 2}"
        between = " " if count == 1 else "\n"
        lines = f"(Text only: the picture needs{between}a terminal of {need}.)\n".split("\n")
        lines += [printable(line, one_line=True) for line in live.sim.lines]
    width = min(share, max(map(len, lines)))
    return [line[:width].ljust(width) for line in lines]


def _screen(live: Live | LivePair) -> str:
    columns, rows = shutil.get_terminal_size()
    parts = [_console(it, columns, rows, len(live.consoles)) for it in live.consoles]
    lines = [
        _BETWEEN.join(part[y] if y < len(part) else " " * len(part[0]) for part in parts)
        for y in range(max(map(len, parts)))
    ]
    tools = " ".join(f"{key.upper()} {name}" for key, name in live.tools.items())
    if len(parts) == 1:
        lines += [f"{live.status} | Ctrl-C quits", f"arrows Enter Esc | H hold BACK | {tools}"]
    else:
        lines += [f"{tools} | Ctrl-C quits | {live.status}", _KEYS_OF_A_PAIR]
    # White on black whatever the theme, or a light terminal would show a negative.
    shown = "\x1b[K\n".join(line[:columns] for line in lines[-rows:])
    return f"\x1b[H\x1b[97;40m{shown}\x1b[J\x1b[0m"


def run(live: Live | LivePair) -> None:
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
            pictures = [it.sim.rig.panel.glimpse().tobytes() for it in live.consoles]
            state = pictures, live.status, shutil.get_terminal_size()
            if state != drawn:
                drawn = state
                print(_screen(live), end="", flush=True)
    finally:
        print("\x1b[?25h\x1b[?1049l", end="", flush=True)
        termios.tcsetattr(keyboard, termios.TCSADRAIN, before)
