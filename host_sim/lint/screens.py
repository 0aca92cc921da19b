"""What the linter knows of the firmware's display lists. Elsewhere their items are opaque."""

from collections.abc import Callable
from types import ModuleType
from typing import Any

from host_sim.lint import fit
from host_sim.lint.scenario import Look
from snail.ui.characters import BOX


def kinds(items: list[Any]) -> tuple[str, ...]:
    """For each item, the name of the call that made it."""
    return tuple([item.widget.name for item in items])


def watch_glyphs(module: ModuleType, on_missing: Callable[[str], None]) -> None:
    """If this module turns text into glyphs, have it report each letter that the fonts lack."""
    if module.__name__ != "snail.ui.characters":
        return
    plain = module.plain

    def watched(text: str) -> Any:
        shown = plain(text)
        if BOX in shown:
            on_missing(next(letter for letter in text if BOX in plain(letter)))
        return shown

    vars(module)["plain"] = watched


class Layouts:
    """Lays out an app's frames without painting them, and skips those that it has seen before."""

    def __init__(self, look: Look, judge: Callable[[Any, list[Any]], None]) -> None:
        """`judge` is given the screen and its items after each new layout."""
        self._look = look
        self._judge = judge
        self._seen: set[object] = set()
        self.is_paging = False
        """Whether the last frame showed a pager, which learns its size from being laid out."""

    def start(self, screen: Any) -> None:
        """Begin again, for an app that is opening on the firmware's `screen`."""
        self._screen = fit.blind_copy(screen, self._look)
        self._shown: object = None
        self._last_hint: Any = ""
        self._hint_is_placed = True

    def draw(self, items: list[Any], hint: Any) -> bool:
        """Return whether the picture may have changed."""
        drawn = kinds(items)
        boards, boxed = "board" in drawn, "box" in drawn
        self.is_paging = boards and any(hasattr(item.widget, "turn") for item in items)
        before, self._shown = self._shown, (*items, str(hint))
        # What lies under a box keeps the room of the hint before it, so that hint counts too.
        if not boxed and hint != self._last_hint:
            self._last_hint, self._hint_is_placed = hint, False
        case = self._shown, boxed and str(self._last_hint)
        # A board's size follows the hint's room, and the app can read it.
        if case not in self._seen or boards and not self._hint_is_placed:
            self._seen.add(case)
            if boxed and not self._hint_is_placed:
                self._screen.draw([], self._last_hint)
            self._hint_is_placed = True
            self._screen.draw(items, hint)
            self._judge(self._screen, items)
        return boards or self._shown != before
