"""Makes the bitmaps of `Surface.image`, from rows of text or from a picture's files."""

from __future__ import annotations

from micropython import const

from snail.ui import need
from snail.ui.bitmap import Bitmap, check_rows, from_columns, from_rows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Art = str | Sequence[str]
    """A picture's name, or its rows of text."""

_MOST_ENLARGED = const(8)


def masked(name: Art, width: float, height: float, mask: Art | bool, scale: int) -> Bitmap:
    need("image", name, (str, tuple, list), "a name or rows")
    for side in width, height:
        need("image", side, (int, float), "a width and a height in pixels")
    made = _fitted(name, width, height, need("image", scale, int, "a whole scale"))
    if made is None:
        raise ValueError("no size of %r fits %d by %d pixels" % (name, width, height))
    if isinstance(mask, bool):
        made.mask = silhouette(made) if mask else None
    else:
        made.mask = masked(mask, made.width, made.height, False, 0)
        if (made.mask.width, made.mask.height) != (made.width, made.height):
            raise ValueError("the mask of %r needs the same size as the picture" % (name,))
    return made


def _fitted(name: Art, width: float, height: float, scale: int) -> Bitmap | None:
    """The largest size of a picture that fits. Rows of text are not cached: a game has many."""
    if isinstance(name, str) and name.strip("#. \n"):
        from snail.ui.image import find

        return find(name).fitted(width, height, min(scale, _MOST_ENLARGED))
    rows = check_rows(name.split() if isinstance(name, str) else name)
    scale = int(min(scale or 99, _MOST_ENLARGED, width / len(rows[0]), height / len(rows)))
    return from_rows(rows, scale) if scale > 0 else None


def silhouette(bitmap: Bitmap) -> Bitmap:
    """A copy in which each column is filled from its first pixel of ink to its last."""
    columns = []
    for column in bitmap.columns:
        lowest, above_highest = column & -column, 1
        while above_highest <= column:
            above_highest <<= 1
        columns.append(above_highest - lowest if column else 0)
    return from_columns(columns, bitmap.height)
