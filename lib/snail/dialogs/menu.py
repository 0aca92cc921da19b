"""The dialog of `snail.choose`."""

from __future__ import annotations

from micropython import const

from snail.dialogs import Dialog
from snail.ui import need, need_function
from snail.ui.basic import ROW, RULE, SMALL, STATUS, TEXT, Ends, Row
from snail.ui.text import plain, shorten, wrap
from snail.ui.widget import BOX

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from snail.context import Session

_MOST_TITLE_LINES = const(3)


class Menu(Dialog):
    """It fills the screen, unless it is short enough for a box over the app."""

    def __init__(
        self,
        app: Session,
        title: str,
        options: Sequence[str],
        then: Callable[[int | None], object],
        selected: int = 0,
    ) -> None:
        super().__init__(app)
        need("choose", title)
        need_function("choose", then)
        if not need("choose", options, (list, tuple), "its options as a list"):
            raise ValueError("choose() needs at least one option")
        for option in options:
            need("choose", option, str, "each option as a str")
        self.options = options[:]
        self.selected = max(0, min(need("choose", selected, int, "an index"), len(options) - 1))
        self._then = then
        self._top = 0
        layout = self.shell.screen.layout
        style = layout.styles[0]
        width, height = layout.field()
        text, small = style.font("text"), style.font("small")
        row_height = style.row_height(False)
        if not layout.compact:
            self.hint = {"ok": "choose", "back": "cancel"}
            height -= small.height + layout.top

        # A box's border and padding take about three margins on each side.
        inset = 6 * layout.margin
        lines = wrap(plain(title), (layout.width - inset) // text.width, _MOST_TITLE_LINES + 1)
        widest = max(map(len, options)) * text.width
        is_over_app = self.shell.stack[-1] is app
        needed = len(lines) * text.height + len(options) * row_height + 3 * layout.margin
        fits_box = needed <= height and widest <= layout.width - inset
        self._boxed = is_over_app and fits_box and not layout.compact

        self._title = title
        self._has_status = len(title) + 8 <= width // small.width
        if not (self._boxed or self._has_status):
            columns = width // small.width
            lines = wrap(plain(title), columns, _MOST_TITLE_LINES + 1)
            if len(lines) > _MOST_TITLE_LINES:
                lines[-2:] = [shorten(" ".join(lines[-2:]), columns - 2)]
            self._title = "\n".join(lines)
            height -= (len(lines) - 1) * small.height
        self._rows = len(options) if self._boxed else max(1, (height - 3) // row_height)

    def key(self, k: str) -> bool:
        count = len(self.options)
        if k in ("ok", "back"):
            self.finish(self._then, self.selected if k == "ok" else None)
        elif k in ("left", "right"):
            to = self.selected + (self._rows if k == "right" else -self._rows)
            self.selected = max(0, min(count - 1, to))
        else:
            to = self.selected + (1 if k == "down" else -1)
            # A press wraps round, but a held button stops at the end.
            if 0 <= to < count or not self.shell.buttons.repeated:
                self.selected = to % count
        return True

    def value(self, at: int) -> str:
        """What stands at the right end of an option's row."""
        return ""

    def draw(self) -> None:
        count, rows, selected = len(self.options), self._rows, self.selected
        if self._boxed:
            self.add_apps_screen()
            self.add(BOX)
            self.add_centered(TEXT, self._title)
        elif self._has_status:
            place = "%d/%d" % (selected + 1, count) if count > rows else ""
            self.add(STATUS, Ends(self._title, place))
        else:
            self.add(SMALL, self._title)
        self.add(RULE)
        self._top = top = max(0, min(max(self._top, selected - rows + 1), selected, count - rows))
        for at in range(top, min(count, top + rows)):
            has_more = at == top + rows - 1 < count - 1 and not self._has_status
            value = self.value(at) or ("▼" if has_more else "")
            self.add(ROW, Row(self.options[at], value, at == selected, ""))
