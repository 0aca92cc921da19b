"""The menu behind a game's title and pause: its options, and the way to a new game."""

from __future__ import annotations

from snail.dialogs.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from snail.context import Session

_NEW_GAME = "New game"


class Options(Menu):
    def __init__(
        self,
        app: Session,
        names: Iterable[str],
        chosen: Callable[[str], str],
        change: Callable[[str, int], None],
        restart: Callable[[], None] | None,
    ) -> None:
        """`restart` is None unless a game is under way."""
        # A board's dicts have no order, so the names are sorted to be the same everywhere.
        options = sorted(names) + ([_NEW_GAME] if restart else [])
        super().__init__(
            app, "For the next game" if restart else "Options", options, lambda _: None
        )
        self._chosen = chosen
        self._change = change
        self._restart = restart

    def value(self, at: int) -> str:
        return "" if self.options[at] is _NEW_GAME else self._chosen(self.options[at])

    def key(self, k: str) -> bool:
        name = self.options[self.selected]
        if k in ("up", "down", "back"):
            super().key(k)
        elif name is not _NEW_GAME:
            self._change(name, -1 if k == "left" else 1)
        elif k == "ok" and self._restart:
            self.shell.close()
            self._restart()
        return True

    def draw(self) -> None:
        super().draw()
        if self.hint:
            starts = self.options[self.selected] is _NEW_GAME
            self.hint = {"ok": "start" if starts else "change", "back": "done"}
