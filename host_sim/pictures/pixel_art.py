"""Finds the squares of pixel art or a QR code, so that it can be scaled by whole numbers."""

import cmath
import math
from typing import NamedTuple

from PIL import Image, ImageChops, ImageOps

_LARGEST_UNSCALED = 128  # a larger picture is pixel art only if it is made of squares
_MOST_SQUARES = 400  # along one side; no panel could show more
_MOST_GREYS = 32  # pixel art has a small palette, and a photograph has not

# Fewer edges than these, across or down, could fall on a grid by chance.
_FEWEST_EXACT_EDGES = 4
_FEWEST_ROUGH_EDGES = 12

Edges = dict[int, float]
"""The columns that differ from the one before, each with the share of its pixels that do."""


class Grid(NamedTuple):
    side: float
    """The side of a square, in pixels."""
    left: float
    top: float
    """The corner of any one square."""


def recognise(grey: Image.Image) -> Image.Image | None:
    """The art at one pixel for each of its squares, or None if `grey` is not pixel art."""
    has_palette = grey.getcolors(_MOST_GREYS) is not None
    # A code that was saved as a JPEG, or scaled smoothly, has grey fringes.
    two_tone = grey.point([0] * 128 + [255] * 128)
    for picture in [grey, two_tone] if has_palette else [two_tone]:
        across, down = _edges(picture), _edges(picture.transpose(Image.Transpose.TRANSPOSE))
        grid = _exact_grid(across, down) if picture is grey else None
        grid = grid or _rough_grid(across, down)
        if grid and max(grey.size) / grid.side <= _MOST_SQUARES:
            return _sampled(grey if has_palette else two_tone, grid)
    return grey if has_palette and max(grey.size) <= _LARGEST_UNSCALED else None


def one_bit(art: Image.Image, size: tuple[int, int], dither: bool) -> Image.Image:
    """`art` at a size that is a whole multiple of its own."""
    large = ImageOps.autocontrast(art).resize(size, Image.Resampling.NEAREST)
    return large.convert("1", dither=Image.Dither.FLOYDSTEINBERG if dither else Image.Dither.NONE)


def _edges(grey: Image.Image) -> Edges:
    width, height = grey.size
    edges = {}
    for x in range(1, width):
        before, column = grey.crop((x - 1, 0, x, height)), grey.crop((x, 0, x + 1, height))
        if changed := height - ImageChops.difference(before, column).histogram()[0]:
            edges[x] = changed / height
    return edges


def _exact_grid(across: Edges, down: Edges) -> Grid | None:
    """The grid of art that was enlarged by a whole number."""
    if min(len(across), len(down)) < _FEWEST_EXACT_EDGES:
        return None
    left, top = min(across), min(down)
    side = math.gcd(*(x - left for x in across), *(y - top for y in down))
    return Grid(side, left, top) if side > 1 else None


def _rough_grid(across: Edges, down: Edges) -> Grid | None:
    """The coarsest grid that nearly all edges lie close to, as after scaling by any number."""
    columns, rows = _strong(across), _strong(down)
    if min(len(columns), len(rows)) < _FEWEST_ROUGH_EDGES:
        return None
    span = max(columns[-1] - columns[0], rows[-1] - rows[0])
    for squares in range(_FEWEST_ROUGH_EDGES - 1, min(_MOST_SQUARES, int(span / 2.5)) + 1):
        side = span / squares
        left = _grid_line(across, side)
        if left is not None and (top := _grid_line(down, side)) is not None:
            return Grid(side, left, top)
    return None


def _strong(edges: Edges) -> list[int]:
    """The edges that are more than a fringe or a rounded corner."""
    least = max(edges.values(), default=0) / 5
    return [x for x, weight in edges.items() if weight >= least]


def _grid_line(edges: Edges, side: float) -> float | None:
    """Where a line lies of the grid that fits the edges best; None if even that fits badly."""
    # Wound round a circle once for each square, the edges of a grid all point the same way.
    direction = sum(cmath.rect(weight, math.tau * x / side) for x, weight in edges.items())
    line = cmath.phase(direction) / math.tau * side
    slack = max(0.1 * side, min(1.0, 0.3 * side))
    near = sum(it for x, it in edges.items() if abs(math.remainder(x - line, side)) <= slack)
    return line if near >= 0.97 * sum(edges.values()) else None


def _sampled(grey: Image.Image, grid: Grid) -> Image.Image:
    """The pixel in the middle of each square."""

    def middles(line: float, length: int) -> list[int]:
        first = (line + grid.side / 2) % grid.side
        return [int(first + n * grid.side) for n in range(math.ceil((length - first) / grid.side))]

    columns, rows = middles(grid.left, grey.width), middles(grid.top, grey.height)
    pixels = grey.tobytes()
    samples = bytes(pixels[y * grey.width + x] for y in rows for x in columns)
    return Image.frombytes("L", (len(columns), len(rows)), samples)
