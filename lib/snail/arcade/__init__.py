"""Games described as data: objects, variables, keys and rules. docs/arcade.md is the manual."""

from __future__ import annotations

from micropython import const

import snail
from snail import context
from snail.arcade.bodies import FINE
from snail.arcade.description import fail, is_number, pair
from snail.arcade.thing import Thing as Thing
from snail.arcade.view import View
from snail.arcade.world import World

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from snail import Bitmap, TileMap
    from snail.arcade.bodies import Kind, Pair

_FRAME_MS = const(33)
_SLICE = 0.05  # seconds over which a path counts as straight


class Game:
    """A view of at least `width` by `height` units. One side grows, to fill the panel.

    With `pixel_art`, a unit is a whole number of pixels, and a dot of a picture is one unit.
    """

    def __init__(
        self, width: float, height: float, longest_step: float = 0.2, pixel_art: bool = False
    ) -> None:
        for name, size in ("width", width), ("height", height), ("longest_step", longest_step):
            if not (is_number(size) and size > 0):
                fail("Game()", name, "needs a number above 0, not " + repr(size)[:40])
        self._surface = surface = snail.surface()
        self._scale = min(surface.width / width, surface.height / height)
        if pixel_art:
            self._scale = max(1, int(self._scale))
        self._pixel_art = pixel_art
        self.width = surface.width / self._scale
        self.height = surface.height / self._scale
        self.dot = 1 / self._scale
        """The size of a pixel, in units."""
        self._longest = longest_step
        self._ticked = 0
        self.load({})

    def load(self, level: dict[str, Any]) -> None:
        """Replace all that is in the world. A bad description raises, and changes nothing."""
        memory, surface = context.app.shell.memory, self._surface
        world, looks = World(surface, self._scale), {}
        if level != {}:  # so that an empty level frees a full one without needing RAM
            _check(level)
            memory.unload_brief()  # the code that checks makes way for the code that builds
            looks = self._build(world, level)
            memory.make_room()
        surface.clear()
        if world.terrain:
            world.terrain.map = surface.tiles(level["map"]["rows"], looks)
        self._world, self.variables = world, world.variables
        self._view = View(world, surface, world.kinds.get(level.get("camera", "")))

    def _build(self, world: World, level: dict[str, Any]) -> dict[str, Bitmap]:
        from snail.arcade.building import build
        from snail.arcade.sprites import Artist

        return build(world, level, Artist(self._surface, self._scale, self._pixel_art))

    @property
    def time(self) -> float:
        """The seconds that have passed in the world since `load`. They stop with the game."""
        return self._world.time

    @property
    def camera(self) -> Pair:
        """The place that is shown at the view's top left corner."""
        x, y = self._surface.camera
        return x * self.dot, y * self.dot

    @camera.setter
    def camera(self, at: Pair) -> None:
        x, y = pair("camera", at)
        self._view.look_at(round(x * self._scale), round(y * self._scale))

    @property
    def map(self) -> TileMap:
        """The level's map, in which `map[column, row]` is a letter to read or to change."""
        if not self._world.terrain:
            raise LookupError("the description has no 'map'")
        return self._world.terrain.map

    def is_grounded(self, thing: Thing) -> bool:
        """Whether an object rests on top of something that it sticks to."""
        return self._world.rules.is_grounded(thing._body)

    def measure(self, sprite: dict[str, Any]) -> Pair:
        """The width and height that a sprite has on this panel."""
        from snail.arcade import checking
        from snail.arcade.sprites import Artist

        checking.check_sprite("measure()", sprite)
        made = Artist(self._surface, self._scale, self._pixel_art).sprite("measure()", sprite)
        return made.width * self.dot / FINE, made.height * self.dot / FINE

    def play(self) -> None:
        """Start the app's ticks."""
        self._ticked = context.app.played()
        context.app.taps.clear()
        snail.every(_FRAME_MS)

    def pause(self) -> None:
        """Stop the app's ticks."""
        snail.every(0)

    def tick(self) -> None:
        """Let the time since the last tick pass, but no more than `longest_step`."""
        before, self._ticked = self._ticked, context.app.played()
        self.step(min((self._ticked - before) / 1000, self._longest))

    def step(self, seconds: float) -> None:
        """Let exactly this much time pass."""
        world = self._world
        taps = context.app.taps
        while taps:
            world.taps[taps.pop()] = world.time
        slices = int(seconds / _SLICE + 0.999)
        for _ in range(slices):
            world.step(seconds / slices)
        self._view.follow()

    def draw(self) -> None:
        """Add the world to the screen. It leaves room for one status line."""
        self._view.show()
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
        return Thing(self._kind(name).add(pair("at", at), velocity and pair("velocity", velocity)))

    def _kind(self, name: str) -> Kind:
        kind = self._world.kinds.get(name)
        if kind is None:
            raise LookupError("the description has no object %r" % (name,))
        return kind


def _check(level: dict[str, Any]) -> None:
    from snail.arcade import checking

    checking.check(level)
