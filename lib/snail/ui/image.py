"""The widget of `snail.image`. It finds an app's pictures, and chooses the size that fits."""

from __future__ import annotations

import os
import sys
from collections import namedtuple

from micropython import const

from snail.ui.mark import Mark, Painter
from snail.ui.widget import Block, Item, Widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from snail.ui.bitmap import Bitmap
    from snail.ui.canvas import Canvas
    from snail.ui.style import Style

_SHARED_FOLDER = "/apps/art"
_MOST_KEPT = const(16)
_MOST_PIXELS = const(300 * 400)  # a larger picture is not read into RAM just to be cropped

Size = namedtuple("Size", "height width file scale")
"""One size of a picture. It is either a file's path, or the picture's rows of text at a scale."""
Version = namedtuple("Version", "size white")
"""What a picture's mark shows. With `white`, the ink is the file's white pixels, not its black."""

_found: dict[str | tuple[str, ...], Picture] = {}


class Picture(Painter):
    """One picture in several sizes."""

    def __init__(self, sizes: list[Size], rows: Sequence[str] = ()) -> None:
        self._sizes = sorted(sizes, reverse=True)
        self._rows = rows
        self._last: dict[Version, list[int]] = {}

    def largest(self, width: float, height: float, scale: int = 99) -> Size | None:
        for size in self._sizes:
            if size.width <= width and size.height <= height and size.scale <= scale:
                return size
        return None

    def smallest(self) -> Size:
        return self._sizes[-1]

    def strips(self, version: Version) -> list[int]:
        """A picture is a file or rows of text, and loads the code for its own kind alone."""
        if version not in self._last:
            self._last.clear()
            size = version.size
            if size.file:
                from snail.ui import pbm

                self._last[version] = pbm.read(size.file, version.white)
            else:
                from snail.ui.bitmap import from_rows

                self._last[version] = from_rows(self._rows, size.scale).strips
        return self._last[version]

    def fitted(self, width: float, height: float, scale: int) -> Bitmap | None:
        """A bitmap of the largest size that fits. An only size is enlarged, up to `scale` times."""
        from snail.ui.bitmap import Bitmap, from_columns

        size = self.largest(width, height)
        if size is None:
            return None
        bitmap = Bitmap(self.strips(Version(size, False)), size.width, size.height)
        scale = int(min(scale, width / size.width, height / size.height))
        if scale < 2 or len(self._sizes) > 1:
            return bitmap
        dot, columns = (1 << scale) - 1, []
        for column in bitmap.columns:
            dots = [dot << y * scale for y in range(size.height) if column >> y & 1]
            columns += [sum(dots)] * scale
        return from_columns(columns, size.height * scale)

    def paint(self, canvas: Canvas, mark: Mark, x: int, y: int) -> None:
        """A mark that is smaller than the picture shows its middle."""
        size = mark.content.size
        canvas = canvas.within(x, y, x + mark.width, y + mark.height)
        x, y = x - ((size.width - mark.width) >> 1), y - ((size.height - mark.height) >> 1)
        canvas.draw(self.strips(mark.content), x, y, size.width, size.height)


def find(name: str | Sequence[str]) -> Picture:
    """`name.pbm` and every `name-SIZE.pbm`; or rows of text, as a list or in one string."""
    key = name if isinstance(name, str) else tuple(name)
    if key not in _found:
        if isinstance(key, str) and key.strip("#. \n"):
            _keep(key, Picture(_files(key, sys.path)))  # it holds the open app's folder
        else:
            from snail.ui.bitmap import check_rows

            rows = check_rows(key.split() if isinstance(key, str) else key)
            sizes = [Size(len(rows) * n, len(rows[0]) * n, "", n) for n in range(1, 9)]
            _keep(key, Picture(sizes, rows))
    return _found[key]


def _keep(key: str | tuple[str, ...], picture: Picture) -> None:
    if len(_found) >= _MOST_KEPT:
        _found.clear()
    _found[key] = picture


def _files(name: str, folders: list[str]) -> list[Size]:
    """The sizes in the first folder that has any: one of these under /apps/, or the shared one."""
    wanted = name.lower()
    wanted = wanted[:-4] if wanted.endswith(".pbm") else wanted
    if wanted[-4:] in (".png", ".jpg", ".gif", ".bmp"):
        raise OSError("the board reads only PBM pictures. Convert %s with snail image" % name)
    for folder in folders + [_SHARED_FOLDER]:
        sizes = folder.startswith("/apps/") and _files_in(folder, wanted)
        if sizes:
            return sizes
    raise OSError("no picture %s.pbm in apps/art or the app's folder. Copy it there" % wanted)


def _files_in(folder: str, wanted: str) -> list[Size]:
    try:
        files = os.listdir(folder)
    except OSError:
        files = []
    sizes = []
    for file in files:
        stem, _, extension = file.lower().rpartition(".")
        base, _, number = stem.rpartition("-")
        if extension == "pbm" and (stem == wanted or base == wanted and number.isdigit()):
            from snail.ui import pbm

            width, height = pbm.measure(folder + "/" + file)
            sizes.append(Size(height, width, folder + "/" + file, 1))
    return sizes


def icon(path: str, side: int, y: int) -> Mark | None:
    """The icon "APP/NAME", centred in a square. If it cannot be shown, the console says why."""
    app, _, name = path.partition("/")
    try:
        if name.strip("#. ") and path not in _found:
            _keep(path, Picture(_files(name, ["/apps/" + app])))
        picture = _found.get(path) or find(name)
        size = picture.largest(side, side)
        if size:
            version = Version(size, False)
            picture.strips(version)
            x, y = (side - size.width) >> 1, y + ((side - size.height) >> 1)
            return Mark(x, y, size.width, size.height, picture, version)
        print("The icon", name, "needs a size of at most", side, "pixels each way")
    except (OSError, ValueError) as error:
        print("The icon", name, "cannot be shown:", error)
    return None


class _Image(Widget):
    flexible = has_column = bleeds = full_width = True

    def lay_out(self, item: Item, style: Style, width: int, room: int) -> Block | None:
        size = item.content.largest(width, room, 2 * style.pad)
        if size is None:
            return None
        x = (width - size.width) >> 1 if item.centered else 0
        mark = Mark(x, 0, size.width, size.height, item.content, Version(size, style.lit))
        return Block(size.height, [mark])

    def crop(self, item: Item, style: Style, width: int, room: int) -> Block:
        size = item.content.smallest()
        width, height = min(width, size.width), min(room, size.height)
        if size.width * size.height > _MOST_PIXELS:
            return Block(0, [])
        return Block(height, [Mark(0, 0, width, height, item.content, Version(size, style.lit))])


IMAGE = _Image("image")
