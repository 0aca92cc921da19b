"""The block of `snail.cards`."""

from __future__ import annotations

from snail.ui import moved, part, sheet
from snail.ui.text import encode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.ui import Block, Item, Mark
    from snail.ui.blocks import Style
    from snail.ui.layout import Layout

_RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
_BACK, _SILHOUETTE = 84, 85
_SIZES = ((78, 55), (58, 43), (42, 31), (32, 25), (22, 15), (17, 13))
_LABEL = 7  # characters; fixed, so that one hand starts under another


def parse(spec: str) -> bytes:
    codes = bytearray()
    for card in spec.upper().split():
        if card == "?":
            codes.append(_BACK)
        elif card[:-1] in _RANKS and card[-1] in "SHDC":
            codes.append(32 + 13 * "SHDC".index(card[-1]) + _RANKS.index(card[:-1]))
        else:
            raise ValueError("cards() knows no card %r. Write them as in 'AS 10H ?'" % card)
    return bytes(codes)


def fit(layout: Layout, style: Style, item: Item, width: int, room: int) -> Block | None:
    _, centered, (codes, label, picks) = item
    x = y = high = foot = 0
    marks: list[Mark] = []
    if label:
        font = style.font("text")
        if layout.wide:
            x = _LABEL * font.width + style.air
            high, marks = style.paragraph(font, encode(label), False, _LABEL * font.width)
        else:
            y, marks = style.paragraph(font, encode(label).replace(b"\n", b"  "), centered, width)
    # On a lit panel a card's outline is dark, which is air enough.
    gap = 0 if layout.lit else 2
    for height, card in _SIZES:
        # Any card may be picked, so none may hide much of another.
        across = len(codes) * (card - 1) + 1 if picks else 4 * card
        foot = part("picks").font(card).height + 2 + gap // 2 if picks else 0
        if y + max(high, height + gap) + foot <= room and (across + x <= width or card < 16):
            break
    else:
        return None
    block = max(high, height + gap)
    marks = moved(marks, 0, (block - high) >> 1) if high else marks
    if codes:
        others = len(codes) - 1
        step = min(card + 1 + gap, (width - x - card) // others) if others else card
        if step < 2 or x + card > width:
            return None
        size = step * others + card
        x += (width - size) >> 1 if centered and not high else 0
        y_card = y + ((block - height) >> 1)
        marks.append((x, y_card, size, height, _HAND, (codes, step, layout.lit)))
        if picks:
            under = y_card + height + gap
            marks += part("picks").marks(picks, len(codes), x, under, card, step)
    return y + block + foot, marks


class _Hand:
    def strips(self, what: tuple[bytes, int, bool], width: int, height: int) -> list[int]:
        """A card under another is its first columns, so a hand is one join, like text."""
        codes, step, lit = what
        faces = sheet.get("cards%d" % height)
        wanted = codes + bytes((_SILHOUETTE,))
        if not all(code in faces.tables[0] for code in wanted):
            faces.read(wanted)
        air = bytes(2 * max(0, step - faces.width))
        # A small card has its rank in the middle: a narrow slice keeps its edge, and skips to that.
        skip = min(3, max(0, (faces.width - step) // 2)) if faces.width < 16 else 0
        start, end = 2 + 2 * skip, 2 * (step + skip)
        strips = []
        for table in faces.tables:
            shown = [table[code][:2] + table[code][start:end] for code in codes[:-1]]
            bits = int.from_bytes(air.join(shown + [table[codes[-1]]]), "little")
            if lit:
                solid = table[_SILHOUETTE]
                shown = [solid[:2] + solid[start:end]] * len(shown)
                bits ^= int.from_bytes(air.join(shown + [solid]), "little")
            strips.append(bits)
        return strips

    def words(self, what: tuple[bytes, int, bool]) -> str:
        names = [_RANKS[(c - 32) % 13] + "SHDC?"[(c - 32) // 13] for c in what[0]]
        return "[%s]" % " ".join(["?" if name[-1] == "?" else name for name in names])


_HAND = _Hand()
