"""The key legend: key caps and what they do, shortened until they fit."""

from __future__ import annotations

from collections import namedtuple

from micropython import const

from snail.ui.canvas import Canvas
from snail.ui.mark import Mark, Painter, paint, solid
from snail.ui.text import plain, shorten
from snail.ui.widget import Block, Item, Placement, Widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.ui.sheet import Font
    from snail.ui.style import Style

_Entry = namedtuple("_Entry", "keys label")
"""A list of keys' names in capitals, and what they do."""

_ORDER = ("ok", "up", "down", "left", "right", "back")
# BACK gets no arrow, which would read as LEFT.
_SYMBOLS = {"OK": "OK", "LEFT": "◀", "UP": "▲", "RIGHT": "▶", "DOWN": "▼", "BACK": "BK"}
_NAMES = {name: name for name in _SYMBOLS}
_ARROWS = dict(_SYMBOLS, BACK="BACK")
# Each step gives up a little. It has what the caps say, and the gap in fifths of a letter.
_STEPS = (_NAMES, 10), (_ARROWS, 10), (_ARROWS, 5), (_SYMBOLS, 5), (_SYMBOLS, 3)

_HINT = Widget("hint")

_MOST_BYTES_KEPT = const(1024)  # of pixels; that is four legends on the OLED
_kept: dict[object, Legend] = {}


class Legend(Painter):
    """It is painted once, and then holds nothing but its pixels and its words."""

    def __init__(self, hint: str | dict[str, str], fonts: list[Font], width: int) -> None:
        entries = _from_keys(hint) if isinstance(hint, dict) else _from_phrase(hint)
        self.shortened = False
        """Whether any label lost letters."""
        self._marks = self._fit(entries, fonts, width)
        self._words = " ".join([mark.content for mark in self._marks if mark.content])
        self._strips = [0, 0]

    def _fit(self, entries: list[_Entry], fonts: list[Font], room: int) -> list[Mark]:
        """The marks of the fullest form that fits."""
        longest = max([len(entry.label) for entry in entries])
        # Two keys' names would run together on one cap.
        steps = _STEPS[1:] if any(len(entry.keys) > 1 for entry in entries) else _STEPS
        for font in fonts:
            self.height = font.height
            for caps, gap in steps:
                self.width, marks = _set(entries, font, caps, gap * font.width // 5, longest)
                if self.width <= room:
                    return marks
        self.shortened = True
        for letters in range(min(longest, room // font.width), -1, -1):
            self.width, marks = _set(entries, font, _SYMBOLS, 3, letters)
            if self.width <= room:
                return marks
        self.width = 0
        return []

    def placement(self, style: Style, x: int, y: int, width: int) -> Placement:
        """The legend, centred in a line that starts at (x, y)."""
        whole = Mark((width - self.width) >> 1, 0, self.width, self.height, self, None)
        placed = Placement(Item(_HINT, True, None), style, width, 0, Block(self.height, [whole]))
        placed.x, placed.y = x, y
        return placed

    def paint(self, canvas: Canvas, mark: Mark, x: int, y: int) -> None:
        if self._marks and not canvas.left <= x <= canvas.right - self.width:
            paint(canvas, self._marks, x, y)  # with RAM for small tiles only, it cannot be kept
            return
        if self._marks:
            own = Canvas(0, 0, self.width, self.height)
            paint(own, self._marks, 0, 0)
            self._strips, self._marks = own.strips, []
        canvas.draw(self._strips, x, y, self.width, self.height)

    def words(self, mark: Mark) -> str:
        return self._words


def legend(hint: str | dict[str, str], styles: list[Style], width: int) -> Legend:
    """An app goes round a few hints, so the latest are kept."""
    fonts = [style.font("small") for style in styles]
    key = tuple(hint.items()) if isinstance(hint, dict) else hint, fonts[0].name, width
    if key not in _kept:
        if (len(_kept) + 1) * 2 * width > _MOST_BYTES_KEPT:
            _kept.clear()
        _kept[key] = Legend(hint, fonts, width)
    return _kept[key]


def _set(
    entries: list[_Entry], font: Font, caps: dict[str, str], gap: int, letters: int
) -> tuple[int, list[Mark]]:
    """The width and the marks of the legend in one form, with labels of up to `letters`."""
    pad = 1 + font.width // 6
    marks = []
    x = -gap
    for keys, label in entries:
        x += gap
        if keys:
            cap = font.mark(x + pad, 0, "".join([caps[key] for key in keys]))
            marks += [cap, solid(x, 0, cap.width + 2 * pad, font.body, True)]
            x += cap.width + 3 * pad + 1
        if len(label) > letters:
            label = shorten(label, letters if letters > 1 else 0)
        if label:
            marks.append(font.mark(x, 0, label))
            x += len(label) * font.width
    return x, marks


def _from_keys(hint: dict[str, str]) -> list[_Entry]:
    entries: list[_Entry] = []
    for key in _ORDER:
        if key in hint:
            label = plain(hint[key]).replace("\n", " ")
            if entries and entries[-1].label == label:
                entries[-1].keys.append(key.upper())
            else:
                entries.append(_Entry([key.upper()], label))
    return entries


def _from_phrase(hint: str) -> list[_Entry]:
    """In "UP/DOWN bet  OK deal", each key's name in capitals starts an entry."""
    entries = [_Entry([], "")]
    for word in plain(hint).split():
        keys, last = word.rstrip(":=").split("/"), entries[-1]
        if not all(key in _SYMBOLS for key in keys):
            entries[-1] = _Entry(last.keys, (last.label + " " + word).strip())
        elif last.label:
            entries.append(_Entry(keys, ""))
        else:
            last.keys.extend(keys)
    return entries
