"""The objects of a world. Each is a body, and the bodies of one name share a kind."""

from __future__ import annotations

from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from snail import Bitmap

    Pair = tuple[float, float]

FINE = 256
"""Positions and sizes are whole 256ths of a pixel, so that touching is exact on any board."""
FAR = 1 << 28
"""In fine units: beyond any screen, yet still a small integer on a board."""

Binding = namedtuple("Binding", "key action push burn show grounded")
"""What a key does to a kind. `action` is "accelerate", "move" or "impulse"."""


class Box:
    """A rectangle in fine units. `left` and `top` lead from an object's `at` to its corner."""

    pixel = False
    """Whether it collides by its pixels, and not as a rectangle."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.left, self.top = -width // 2, -height // 2


class Sprite(Box):
    solid: Bitmap | None = None
    """What a pixel test takes to be solid, if not the whole rectangle."""
    columns: Any = ()
    smears: dict[int, list[int]]
    """These two are for the pixel test, which most sprites never meet."""
    _mirrored: Sequence[Bitmap] = ()

    def __init__(self, frames: list[Bitmap]) -> None:
        super().__init__(frames[0].width * FINE, frames[0].height * FINE)
        self.frames = frames

    def bitmap(self, frame: int, mirrored: bool) -> Bitmap:
        if mirrored and not self._mirrored:
            self._mirrored = [bitmap.mirrored() for bitmap in self.frames]
        return (self._mirrored if mirrored else self.frames)[frame % len(self.frames)]


class Crowd:
    """What the world must know of all its bodies, so that it need not look at each every frame."""

    def __init__(self, unit: float) -> None:
        self.unit = unit
        """The fine units in a world unit."""
        self.moving: list[Kind] = []
        self.changed: set[Body] = set()
        """The bodies that were added, placed, restyled or removed since they were last shown."""


class Kind:
    sprite: Sprite
    """The edges and the map, which are never drawn as bodies, have none."""
    # A still kind never sets these, which keeps it small.
    is_map = moves = False
    turns = False
    """Whether a body is mirrored while it moves left."""
    coasts_x = coasts_y = True
    """False on an axis whose velocity `move` keys set, so that it is lost at each step."""
    velocity: Pair = (0, 0)
    acceleration: Pair = (0, 0)
    fps: float = 0
    bindings: tuple[Binding, ...] = ()

    def __init__(self, crowd: Crowd, name: str, box: Box) -> None:
        self.crowd = crowd
        self.name = name
        self.box = box
        self.bodies: list[Body] = []
        self.active = self.bodies
        """The bodies that take part in a step. With a camera, only those near the view do."""
        self.left = self.top = FAR
        self.right = self.bottom = -FAR
        """These four bound all the bodies, and their paths if they move."""

    def wake(self) -> None:
        """From now on this kind is stepped and drawn at each frame."""
        if not self.moves:
            self.moves = True
            self.crowd.moving.append(self)

    def add(self, at: Pair, velocity: Pair | None = None) -> Body:
        body = Body(self, at, velocity or self.velocity)
        self.bodies.append(body)
        if self.active is not self.bodies:
            self.active.append(body)
        return body


class Body:
    """(x, y) is its top left corner and (dx, dy) its next move, both in fine units."""

    # A still body never sets these, which keeps a wall of bricks small.
    vx: float = 0
    vy: float = 0
    dx = dy = 0
    stopped = gone = mirrored = False
    frame: int | None = None
    """The frame that the game has chosen. With none, the kind's `fps` chooses."""
    flames: tuple[Sprite, ...] = ()
    """The sprites that its keys show now."""

    def __init__(self, kind: Kind, at: Pair, velocity: Pair) -> None:
        self.kind = kind
        self.start = at, velocity
        self.place(at)
        if any(velocity):
            self.launch(velocity)

    def place(self, at: Pair) -> None:
        kind, box, unit = self.kind, self.kind.box, self.kind.crowd.unit
        self.x: int = round(at[0] * unit) + box.left
        self.y: int = round(at[1] * unit) + box.top
        kind.left, kind.right = min(kind.left, self.x), max(kind.right, self.x + box.width)
        kind.top, kind.bottom = min(kind.top, self.y), max(kind.bottom, self.y + box.height)
        kind.crowd.changed.add(self)

    def launch(self, velocity: Pair) -> None:
        self.vx, self.vy = velocity
        self.kind.wake()

    def speed(self, vx: float, vy: float) -> float:
        """Its speed as seen from something that has this velocity."""
        vx, vy = self.vx - vx, self.vy - vy
        speed: float = (vx * vx + vy * vy) ** 0.5
        return speed

    def stop(self) -> None:
        self.vx = self.vy = 0
        self.stopped = True
        self.flames = ()

    def reset(self) -> None:
        at, velocity = self.start
        self.place(at)
        self.vx, self.vy = velocity
        self.stopped = False

    def remove(self) -> None:
        if not self.gone:
            self.gone = True
            self.kind.bodies.remove(self)
            if self in self.kind.active:
                self.kind.active.remove(self)
            self.kind.crowd.changed.add(self)
