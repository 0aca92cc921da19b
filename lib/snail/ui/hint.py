"""The key legend: key caps and what they do, shortened until they fit."""

from __future__ import annotations

from snail.ui import part
from snail.ui.frame import SOLID, Frame
from snail.ui.text import encode, shorten

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.ui import Mark
    from snail.ui.layout import Layout
    from snail.ui.sheet import Sheet

    Entry = tuple[list[bytes], bytes]
    """Some keys' names, and what they do."""

_ORDER = ("ok", "up", "down", "left", "right", "back")
SYMBOLS = {b"OK": b"OK", b"LEFT": b"\x80", b"UP": b"\x81", b"RIGHT": b"\x82", b"DOWN": b"\x83"}
SYMBOLS[b"BACK"] = b"BK"  # an arrow would read as LEFT


def legend(layout: Layout, hint: str | dict[str, str], width: int) -> Legend:
    """An app goes round a few hints, so the last four are kept."""
    for known, room, made in layout.legends:
        if known == hint and room == width:
            return made
    made = Legend(hint, [style.font("small") for style in layout.styles], width)
    layout.legends = [(hint, width, made)] + layout.legends[:3]
    return made


class Legend:
    """Painted as one mark, so that a legend which stays costs a frame nothing."""

    def __init__(self, hint: str | dict[str, str], fonts: list[Sheet], width: int) -> None:
        entries = _from_keys(hint) if isinstance(hint, dict) else part("phrase").entries_of(hint)
        self.marks: list[Mark] = []
        self.width = 0
        self._strips: list[int] = []
        longest = max(len(label) for _, label in entries)
        shared = max(len(keys) for keys, _ in entries) > 1  # names would run together on one cap
        self.shortened = False
        """Whether any label lost letters."""
        # Each step gives up a little: the arrows' names, BACK's name, air, type size, letters.
        for font in fonts:
            self.height = font.height
            for names, gap in ((2, 10), (1, 10), (1, 5), (0, 5), (0, 3))[shared:]:
                if self._set(entries, font, names, gap * font.width // 5, longest, width):
                    return
        self.shortened = True
        for letters in range(min(longest, width // font.width), -1, -1):
            if self._set(entries, font, 0, 3, letters, width):
                return
        self.marks, self.width = [], 0

    def _set(
        self, entries: list[Entry], font: Sheet, names: int, gap: int, letters: int, width: int
    ) -> bool:
        glyph = font.width
        pad = 1 + glyph // 6
        marks = self.marks = []
        x = 0
        for keys, label in entries:
            if keys:
                if names < 2:
                    keys = [key if names and key == b"BACK" else SYMBOLS[key] for key in keys]
                cap = font.mark(x + pad, 0, b"".join(keys))
                size = cap[2] + 2 * pad
                marks += [cap, (x, 0, size, font.body, SOLID, True)]
                x += size + pad + 1
            label = shorten(label, letters if letters > 1 else 0) if len(label) > letters else label
            if label:
                marks.append(font.mark(x, 0, label))
                x += len(label) * glyph
            self.width = x
            if x > width:
                return False
            x += gap
        return True

    def strips(self, what: None, width: int, height: int) -> list[int]:
        if not self._strips:
            frame = Frame(width, height)
            for mark in self.marks:
                frame.paint(mark)
            self._strips = frame.bands
        return self._strips


def _from_keys(hint: dict[str, str]) -> list[Entry]:
    entries: list[Entry] = []
    for key in _ORDER:
        if key in hint:
            name, label = key.upper().encode(), encode(hint[key]).replace(b"\n", b" ")
            if entries and entries[-1][1] == label:
                entries[-1][0].append(name)
            else:
                entries.append(([name], label))
    return entries
