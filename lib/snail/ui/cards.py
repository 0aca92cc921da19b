"""The widget of `snail.cards`."""

from __future__ import annotations

from collections import namedtuple

from snail.ui import sheet
from snail.ui.basic import paragraph
from snail.ui.mark import Mark, Painter, moved, solid
from snail.ui.text import plain
from snail.ui.widget import Block, Item, Widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from snail.ui.canvas import Canvas
    from snail.ui.style import Style

Hand = namedtuple("Hand", "codes label cursor held")
"""`held` is a tuple of places if the player picks among the cards, and None otherwise."""
_Fan = namedtuple("_Fan", "codes step lit")
"""The content of a hand's mark. Each card starts `step` pixels after the one before."""

_RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
_BACK, _SILHOUETTE = 84, 85  # the codes after those of the 52 faces
_SIZES = ((55, 78), (43, 58), (31, 42), (25, 32), (15, 22), (13, 17))
_LABEL = 7  # characters; fixed, so that one hand starts under another


def hand(spec: str, label: str, cursor: int | None, held: Sequence[int] | None) -> Hand:
    codes = bytearray()
    for card in spec.upper().split():
        if card == "?":
            codes.append(_BACK)
        elif card[:-1] in _RANKS and card[-1] in "SHDC":
            codes.append(32 + 13 * "SHDC".index(card[-1]) + _RANKS.index(card[:-1]))
        else:
            raise ValueError("cards() knows no card %r. Write them as in 'AS 10H ?'" % card)
    if cursor is None and held is None:
        return Hand(bytes(codes), label, None, None)
    places = tuple(held or ())
    for at in places if cursor is None else places + (cursor,):
        if type(at) is not int or not 0 <= at < len(codes):
            raise ValueError(
                "cards() has no card %r. Number its %d cards from 0" % (at, len(codes))
            )
    return Hand(bytes(codes), label, cursor, places)


class _Cards(Widget, Painter):
    flexible = full_width = True

    def lay_out(self, item: Item, style: Style, width: int, room: int) -> Block | None:
        cards, font = item.content, style.font("text")
        picking = cards.held is not None
        # The label stands to the left of the cards on a wide panel, and above them otherwise.
        x = y = label_height = 0
        marks: list[Mark] = []
        if cards.label and style.wide:
            x = _LABEL * font.width + style.air
            label_height, marks = paragraph(font, plain(cards.label), False, _LABEL * font.width)
        elif cards.label:
            y, marks = paragraph(font, plain(cards.label).replace("\n", "  "), item.centered, width)
        gap = 0 if style.lit else 2  # on a lit panel a card's outline is dark, which is air enough
        for card_width, card_height in _SIZES:
            # If any card may be picked, none may hide much of another.
            needed = len(cards.codes) * (card_width - 1) + 1 if picking else 4 * card_width
            foot = _caption_font(card_width).height + 2 + gap // 2 if picking else 0
            height = max(label_height, card_height + gap)
            if y + height + foot <= room and (x + needed <= width or card_width < 16):
                break
        else:
            return None
        if label_height:
            marks = moved(marks, 0, (height - label_height) >> 1)
        if cards.codes:
            others = len(cards.codes) - 1
            step = card_width + 1 + gap
            if others:
                step = min(step, (width - x - card_width) // others)
            if step < 2 or x + card_width > width:
                return None
            size = step * others + card_width
            if item.centered and not label_height:
                x += (width - size) >> 1
            top = y + ((height - card_height) >> 1)
            marks.append(Mark(x, top, size, card_height, self, _Fan(cards.codes, step, style.lit)))
            if picking:
                marks += moved(_captions(cards, card_width, step), x, top + card_height + gap)
        return Block(y + height + foot, marks)

    def paint(self, canvas: Canvas, mark: Mark, x: int, y: int) -> None:
        """A card under another is its first columns, so a hand is one `join`, like text."""
        codes, step, lit = mark.content
        faces = sheet.get("cards%d" % mark.height)
        wanted = codes + bytes((_SILHOUETTE,))
        if not all(code in faces.tables[0] for code in wanted):
            faces.read(wanted)
        air = bytes(2 * max(0, step - faces.width))
        # A small card has its rank in the middle: a narrow slice keeps its edge, and skips to that.
        skip = min(3, max(0, (faces.width - step) // 2)) if faces.width < 16 else 0
        start, end = 2 + 2 * skip, 2 * (step + skip)

        def fan(glyphs: list[bytes]) -> int:
            covered = [glyph[:2] + glyph[start:end] for glyph in glyphs[:-1]]
            return int.from_bytes(air.join(covered + glyphs[-1:]), "little")

        strips = []
        for table in faces.tables:
            bits = fan([table[code] for code in codes])
            strips.append(bits ^ fan([table[_SILHOUETTE]] * len(codes)) if lit else bits)
        canvas.draw(strips, x, y, mark.width, mark.height)

    def words(self, mark: Mark) -> str:
        names = [
            "?" if code == _BACK else _RANKS[(code - 32) % 13] + "SHDC"[(code - 32) // 13]
            for code in mark.content.codes
        ]
        return "[%s]" % " ".join(names)


def _caption_font(card_width: int) -> sheet.Font:
    return sheet.font("8x16" if card_width > 40 else "6x12" if card_width > 30 else "5x8")


def _captions(cards: Hand, card_width: int, step: int) -> list[Mark]:
    """The line under a hand that shows the cursor, and which cards are held."""
    font = _caption_font(card_width)
    width = min(card_width, step - 1)
    word = "HELD" if 4 * font.width < width else "H"
    marks = []
    for at in range(len(cards.codes)):
        text = word if at in cards.held else "▲" if at == cards.cursor else ""
        if text and font.width <= width:
            indent = (width + 1 - len(text) * font.width) >> 1
            marks.append(font.mark(at * step + indent, 1, text))
        if at == cards.cursor:
            marks.append(solid(at * step, 0, width, font.body + 2, True))
    return marks


CARDS = _Cards("cards")
