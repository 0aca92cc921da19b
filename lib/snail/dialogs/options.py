"""The menu behind a game's title and pause: its options, and the way to a new game."""

from __future__ import annotations

from snail.dialogs.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from snail.context import Session


class Options(Menu):
    def __init__(
        self,
        app: Session,
        names: Iterable[str],
        chosen: Callable[[str], str],
        change: Callable[[str, int], None],
        restart: Callable[[], None] | None,
        label: str,
    ) -> None:
        """`restart` is None unless a game is under way. `label` is the name of its entry."""
        # A board's dicts have no order, so the names are sorted to be the same everywhere.
        options = sorted(names)
        self._restart_at = len(options)
        title = "Menu" if not options else "For the next game" if restart else "Options"
        super().__init__(app, title, options + ([label] if restart else []), lambda _: None)
        self._chosen = chosen
        self._change = change
        self._restart = restart

    def value(self, at: int) -> str:
        return "" if at == self._restart_at else self._chosen(self.options[at])

    def key(self, k: str) -> bool:
        name = self.options[self.selected]
        if k in ("up", "down", "back"):
            super().key(k)
        elif self.selected != self._restart_at:
            self._change(name, -1 if k == "left" else 1)
        elif k == "ok" and self._restart:
            self.shell.close()
            self._restart()
        return True

    def draw(self) -> None:
        super().draw()
        if self.hint:
            starts = self.selected == self._restart_at
            self.hint = {"ok": "start" if starts else "change", "back": "done"}
