"""The objects of a world. Each is a body, and the bodies of one name share a kind."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from snail.arcade.world import World

    Pair = tuple[float, float]

FAR = 1 << 28
"""In fine units: beyond any screen, yet still a small integer on a board."""


class Kind:
    def __init__(self, world: World, name: str, sprite: Any, spec: dict[str, Any]) -> None:
        self.world = world
        self.name = name
        self.sprite = sprite
        self.unit = world.unit
        self.velocity: Pair = spec.get("velocity", (0, 0))
        self.acceleration: Pair = spec.get("acceleration", (0, 0))
        self.keys: list[tuple[Any, ...]] = []
        self.coasts = [1, 1]
        """For x and y: 0 if `move` keys set the velocity, which is then lost at each step."""
        self.bodies: list[Body] = []
        self.bounds = FAR, FAR, -FAR, -FAR
        """A box round all the bodies, and round their paths if they move."""
        self.moves = False
        if any(self.acceleration):
            self.wake()

    def wake(self) -> None:
        """From now on this kind is stepped and drawn at each frame."""
        if not self.moves:
            self.moves = True
            self.world.moving.append(self)

    def add(self, at: Pair, velocity: Pair | None = None) -> Body:
        body = Body(self, at, velocity or self.velocity)
        self.bodies.append(body)
        return body


class Body:
    """(x, y) is its top left corner and (dx, dy) its next move, both in fine units."""

    # A still body never sets these, which keeps a wall of bricks small.
    vx: float = 0
    vy: float = 0
    dx = dy = 0
    stopped = gone = False
    flames: tuple[Any, ...] = ()
    """The sprites that its keys show now."""

    def __init__(self, kind: Kind, at: Pair, velocity: Pair) -> None:
        self.kind = kind
        self.start = at, velocity
        self.place(at)
        if any(velocity):
            self.launch(velocity)

    def place(self, at: Pair) -> None:
        kind, sprite = self.kind, self.kind.sprite
        self.x: int = round(at[0] * kind.unit) + sprite.left
        self.y: int = round(at[1] * kind.unit) + sprite.top
        left, top, right, bottom = kind.bounds
        right, bottom = max(right, self.x + sprite.width), max(bottom, self.y + sprite.height)
        kind.bounds = min(left, self.x), min(top, self.y), right, bottom
        kind.world.changed.add(self)

    def launch(self, velocity: Pair) -> None:
        self.vx, self.vy = velocity
        self.kind.wake()

    def speed(self, vx: float, vy: float) -> float:
        """As seen from something that has this velocity."""
        vx, vy = self.vx - vx, self.vy - vy
        speed: float = (vx * vx + vy * vy) ** 0.5
        return speed

    def stop(self) -> None:
        self.vx = self.vy = 0
        self.stopped = True
        self.flames = ()

    def reset(self) -> None:
        self.place(self.start[0])
        self.vx, self.vy = self.start[1]
        self.stopped = False

    def remove(self) -> None:
        if not self.gone:
            self.gone = True
            self.kind.bodies.remove(self)
            self.kind.world.changed.add(self)
