"""The sizes of a picture that the panels need. The firmware shows the largest that fits."""

from collections.abc import Iterable

from host_sim.devices.catalog import handheld
from snail.ui.layout import Layout

Size = tuple[int, int]

_ICON_SIDES = (11, 22, 33)  # those of the launcher's own icons
ALIKE = 0.88  # a size that is this share of a larger one, or more, stands in for it


def rooms(panel: str) -> list[Size]:
    """The room for a picture on each kind of screen, the largest first."""
    glass = handheld(panel).controller(lambda: 0)
    layout = Layout(*glass.size, glass.lit, False)
    line = 6 + 2 * layout.margin  # a hint or a status line with its air, in large text too
    width, height = layout.width - 2 * layout.margin, layout.height - 2 * layout.top - line
    alone = width, height
    if layout.wide:
        with_text, crowded = (width // 2, height - line), (width // 3, height // 2)
        return [alone, with_text, crowded]
    with_text, crowded = (width, height * 5 // 9), (width // 3, height // 3)
    with_a_caption = width, height * 4 // 5
    return [alone, with_a_caption, with_text, crowded]


def for_screens(photo: Size, panels: Iterable[str]) -> list[Size]:
    """Sizes of the photo's own shape, the smallest first."""
    scales = sorted({_scale(photo, room) for panel in panels for room in rooms(panel)})
    kept: list[float] = []
    for scale in scales:
        # Nothing stands in for the largest: it is what fills the largest panel.
        if not kept or kept[-1] < scale * ALIKE or scale == scales[-1]:
            kept.append(scale)
    return _distinct(_scaled(photo, scale) for scale in kept)


def for_icons(photo: Size) -> list[Size]:
    return _distinct(_scaled(photo, side / max(photo)) for side in _ICON_SIDES)


def multiples_for_screens(art: Size, panels: Iterable[str]) -> list[Size]:
    """The whole multiples of pixel art that fit the rooms best."""
    return _multiples(art, [room for panel in panels for room in rooms(panel)])


def multiples_for_icons(art: Size) -> list[Size]:
    return _multiples(art, [(side, side) for side in _ICON_SIDES])


def too_small_for(art: Size, panels: Iterable[str]) -> list[str]:
    """The panels that have no room for pixel art even at its own size."""
    return [panel for panel in panels if not _multiples(art, rooms(panel))]


def _multiples(art: Size, spaces: Iterable[Size]) -> list[Size]:
    factors = {int(_scale(art, room)) for room in spaces} - {0}
    return _distinct(_scaled(art, factor) for factor in factors)


def _scale(picture: Size, room: Size) -> float:
    return min(room[0] / picture[0], room[1] / picture[1])


def _scaled(picture: Size, scale: float) -> Size:
    return max(1, round(picture[0] * scale)), max(1, round(picture[1] * scale))


def _distinct(sizes: Iterable[Size]) -> list[Size]:
    """In order, and one for each longer side, since that names the file."""
    return list({max(size): size for size in sorted(sizes)}.values())
