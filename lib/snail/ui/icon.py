"""An app's own icon in the launcher."""

from __future__ import annotations

from snail.ui.image import find

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.ui import Mark
    from snail.ui.sheet import Sheet


def mark(name: str, icons: Sheet, y: int) -> Mark:
    """An app's own icon in the place of one from `icons`; the snail if it cannot be shown."""
    try:
        picture = find(name)
        fitted = picture.mark(icons.width, icons.height, False)
        if fitted:
            _, _, w, h, _, what = fitted
            picture.strips(what, w, h)
            return (icons.width - w) >> 1, y + ((icons.height - h) >> 1), w, h, picture, what
        print("The icon", name, "needs a size of at most", icons.width, "pixels each way")
    except (OSError, ValueError) as error:
        print("The icon", name, "cannot be shown:", error)
    return icons.mark(0, y, b" ")
