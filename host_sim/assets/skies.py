"""Draws Weather's pictures, one above the other. They are drawn large and scaled down."""

import math

from PIL import Image, ImageDraw

WIDTH, HEIGHT = 40, 36
_SCALE = 8
_INK, _PAPER = 0, 255
_LINE = 2


class _Sky:
    def __init__(self) -> None:
        self.image = Image.new("L", (WIDTH * _SCALE, HEIGHT * _SCALE), _PAPER)
        self._draw = ImageDraw.Draw(self.image)

    def disc(self, x: float, y: float, radius: float, colour: int = _INK) -> None:
        box = x - radius, y - radius, x + radius, y + radius
        self._draw.ellipse([_SCALE * it - (at > 1) for at, it in enumerate(box)], colour)

    def line(self, *ends: float, radius: float = _LINE / 2, colour: int = _INK) -> None:
        """From (x, y) to (x, y), with round ends."""
        x0, y0, x1, y1 = ends
        for step in range(101):
            self.disc(x0 + (x1 - x0) * step / 100, y0 + (y1 - y0) * step / 100, radius, colour)

    def sun(self, x: float, y: float, radius: float, ray: float) -> None:
        self.disc(x, y, radius)
        self.disc(x, y, radius - _LINE, _PAPER)
        for eighth in range(8):
            dx, dy = math.cos(eighth * math.pi / 4), math.sin(eighth * math.pi / 4)
            near, far = radius + 3.5, radius + 3.5 + ray
            self.line(x + dx * near, y + dy * near, x + dx * far, y + dy * far)

    def cloud(self, foot: float) -> None:
        """An outline, with a margin of paper that parts it from what lies behind."""
        for grown, colour in (2, _PAPER), (0, _INK), (-_LINE, _PAPER):
            self.line(8, foot - 7, 32, foot - 7, radius=7 + grown, colour=colour)
            self.disc(17, foot - 13, 10 + grown, colour)
            self.disc(27, foot - 11, 7 + grown, colour)

    def bolt(self) -> None:
        corners = (19, 15), (26, 15), (22, 23), (28, 23), (16, 36), (19, 27), (14, 27)
        for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
            self.line(*start, *end, radius=2, colour=_PAPER)
        self._draw.polygon([(_SCALE * x, _SCALE * y) for x, y in corners], _INK)


def sheet() -> Image.Image:
    skies = sun, some_cloud, cloud, fog, rain, snow, thunder, moon = [_Sky() for _ in range(8)]
    sun.sun(20, 18, 9, 4)
    some_cloud.sun(26, 13, 7, 1.5)
    some_cloud.cloud(36)
    cloud.cloud(29)
    for sky in fog, rain, snow, thunder:
        sky.cloud(24)
    fog.line(4, 28, 30, 28)
    fog.line(10, 33, 36, 33)
    for x in 11, 18, 25, 32:
        rain.line(x, 28, x - 3, 34)
    for x, y in (8, 29), (14, 34), (20, 29), (26, 34), (32, 29):
        snow.disc(x, y, 2)
    thunder.bolt()
    for grown, colour in (0, _INK), (-_LINE, _PAPER):
        moon.disc(20, 18, 15 + grown, colour)
    moon.disc(28, 12, 13, _INK)
    moon.disc(28, 12, 13 - _LINE, _PAPER)
    outside = _Sky()
    outside.disc(20, 18, 15)
    moon.image.paste(_PAPER, mask=outside.image)
    moon.disc(28, 12, 13 - _LINE, _PAPER)

    whole = Image.new("1", (WIDTH, HEIGHT * len(skies)))
    for number, sky in enumerate(skies):
        small = sky.image.reduce(_SCALE).point(lambda level: _PAPER * (level > 128))
        whole.paste(small, (0, HEIGHT * number))
    return whole
