"""Games described as data: objects, variables, keys and rules. docs/arcade.md is the manual."""

from __future__ import annotations

import snail
from snail.arcade import description
from snail.arcade.sprites import FINE, Sprite
from snail.arcade.world import World

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from snail.arcade.bodies import Body, Kind

    Pair = tuple[float, float]

_FRAME_MS = 33
_SLICE = 0.05  # seconds over which a path counts as straight


class Game:
    """A world of at least `width` by `height` units. One side grows, to fill the panel."""

    def __init__(self, width: float, height: float, longest_step: float = 0.2) -> None:
        sizes = {"width": width, "height": height, "longest_step": longest_step}
        description.check_fields("Game()", sizes, " ".join(sizes))
        self._surface = surface = snail.surface()
        self._scale = min(surface.width / width, surface.height / height)
        self.width = surface.width / self._scale
        self.height = surface.height / self._scale
        self.dot = 1 / self._scale
        """The size of a pixel, in units."""
        self._longest = longest_step
        self._ticked = 0
        self.load({})

    def load(self, level: dict[str, Any]) -> None:
        """Replace all that is in the world. A bad description raises, and changes nothing."""
        description.check(level)
        self._world = World(level, self._surface, self._scale, Thing)
        self.variables = self._world.variables
        self._surface.clear()

    def measure(self, sprite: dict[str, Any]) -> Pair:
        """The width and height that a sprite has on this panel."""
        description.check_sprite("measure()", sprite)
        made = Sprite("measure()", sprite, self._surface, self._scale)
        return made.width * self.dot / FINE, made.height * self.dot / FINE

    def play(self) -> None:
        """Start the app's ticks."""
        self._ticked = snail.now()
        snail.every(_FRAME_MS)

    def pause(self) -> None:
        """Stop the app's ticks."""
        snail.every(0)

    def tick(self) -> None:
        """Let the time since the last tick pass, but no more than `longest_step`."""
        before, self._ticked = self._ticked, snail.now()
        self.step(min((self._ticked - before) / 1000, self._longest))

    def step(self, seconds: float) -> None:
        """Let exactly this much time pass."""
        world = self._world
        slices = int(seconds / _SLICE + 0.999)
        for _ in range(slices):
            world.step(seconds / slices)

    def draw(self) -> None:
        """Add the world to the screen. It leaves room for one status line."""
        self._world.show(self._surface)
        snail.board(self._surface)

    def all(self, name: str) -> list[Thing]:
        """The objects of this name, oldest first."""
        return [Thing(body) for body in self._kind(name).bodies]

    def __getitem__(self, name: str) -> Thing:
        bodies = self._kind(name).bodies
        if not bodies:
            raise LookupError("no %r is in the world now. Ask all(%r) first" % (name, name))
        return Thing(bodies[0])

    def spawn(self, name: str, at: Pair, velocity: Pair | None = None) -> Thing:
        """Add one more object of this name."""
        return Thing(
            self._kind(name).add(_pair("at", at), velocity and _pair("velocity", velocity))
        )

    def _kind(self, name: str) -> Kind:
        kind = self._world.kinds.get(name)
        if kind is None:
            raise LookupError("the description has no object %r" % (name,))
        return kind


def _pair(field: str, value: Pair) -> Pair:
    if not description.is_pair(value):
        raise ValueError("%s needs (x, y), not %r" % (field, value))
    return value


class Thing:
    """One object in the world, in units and units per second."""

    def __init__(self, body: Body) -> None:
        self._body = body
        self.name = body.kind.name

    @property
    def at(self) -> Pair:
        body, kind = self._body, self._body.kind
        return (body.x - kind.sprite.left) / kind.unit, (body.y - kind.sprite.top) / kind.unit

    @at.setter
    def at(self, at: Pair) -> None:
        self._body.place(_pair("at", at))

    @property
    def velocity(self) -> Pair:
        return self._body.vx, self._body.vy

    @velocity.setter
    def velocity(self, velocity: Pair) -> None:
        self._body.launch(_pair("velocity", velocity))

    @property
    def speed(self) -> float:
        return self._body.speed(0, 0)

    @property
    def size(self) -> Pair:
        kind = self._body.kind
        return kind.sprite.width / kind.unit, kind.sprite.height / kind.unit

    def remove(self) -> None:
        self._body.remove()
