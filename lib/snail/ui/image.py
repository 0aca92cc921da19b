"""Finds an app's pictures, and chooses the size that fits."""

from __future__ import annotations

import os

from snail.ui import part

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from snail.ui import Block, Item, Mark
    from snail.ui.blocks import Style
    from snail.ui.layout import Layout

_FOLDER = "/apps/art"

_found: dict[Any, Picture] = {}


class Picture:
    """One picture in several sizes, each (height, width, a file's name or a scale for `rows`)."""

    def __init__(self, sizes: list[tuple[int, int, Any]], rows: Sequence[str] = ()) -> None:
        self._sizes = sorted(sizes, reverse=True)
        self._rows = rows
        self._last: tuple[Any, list[int]] = (None, [])

    def mark(self, width: int, height: int, white: bool, scale: int = 99) -> Mark | None:
        """The largest size that fits. A file's white pixels are the ink if `white`."""
        for h, w, version in self._sizes:
            if w <= width and h <= height and not (self._rows and version > scale):
                return 0, 0, w, h, self, (version, white)
        return None

    def strips(self, what: tuple[Any, bool], width: int, height: int) -> list[int]:
        if what != self._last[0]:
            version, white = what
            if self._rows:
                self._last = what, part("bitmap").from_rows(self._rows, version).strips()
            else:
                self._last = what, _with_file(version, part("pbm").read, white)
        return self._last[1]


def _with_file(name: str, action: Any, *arguments: Any) -> Any:
    try:
        with open(_FOLDER + "/" + name, "rb") as file:
            return action(file, *arguments)
    except ValueError as error:
        raise ValueError("art/%s %s" % (name, error))


def find(name: str | Sequence[str]) -> Picture:
    """`name.pbm` and every `name-SIZE.pbm`, or rows of text: a list, or lines of one string."""
    key = name if isinstance(name, str) else tuple(name)
    if key not in _found:
        if len(_found) > 15:
            _found.clear()
        if isinstance(key, str) and key.strip("#. \n"):
            _found[key] = Picture(_sizes(key))
        else:
            rows = part("bitmap").check_rows(key.split() if isinstance(key, str) else key)
            _found[key] = Picture([(len(rows) * n, len(rows[0]) * n, n) for n in range(1, 9)], rows)
    return _found[key]


def _sizes(name: str) -> list[tuple[int, int, Any]]:
    wanted = name.lower()
    wanted = wanted[:-4] if wanted.endswith(".pbm") else wanted
    try:
        files = os.listdir(_FOLDER)
    except OSError:
        files = []
    sizes = []
    for file in files:
        stem, _, extension = file.lower().rpartition(".")
        base, _, size = stem.rpartition("-")
        if extension == "pbm" and (stem == wanted or base == wanted and size.isdigit()):
            width, height, _ = _with_file(file, part("pbm").header)
            sizes.append((height, width, file))
    if not sizes:
        raise OSError("no picture %s.pbm in apps/art. Copy it there" % wanted)
    return sizes


def fit(layout: Layout, style: Style, item: Item, width: int, room: int) -> Block | None:
    mark = item[2].mark(width, room, layout.lit, 2 * style.pad)
    if mark is None:
        return None
    return mark[3], [((width - mark[2]) >> 1 if item[1] else 0,) + mark[1:]]
