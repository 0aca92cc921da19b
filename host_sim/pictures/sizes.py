"""The sizes of a picture that the panels need. The firmware shows the largest that fits."""

from collections.abc import Iterable, Iterator

from host_sim.devices.catalog import handheld
from snail.ui.layout import Layout

Size = tuple[int, int]

_ICON_SIDES = (11, 22, 33)  # those of the launcher's own icons
_ALIKE = 0.88  # a size this near a larger one stands in for it


def _rooms(panel: str) -> Iterator[Size]:
    """The room for a picture: alone above a hint, sharing with text, and on a crowded screen."""
    glass = handheld(panel).controller(lambda: 0)
    layout = Layout(*glass.size, glass.lit, False)
    line = 6 + 2 * layout.margin  # a hint or a status line with its air, in large text too
    width, height = layout.width - 2 * layout.margin, layout.height - 2 * layout.top - line
    yield width, height
    yield (width // 2, height - line) if layout.wide else (width, height * 5 // 9)
    yield width // 3, height // 2 if layout.wide else height // 3


def for_screens(photo: Size, panels: Iterable[str]) -> list[Size]:
    """Sizes of the photo's own shape, the smallest first."""
    scales = {min(w / photo[0], h / photo[1]) for panel in panels for w, h in _rooms(panel)}
    kept: list[float] = []
    for scale in sorted(scales):
        if not kept or kept[-1] < scale * _ALIKE:
            kept.append(scale)
    return [_scaled(photo, scale) for scale in kept]


def for_icons(photo: Size) -> list[Size]:
    return [_scaled(photo, side / max(photo)) for side in _ICON_SIDES]


def _scaled(photo: Size, scale: float) -> Size:
    return max(1, round(photo[0] * scale)), max(1, round(photo[1] * scale))
