"""The widget of `snail.cards`."""

from __future__ import annotations

from collections import namedtuple

from micropython import const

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

Hand = namedtuple("Hand", "ranks suits label cursor held")
"""`ranks` and `suits` are codes of glyphs. `held` is None unless the player picks among cards."""
_Fan = namedtuple("_Fan", "ranks suits step lit")
"""The content of a hand's mark. Each card starts `step` pixels after the one before."""

# A card is the glyph of its rank, flipped by that of its suit. One that is face down has no suit.
_RANKS = (b"A", b"2", b"3", b"4", b"5", b"6", b"7", b"8", b"9", b"10", b"J", b"Q", b"K", b"?")
_SUITS = (b"S", b"H", b"D", b"C", b"")
_FIRST_RANK = const(32)
_FIRST_SUIT = const(46)
_TO_LIT = const(5)  # from a suit's glyph to the one for a lit panel, which is a whole white card
_SIZES = ((55, 78), (43, 58), (31, 42), (25, 32), (15, 22), (13, 17))
_LABEL = const(7)  # characters; fixed, so that one hand starts under another


def hand(spec: str, label: str, cursor: int | None, held: Sequence[int] | None) -> Hand:
    ranks, suits = [], []
    for card in spec.encode().upper().split():  # CircuitPython cuts bytes far faster than a str
        rank, suit = (card, b"") if card == b"?" else (card[:-1], card[-1:])
        if rank not in _RANKS or suit not in _SUITS or suit and rank == b"?":
            raise ValueError(
                "cards() knows no card %r. Write them as in 'AS 10H ?'" % card.decode()
            )
        ranks.append(_FIRST_RANK + _RANKS.index(rank))
        suits.append(_FIRST_SUIT + _SUITS.index(suit))
    if cursor is not None or held is not None:
        held = tuple(held or ())
        for at in held if cursor is None else held + (cursor,):
            if type(at) is not int or not 0 <= at < len(ranks):
                raise ValueError(
                    "cards() has no card %r. Number its %d cards from 0" % (at, len(ranks))
                )
    return Hand(tuple(ranks), tuple(suits), label, cursor, held)


class _Cards(Widget, Painter):
    flexible = full_width = True

    def lay_out(self, item: Item, style: Style, width: int, room: int) -> Block | None:
        cards, font = item.content, style.font("text")
        picking, others = cards.held is not None, len(cards.ranks) - 1
        # The label stands to the left of the cards on a wide panel, and above them otherwise.
        x = y = label_height = 0
        marks: list[Mark] = []
        if cards.label and style.wide:
            x = _LABEL * font.width + style.air
            label_height, marks = paragraph(font, plain(cards.label), False, _LABEL * font.width)
        elif cards.label:
            y, marks = paragraph(font, plain(cards.label).replace("\n", "  "), item.centered, width)
            y += 1
        gap = 0 if style.lit else 2  # on a lit panel a card's outline is dark, which is air enough
        for card_width, card_height in _SIZES:
            # A card that may be picked shows whole. Of any other the corner must show, and room is
            # left for five, so that a hand seldom changes its size as it grows.
            step = card_width - 1 if picking else (card_width - 1) >> 1
            needed = card_width + step * (others if picking else max(4, others))
            foot = _caption_font(card_width).height + 2 + gap // 2 if picking else 0
            height = max(label_height, card_height + gap)
            if y + height + foot <= room and (x + needed <= width or card_width < 16):
                break
        else:
            return None
        if style.is_enlarged and 2 * card_height < 3 * font.height:
            return None
        if label_height:
            marks = moved(marks, 0, (height - label_height) >> 1)
        if cards.ranks:
            step = card_width + 1 + gap
            if others:
                step = min(step, (width - x - card_width) // others)
            if step < 2 or x + card_width > width:
                return None
            size = step * others + card_width
            if item.centered and not label_height:
                x += (width - size) >> 1
            top = y + ((height - card_height) >> 1)
            fan = _Fan(cards.ranks, cards.suits, step, style.lit)
            marks.append(Mark(x, top, size, card_height, self, fan))
            if picking:
                marks += moved(_captions(cards, card_width, step), x, top + card_height + gap)
        return Block(y + height + foot, marks)

    def paint(self, canvas: Canvas, mark: Mark, x: int, y: int) -> None:
        """A card under another is its first columns, so a hand is one `join`, like text."""
        ranks, suits, step, lit = mark.content
        if lit:
            suits = tuple([suit + _TO_LIT for suit in suits])
        faces = sheet.get("cards%d" % mark.height)
        if not set(ranks + suits).issubset(faces.tables[0]):
            faces.read(ranks + suits)
        air = bytes(2 * max(0, step - faces.width))
        # A small card has its rank in the middle: a narrow slice keeps its edge, and skips to that.
        skip = min(3, max(0, (faces.width - step) // 2)) if faces.width < 16 else 0
        start, end = 2 + 2 * skip, 2 * (step + skip)

        def fan(table: dict[int, bytes], codes: Sequence[int]) -> int:
            covered = [table[code][:2] + table[code][start:end] for code in codes[:-1]]
            return int.from_bytes(air.join(covered + [table[codes[-1]]]), "little")

        for at, table in enumerate(faces.tables):
            top = y + 16 * at
            if canvas.top - 16 < top < canvas.bottom:
                strip = fan(table, ranks) ^ fan(table, suits)
                canvas.draw((strip,), x, top, mark.width, min(16, mark.height - 16 * at))

    def words(self, mark: Mark) -> str:
        names = [
            _RANKS[rank - _FIRST_RANK] + _SUITS[suit - _FIRST_SUIT]
            for rank, suit in zip(mark.content.ranks, mark.content.suits)
        ]
        return "[%s]" % b" ".join(names).decode()


def _caption_font(card_width: int) -> sheet.Font:
    return sheet.font("8x16" if card_width > 40 else "6x12" if card_width > 30 else "5x8")


def _captions(cards: Hand, card_width: int, step: int) -> list[Mark]:
    """The line under a hand that shows the cursor, and which cards are held."""
    font = _caption_font(card_width)
    width = min(card_width, step - 1)
    word = "HELD" if 4 * font.width < width else "H"
    marks = []
    for at in range(len(cards.ranks)):
        text = word if at in cards.held else "▲" if at == cards.cursor else ""
        if text and font.width <= width:
            indent = (width + 1 - len(text) * font.width) >> 1
            marks.append(font.mark(at * step + indent, 1, text))
        if at == cards.cursor:
            marks.append(solid(at * step, 0, width, font.body + 2, True))
    return marks


CARDS = _Cards("cards")
