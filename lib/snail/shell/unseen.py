"""On e-ink, keeps presses from acting on a screen that the user has not seen yet.

A refresh takes half a second or more. Presses may run ahead of the picture while the screen stays
the same in kind, as when a cursor moves. Once a press has led to another kind of screen, further
presses are dropped until that screen is on the glass.
"""

from __future__ import annotations

from snail.ui.widget import INVERT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.context import Session
    from snail.ui.widget import Item

    Kind = tuple[object, set[str]]

_ARROWS = ("up", "down", "left", "right")


def _kind(items: list[Item], session: Session) -> Kind:
    """Two screens are alike if they have the same hint and the same sorts of widget."""
    return session.hint, {item.widget.name for item in items if item.widget is not INVERT}


class Unseen:
    def __init__(self) -> None:
        self._drawn: Kind | None = None
        self._seen: Kind | None = None
        self._last_key = ""
        """The last key whose result is not on the glass yet."""

    def drawn(self, items: list[Item], session: Session, is_first: bool) -> None:
        """A frame is about to be sent, which may be the first of a session."""
        self._drawn = _kind(items, session)
        if is_first:
            self._seen, self._last_key = None, ""

    def settled(self) -> None:
        """The glass shows the result of every key so far."""
        self._seen, self._last_key = self._drawn, ""

    def allows(self, key: str, session: Session) -> bool:
        if self._seen is None:
            return False
        goes_on = not self._last_key or key == self._last_key and key in _ARROWS
        if not goes_on and _kind(session.compose(), session) != self._seen:
            return False
        self._last_key = key
        return True
