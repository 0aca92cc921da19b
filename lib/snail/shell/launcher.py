"""The list of apps."""

from __future__ import annotations

import snail
from snail.context import Session
from snail.saves.layout import SETTINGS
from snail.shell.drive import stem
from snail.ui.basic import ICONS, ROW, Row
from snail.ui.text import TELLING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.context import ShellParts
    from snail.shell.catalog import Entry
    from snail.shell.gauge import Gauge


class Launcher(Session):
    gauge: Gauge | None = None
    """It shows the battery, on a board that can measure one."""

    def __init__(self, shell: ShellParts) -> None:
        super().__init__(shell, "")
        from snail.shell import catalog  # not kept in RAM

        entries = catalog.scan() + [("Settings", "gear", SETTINGS)]
        self._packed = "\n".join(["\n".join(entry) for entry in entries])
        """The entries in a quarter of the RAM. Only this is kept while an app is open."""
        self._entries: list[Entry] = []
        del catalog, entries
        shell.memory.make_room()  # or the entries, made among garbage, would cut up the free heap
        self.wanted = ""
        """An app for the shell to open next."""
        self.selected = max(0, self.find(shell.preferences.last_app))
        self._top = 0

    @property
    def entries(self) -> list[Entry]:
        if not self._entries:
            fields = iter(self._packed.split("\n"))
            self._entries = list(zip(fields, fields, fields))
        return self._entries

    def release(self) -> None:
        self._entries = []

    def find(self, name: str) -> int:
        """The place of an app, by its file's name or its own; -1 if there is none."""
        name = name.lower()
        for names in [name, name + ".py"], None:
            for at, (shown, _, file) in enumerate(self.entries):
                if file.lower() in names if names else shown.replace(TELLING, "").lower() == name:
                    return at
        return -1

    def key(self, k: str) -> bool:
        count = len(self.entries)
        if k == "ok":
            self.wanted = self.entries[self.selected][2]
        elif k in ("up", "down"):
            to = self.selected + (1 if k == "down" else -1)
            # A press wraps round; a held button stops at the end.
            if 0 <= to < count or not self.shell.buttons.repeated:
                self.selected = to % count
        elif k != "back":
            page = self._rows() if k == "right" else -self._rows()
            self.selected = max(0, min(count - 1, self.selected + page))
        return True

    def _rows(self) -> int:
        layout = self.shell.screen.layout
        return (layout.field()[1] - 3) // layout.styles[0].row_height(True)

    def draw(self) -> None:
        # Only the rows in view are drawn, so a move costs the same however many apps there are.
        entries = self.entries
        count, rows, selected = len(entries), self._rows(), self.selected
        self._top = top = max(0, min(max(self._top, selected - rows + 1), selected, count - rows))
        place = "%d/%d" % (selected + 1, count)
        if self.gauge:
            self.gauge.add_to(self, "Snailbox", place)
        else:
            snail.status("Snailbox", place)
        snail.rule()
        for at in range(top, min(count, top + rows)):
            name, icon, file = entries[at]
            if icon not in ICONS:
                icon = stem(file) + "/" + icon
            self.add(ROW, Row(name, "", at == selected, icon))
        if count == 1:
            snail.small("No apps. Copy one into apps/ on the drive.")
