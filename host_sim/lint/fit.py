"""Lays screens out without painting them, and reads from one what had to be left out."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from host_sim.lint.dialogs import holds_long_answer
from host_sim.lint.scenario import Look
from snail.ui.text import ELLIPSIS, plain

_DIALOG_CALLS = {"keyboard": "ask", "menu": "choose", "options": "game"}


class Misfit(NamedTuple):
    item: int | None
    """The item to blame, by its place in the display list; None for the hint."""
    problem: str


def blind_copy(screen: Any, look: Look) -> Any:
    """A new screen of the firmware's that places marks and paints none."""
    copy = type(screen)(look.width, look.height, look.lit)
    copy.reset(look.large)
    copy.draw = copy.arrange
    return copy


def _marks(screen: Any) -> list[Any]:
    return [*screen.marks, *screen.box.marks] if screen.box else list(screen.marks)


def _has_ellipsis(mark: Any) -> bool:
    return isinstance(mark.content, str) and mark.content.endswith(ELLIPSIS)


def _is_shortened_hint(mark: Any) -> bool:
    return bool(getattr(mark.painter, "shortened", False))


def fits(screen: Any) -> bool:
    """Whether all is plainly in view. If not, `explain` says whether the app is to blame."""
    is_shortened = any(_has_ellipsis(it) or _is_shortened_hint(it) for it in _marks(screen))
    return not (screen.layout.cut or is_shortened)


def _cut_lines(screen: Any, items: list[Any]) -> Iterator[tuple[int, str, str]]:
    """For each line that lost its end: its item, its whole text, and what is shown."""
    for mark in filter(_has_ellipsis, _marks(screen)):
        shown = mark.content.removesuffix(ELLIPSIS)
        for at, item in enumerate(items):
            for text in texts(item) if item.widget.name in ("row", "status", "big") else ():
                line = plain(text).replace("\n", " ")
                if line.startswith(shown) and len(line) > len(mark.content):
                    yield at, text, shown


def explain(
    screen: Any,
    look: Look,
    items: list[Any],
    hint: Any,
    is_data: Callable[[str], bool],
    dialog: str,
) -> Misfit | None:
    """Why a screen does not fit, unless that is a user's doing, or the firmware's.

    `is_data` says whether a text comes from a file. `dialog` is the kind of dialog, if it is one.
    """
    cut_lines = list(_cut_lines(screen, items))
    for at, text, shown in cut_lines:
        if not (holds_long_answer(text) or is_data(text)):
            call = _DIALOG_CALLS.get(dialog, items[at].widget.name)
            return Misfit(at, f"{call}() cuts {text!r} short, to {shown + '...'!r}. Shorten it")
    is_hint_shortened = not dialog and any(map(_is_shortened_hint, _marks(screen)))
    if is_hint_shortened and not holds_long_answer(str(hint)):
        return Misfit(None, f"The hint {hint!r} loses letters. Shorten its labels")

    if not screen.layout.cut or dialog not in ("", "game"):
        return None
    if any(items[at].widget.name == "big" for at, _, _ in cut_lines):
        return None  # that alone counts as a cut screen
    if any(holds_long_answer(text) for item in items for text in texts(item)):
        return None  # the same screen is also judged with short answers
    shorter = blind_copy(screen, look)
    for at in range(len(items)):
        shorter.draw(items[: at + 1], hint)
        if shorter.layout.cut:
            break
    if dialog:
        return Misfit(at, "The game's card is too full. Shorten its texts, or shrink its art")
    call = items[at].widget.name
    return Misfit(at, f"There is no room left for this {call}(). Draw less, or see snail.compact")


def texts(item: Any) -> list[str]:
    parts = item.content if isinstance(item.content, tuple) else (item.content,)
    return [part for part in parts if isinstance(part, str)]
