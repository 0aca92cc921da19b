"""The key legend: key caps and what they do, shortened until they fit."""

from __future__ import annotations

from collections import namedtuple

from snail.ui.mark import Mark, Painter, paint, solid
from snail.ui.text import plain, shorten
from snail.ui.widget import Block, Item, Placement, Widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.ui.canvas import Canvas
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


class Legend(Painter):
    def __init__(self, hint: str | dict[str, str], fonts: list[Font], width: int) -> None:
        self._entries = _from_keys(hint) if isinstance(hint, dict) else _from_phrase(hint)
        self._room = width
        self.marks: list[Mark] = []
        self.width = self.height = 0
        self.shortened = False
        """Whether any label lost letters."""
        longest = max([len(entry.label) for entry in self._entries])
        # Two keys' names would run together on one cap.
        steps = _STEPS[1:] if any(len(entry.keys) > 1 for entry in self._entries) else _STEPS
        for font in fonts:
            for caps, gap in steps:
                if self._try(font, caps, gap * font.width // 5, longest):
                    return
        self.shortened = True
        for letters in range(min(longest, width // font.width), -1, -1):
            if self._try(font, _SYMBOLS, 3, letters):
                return

    def _try(self, font: Font, caps: dict[str, str], gap: int, letters: int) -> bool:
        """Set the legend in this way, with labels of up to `letters`, if it fits."""
        self.height = font.height
        pad = 1 + font.width // 6
        marks = []
        x = -gap
        for keys, label in self._entries:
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
            if x > self._room:
                return False
        self.marks, self.width = marks, x
        return True

    def placement(self, style: Style, x: int, y: int, width: int) -> Placement:
        """The legend, centred in a line that starts at (x, y)."""
        whole = Mark((width - self.width) >> 1, 0, self.width, self.height, self, None)
        placed = Placement(Item(_HINT, True, None), style, width, 0, Block(self.height, [whole]))
        placed.x, placed.y = x, y
        return placed

    def paint(self, canvas: Canvas, mark: Mark, x: int, y: int) -> None:
        paint(canvas, self.marks, x, y)

    def words(self, mark: Mark) -> str:
        return " ".join([one.content for one in self.marks if one.content])


def legend(hint: str | dict[str, str], styles: list[Style], width: int) -> Legend:
    return Legend(hint, [style.font("small") for style in styles], width)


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
