"""Finds the squares of pixel art or a QR code, so that it can be scaled by whole numbers."""

import itertools
import math

from PIL import Image, ImageChops, ImageOps

_LARGEST_UNSCALED = 128  # a larger picture is pixel art only if it is made of squares
_MOST_SQUARES = 400  # along one side; no panel could show more
_FEWEST_EDGES = 4  # each way; fewer could fall on a grid by chance
_MOST_GREYS = 32  # pixel art has a small palette, and a photograph has not
_MOSTLY = 0.8


def recognise(grey: Image.Image) -> Image.Image | None:
    """The art at one pixel for each of its squares, or None if `grey` is not pixel art."""
    has_palette = grey.getcolors(_MOST_GREYS) is not None
    if has_palette and (art := _squares(grey)):
        return art
    # A code that was saved as a JPEG, or scaled smoothly, has grey fringes.
    counts = grey.histogram()
    is_two_tone = sum(counts[:64] + counts[-64:]) > _MOSTLY * grey.width * grey.height
    if is_two_tone and (art := _squares(grey.point([0] * 128 + [255] * 128))):
        return art
    return grey if has_palette and max(grey.size) <= _LARGEST_UNSCALED else None


def one_bit(art: Image.Image, size: tuple[int, int], dither: bool) -> Image.Image:
    """`art` at a size that is a whole multiple of its own."""
    large = ImageOps.autocontrast(art).resize(size, Image.Resampling.NEAREST)
    return large.convert("1", dither=Image.Dither.FLOYDSTEINBERG if dither else Image.Dither.NONE)


def _squares(grey: Image.Image) -> Image.Image | None:
    across = _edges(grey)
    down = _edges(grey.transpose(Image.Transpose.TRANSPOSE))
    if min(len(across), len(down)) < _FEWEST_EDGES:
        return None
    side = _side_of_a_square(across, down)
    if side is None or max(grey.size) / side > _MOST_SQUARES:
        return None
    columns, rows = _centres(across[0], side, grey.width), _centres(down[0], side, grey.height)
    pixels = grey.tobytes()
    samples = bytes(pixels[y * grey.width + x] for y in rows for x in columns)
    return Image.frombytes("L", (len(columns), len(rows)), samples)


def _edges(grey: Image.Image) -> list[float]:
    """Where one column differs from the one before. Neighbouring columns count as one edge."""
    width, height = grey.size
    left, right = grey.crop((0, 0, width - 1, height)), grey.crop((1, 0, width, height))
    changed, _ = ImageChops.difference(left, right).getprojection()
    runs: list[list[int]] = []
    for x in (x + 1 for x, differs in enumerate(changed) if differs):
        if runs and runs[-1][-1] == x - 1:
            runs[-1].append(x)
        else:
            runs.append([x])
    edges = [sum(run) / len(run) for run in runs]
    # A fringe is a pixel or two between large squares. Anything more is detail of the picture.
    widest = max(map(len, runs), default=1)
    is_fringe = widest <= 3 and all(b - a >= 3 * widest for a, b in itertools.pairwise(edges))
    return edges if widest == 1 or is_fringe else []


def _side_of_a_square(across: list[float], down: list[float]) -> float | None:
    """The largest side, in pixels, of a grid on which all the edges lie."""
    narrowest = min(b - a for edges in (across, down) for a, b in itertools.pairwise(edges))
    # Even the narrowest stripe may be several squares wide.
    for squares in 1, 2, 3:
        side = _fitted_side(max(across, down, key=len), narrowest / squares)
        # Scaling by a number that is not whole moves each edge by up to a pixel.
        slack = min(1.0, side / 3) if squares == 1 and side > 2 else 0.01
        offsets = ((edge - edges[0]) / side for edges in (across, down) for edge in edges)
        if side >= 2 and all(abs(it - round(it)) * side <= slack for it in offsets):
            return side
    return None


def _fitted_side(edges: list[float], guess: float) -> float:
    """Improve a guess by counting the squares between the first edge and the last."""
    gaps = [b - a for a, b in itertools.pairwise(edges)]
    single = [gap for gap in gaps if gap < 1.5 * guess or gap <= guess + 1 and guess >= 3]
    side = sum(single) / len(single) if single else guess
    return (edges[-1] - edges[0]) / sum(max(1, round(gap / side)) for gap in gaps)


def _centres(edge: float, side: float, length: int) -> list[int]:
    """The middle of each square along one side of the picture."""
    first = (edge + side / 2) % side
    return [int(first + n * side) for n in range(math.ceil((length - first) / side))]
