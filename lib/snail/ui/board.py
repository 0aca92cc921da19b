"""What `snail.board` shows: a source that paints itself, and changes while it is on the screen."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.ui import Mark
    from snail.ui.frame import Frame


class Board:
    def flip(self, frame: Frame, mark: Mark) -> None:
        """Paint the whole board on `frame`; or off it, since painting inverts."""
        raise NotImplementedError

    def repaint(self, frame: Frame, mark: Mark) -> None:
        """Paint on `frame` what has changed since the last call of either."""
        raise NotImplementedError

    def claim(self, boards: list[Mark], mark: Mark) -> None:
        """Join the boards that are on the screen."""
        if any(other[4] is self for other in boards):
            raise ValueError("board() was given the same grid or surface twice in one draw()")
        boards.append(mark)
