"""Marks: the rectangles that a screen is painted from, such as a line of text or a bar."""

from __future__ import annotations

from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.ui.canvas import Canvas

Mark = namedtuple("Mark", "x y width height painter content")
"""`painter` draws `content` in the rectangle.

Marks flip the pixels under them, so text on top of a solid mark comes out inverted.
"""


class Painter:
    highlights = False
    """Whether text that lies on its marks counts as selected."""

    def paint(self, canvas: Canvas, mark: Mark, x: int, y: int) -> None:
        """Draw the mark with its top left corner at (x, y), and nothing outside its rectangle."""
        raise NotImplementedError

    def words(self, mark: Mark) -> str:
        """The mark as text, for tests and tools."""
        return ""


class _Solid(Painter):
    def paint(self, canvas: Canvas, mark: Mark, x: int, y: int) -> None:
        canvas.fill(x, y, mark.width, mark.height)


class _Rounded(Painter):
    highlights = True

    def paint(self, canvas: Canvas, mark: Mark, x: int, y: int) -> None:
        canvas.fill(x + 1, y, mark.width - 2, mark.height)
        for side in x, x + mark.width - 1:
            canvas.fill(side, y + 1, 1, mark.height - 2)


SOLID, ROUNDED = _Solid(), _Rounded()


def solid(x: int, y: int, width: int, height: int, rounded: bool = False) -> Mark:
    return Mark(x, y, width, height, ROUNDED if rounded else SOLID, None)


def moved(marks: list[Mark], dx: int, dy: int) -> list[Mark]:
    return [Mark(m.x + dx, m.y + dy, m.width, m.height, m.painter, m.content) for m in marks]


def paint(canvas: Canvas, marks: list[Mark], dx: int, dy: int) -> None:
    """Paint those marks that touch the canvas once they are moved by (dx, dy)."""
    for mark in marks:
        x, y = mark.x + dx, mark.y + dy
        if -mark.width < x - canvas.left and x < canvas.right:  # noqa: SIM102 - reads as two axes
            if -mark.height < y - canvas.top and y < canvas.bottom:
                mark.painter.paint(canvas, mark, x, y)
