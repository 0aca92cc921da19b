"""The line under a hand of cards that shows the cursor, and which cards are held."""

from __future__ import annotations

from snail.ui import sheet
from snail.ui.frame import SOLID

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.ui import Mark
    from snail.ui.sheet import Sheet

    Picks = tuple[int | None, tuple[int, ...]]
    """The card under the cursor, and those that are held."""

_UP_ARROW = b"\x81"


def parse(count: int, cursor: int | None, held: tuple[int, ...]) -> Picks:
    for at in held if cursor is None else held + (cursor,):
        if type(at) is not int or not 0 <= at < count:
            raise ValueError("cards() has no card %r. Number its %d cards from 0" % (at, count))
    return cursor, held


def font(card: int) -> Sheet:
    """The type for cards of this width."""
    return sheet.get("8x16" if card > 40 else "6x12" if card > 30 else "5x8")


def marks(picks: Picks, count: int, x: int, y: int, card: int, step: int) -> list[Mark]:
    cursor, held = picks
    face = font(card)
    width = min(card, step - 1)
    word = b"HELD" if 4 * face.width < width else b"H"
    found = []
    for at in range(count):
        left = x + at * step
        text = word if at in held else _UP_ARROW if at == cursor else b""
        if text and face.width <= width:
            found.append(face.mark(left + ((width + 1 - len(text) * face.width) >> 1), y + 1, text))
        if at == cursor:
            found.append((left, y, width, face.body + 2, SOLID, True))
    return found
