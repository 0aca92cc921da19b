"""Shares the room that text leaves among pictures, cards, big type and boards."""

from __future__ import annotations

from snail.ui import part
from snail.ui.layout import FLEXIBLE, group

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.ui import Block, Item
    from snail.ui.blocks import Style
    from snail.ui.layout import Layout


def fit(layout: Layout, style: Style, item: Item, width: int, room: int) -> Block | None:
    """A flexible item at the largest size that fits, or None if none does."""
    source = item[2] if item[0] == "board" else part(item[0])
    block: Block | None = source.fit(layout, style, item, width, room)
    return block


def share(
    layout: Layout, items: list[Item], style: Style, width: int, spare: int
) -> tuple[list[Block], int]:
    """The items' blocks, and the height left over: below zero if they do not fit."""
    blocks: list[Block] = []
    waiting: list[tuple[int, Item]] = []
    for at, item in enumerate(items):
        if item[0] not in FLEXIBLE:
            blocks.append(group(item, style, width))
            spare -= blocks[at][0]
            if spare < 0:
                return blocks, spare
            continue
        blocks.append((0, []))
        rest = items[at + 1 :]
        if rest and (rest[0][0] == "side" or item[0] == "image" and layout.wide):
            waiting.append((at, ("columns", item[1], (item, rest))))
            break
        waiting.append((at, item))
    sharing = len(waiting)
    shares: dict[str, int] = {}  # items of one kind get the same room, and so the same size
    for at, item in waiting:
        room = min(spare, shares.setdefault(item[0], spare // sharing))
        block = fit(layout, style, item, width, room)
        if block is None:
            return blocks, -1
        blocks[at] = block
        spare -= block[0]
        sharing -= 1
    return blocks, spare
