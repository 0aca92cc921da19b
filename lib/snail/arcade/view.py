"""Keeps a surface showing a world, and moves its camera."""

from __future__ import annotations

from snail.arcade.bodies import FINE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail import Surface
    from snail.arcade.bodies import Body, Kind, Sprite
    from snail.arcade.world import World


def _pixel(fine: int) -> int:
    return (fine + FINE // 2) >> 8


class View:
    def __init__(self, world: World, surface: Surface, followed: Kind | None) -> None:
        self._world = world
        self._surface = surface
        self.followed = followed
        self._flames: list[tuple[Body, Sprite]] = []
        self._chosen_at: tuple[int, int] | None = None
        """Where the camera stood when the active bodies were last chosen."""
        if world.terrain:
            self.look_at(0, 0)
        self.show()
        self.follow()

    def follow(self) -> None:
        """Move the camera as little as keeps the followed body near the middle of the view."""
        if not self.followed or not self.followed.bodies:
            return
        surface, body, box = self._surface, self.followed.bodies[0], self.followed.box
        x, y = surface.camera
        middle_x, middle_y = _pixel(body.x) + (box.width >> 9), _pixel(body.y) + (box.height >> 9)
        x = min(max(x, middle_x - surface.width // 2), middle_x - surface.width // 3)
        if self._world.terrain:
            y = min(max(y, middle_y - 3 * surface.height // 4), middle_y - surface.height // 4)
        self.look_at(x, y)
        self._choose_active()

    def look_at(self, x: int, y: int) -> None:
        """The camera stays within a map. A smaller map stands in the middle of the view's foot."""
        world, surface = self._world, self._surface
        if world.terrain:
            spare_x, spare_y = (
                (world.width >> 8) - surface.width,
                (world.height >> 8) - surface.height,
            )
            x = max(0, min(x, spare_x)) if spare_x > 0 else spare_x // 2
            y = min(max(0, y), spare_y)
        surface.camera = x, y

    def _choose_active(self) -> None:
        """Bodies far outside the view wait, so that a long level costs no more than a short one."""
        surface, world = self._surface, self._world
        x, y = surface.camera
        reach = min(surface.width, surface.height) // 2
        before = self._chosen_at
        if before and max(abs(x - before[0]), abs(y - before[1])) < reach // 2:
            return
        self._chosen_at = x, y
        for kind in world.kinds.values():
            if kind is self.followed:
                continue
            left, right = (x - reach) * FINE - kind.box.width, (x + surface.width + reach) * FINE
            top, bottom = (y - reach) * FINE - kind.box.height, (y + surface.height + reach) * FINE
            active = [b for b in kind.bodies if left < b.x < right and top < b.y < bottom]
            for body in kind.active if kind.moves else ():
                if body not in active:
                    surface.remove(body)
            kind.active = active

    def show(self) -> None:
        surface, crowd = self._surface, self._world.crowd
        while crowd.changed:
            body = crowd.changed.pop()
            kind = body.kind
            if body.gone:
                surface.remove(body)
                continue
            if self._chosen_at and body not in kind.active:  # the game has placed it
                kind.active.append(body)
            if not kind.moves:
                bitmap = kind.sprite.bitmap(body.frame or 0, body.mirrored)
                surface.put(body, bitmap, _pixel(body.x), _pixel(body.y), True)
        flames = []
        for kind in crowd.moving:
            sprite, frame = kind.sprite, int(self._world.time * kind.fps)
            for body in kind.active:
                if kind.turns and body.vx:
                    body.mirrored = body.vx < 0
                x, y = _pixel(body.x), _pixel(body.y)
                shown = frame if body.frame is None else body.frame
                if body.frame is None and not kind.coasts_x and not body.vx:
                    shown = 0  # one that keys move stands still in its first frame
                surface.put(body, sprite.bitmap(shown, body.mirrored), x, y)
                for flame in body.flames:
                    flames.append((body, flame))
                    dx, dy = flame.left - sprite.left >> 8, flame.top - sprite.top >> 8
                    surface.put(flames[-1], flame.frames[0], x + dx, y + dy)
        for name in self._flames:
            if name not in flames:
                surface.remove(name)
        self._flames = flames
