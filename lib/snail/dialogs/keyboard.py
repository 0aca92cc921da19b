"""The dialog of `snail.ask`."""

from __future__ import annotations

from collections import namedtuple

from snail.dialogs import QUIET_MS, Dialog
from snail.ui import need, need_function
from snail.ui.basic import STATUS, Ends
from snail.ui.mark import solid
from snail.ui.text import ELLIPSIS, plain
from snail.ui.widget import GAP, Block, Item, Widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from snail.context import Session
    from snail.ui.style import Style

LONGEST = 200
"""Characters that can be typed."""

# Each page has three rows of eleven keys, in lower case and then with Shift.
_Page = namedtuple("_Page", "label small capital")
_SCRIPTS = (
    _Page("abc", "abcdefghijklmnopqrstuvwxyz.,'-?!:", 'ABCDEFGHIJKLMNOPQRSTUVWXYZ.,"-?!;'),
    _Page("àéö", "àáâãäåæçèéêëìíîïñòóôõöøœùúûüýßðþ¿", "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØŒÙÚÛÜÝßÐÞ¡"),
    _Page("čłő", "āăąćčďđēėęěğģīįıķļľłńňőřśšşťūůűźž", "ĀĂĄĆČĎĐĒĖĘĚĞĢĪĮİĶĻĽŁŃŇŐŘŚŠŞŤŪŮŰŹŽ"),
    _Page("αβγ", "αβγδεζηθικλμνξοπρστυφχψωςάέήίόύώ;", "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩΣΆΈΉΊΌΎΏ."),
    _Page("абв", "абвгдеёжзийклмнопрстуфхцчшщъыьэюя", "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"),
    _Page("їђż", "ґєіїўђѓѕјљњћќџżņŗųșțċġħĉĝĥĵŝŭŋŧŵŷ", "ҐЄІЇЎЂЃЅЈЉЊЋЌЏŻŅŖŲȘȚĊĠĦĈĜĤĴŜŬŊŦŴŶ"),
)
_SYMBOLS = _Page("123", "1234567890+.,:-/()%&@#*=_<>$£°\"';", "1234567890+[]{}\\|^~`«»€¥¢±×÷½²µ©§")
_DIGITS = tuple("12345"), tuple("67890")
SHIFT, SPACE, CANCEL, DONE = "Aa", "Spc", "Esc", "Done"

View = namedtuple("View", "text rows row column")
"""What the keyboard shows. `rows` holds the keys' labels, and the cursor is on one of them."""


class Keyboard(Dialog):
    """The cursor wraps round at every edge, so no key is far. BACK erases, or cancels."""

    def __init__(
        self,
        app: Session,
        prompt: str,
        then: Callable[[str | None], object],
        text: str,
        digits: bool,
    ) -> None:
        super().__init__(app)
        need_function("ask", then)
        self.text = need("ask", text)
        self._prompt = need("ask", prompt)
        self._then = then
        self._digits = digits
        self._script = 0
        self._shift = self._symbols = False
        self._row = 0
        self._across = 0.0
        """Where the cursor is from left to right, from 0 to 1, since rows differ in length."""
        if app.running == "tick" and app.in_play():
            self.set_period(QUIET_MS)

    def tick(self) -> None:
        self.set_period(0)

    def view(self) -> View:
        rows: tuple[tuple[str, ...], ...] = _DIGITS + ((CANCEL, DONE),)
        if not self._digits:
            script = _SCRIPTS[self._script]
            page = _SYMBOLS if self._symbols else script
            keys = tuple(page.capital if self._shift else page.small)
            other = script if self._symbols else _SYMBOLS
            following = _SCRIPTS[(self._script + 1) % len(_SCRIPTS)]
            commands = SPACE, SHIFT, other.label, following.label, CANCEL, DONE
            rows = keys[:11], keys[11:22], keys[22:], commands
        return View(self.text, rows, self._row, int(self._across * len(rows[self._row])))

    def key(self, k: str) -> bool:
        _, rows, row, column = self.view()
        count = len(rows[row])
        if self.period:  # the press was meant for the game
            self.set_period(QUIET_MS)
        elif k in ("up", "down"):
            self._row = (row + (1 if k == "down" else -1)) % len(rows)
        elif k in ("left", "right"):
            self._across = ((column + (1 if k == "right" else -1)) % count + 0.5) / count
        elif k == "ok":
            self._press(rows[row][column])
        elif self.text:
            self.text = self.text[:-1]
        else:
            self.finish(self._then, None)
        return True

    def _press(self, label: str) -> None:
        if label in (DONE, CANCEL):
            self.finish(self._then, self.text if label == DONE else None)
        elif label == SHIFT:
            self._shift = not self._shift
        elif len(label) == 1 or label == SPACE:
            if len(self.text) < LONGEST:
                self.text += " " if label == SPACE else label
            self._shift = False
        elif label == _SCRIPTS[(self._script + 1) % len(_SCRIPTS)].label:
            self._script = (self._script + 1) % len(_SCRIPTS)
            self._symbols = False
        else:
            self._symbols = not self._symbols

    def draw(self) -> None:
        self.add(GAP)  # under a leading status line, the keys would stand apart from it
        self.add(STATUS, Ends(self._prompt, ""))
        self.add(_KEYS, self.view())
        if not self.shell.screen.layout.compact:
            self.hint = {"ok": "type", "back": "erase"}


class _Keys(Widget):
    """The text so far in a frame, and the keys under it."""

    flexible = True

    def lay_out(self, item: Item, style: Style, width: int, room: int) -> Block | None:
        text, rows, cursor_row, cursor_column = item.content
        font, small = style.font("text"), style.font("small")
        top = font.height + style.pad + 2
        pitch = min((room - top - 1) // len(rows), 2 * font.height)
        if pitch < font.height or (font.width + 2) * len(rows[0]) > width:
            return None
        columns = (width - 2 * style.pad - 2) // font.width
        line = plain(text).replace("\n", " ") + "_"
        if len(line) > columns:
            line = ELLIPSIS + line[1 - columns :]
        marks = [
            solid(0, 0, width, top, True),
            solid(1, 1, width - 2, top - 2),
            font.mark(style.pad + 1, (top - font.height) >> 1, line),
        ]
        for row, labels in enumerate(rows):
            y = top + 1 + row * pitch
            for column, label in enumerate(labels):
                left, right = width * column // len(labels), width * (column + 1) // len(labels)
                face = font if len(label) == 1 else small
                x = (left + right + 1 - len(label) * face.width) >> 1
                marks.append(
                    face.mark(x, y + min(pitch - face.height, (pitch - face.body) >> 1), label)
                )
                if (row, column) == (cursor_row, cursor_column):
                    marks.append(solid(left, y, right - left, pitch, True))
        return Block(top + 1 + len(rows) * pitch, marks)


_KEYS = _Keys("keyboard")
