"""Moves a level's bodies through time, from one contact to the next."""

from __future__ import annotations

import snail
from snail.arcade.bodies import FAR, Body, Kind
from snail.arcade.description import EDGES, is_pair, targets
from snail.arcade.rules import Rules
from snail.arcade.sprites import FINE, Sprite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from snail import Surface

_MOST_CONTACTS = 32  # in a step; the time then left is dropped, so that nothing passes untested


class _Beyond:
    """In place of a sprite, for all that lies past one edge of the screen."""

    width = height = FAR
    left = top = -FAR // 2


class World:
    def __init__(self, level: dict[str, Any], surface: Surface, scale: float, thing: Any) -> None:
        self.unit = scale * FINE
        self.variables: dict[str, float] = dict(level.get("variables", {}))
        self.kinds: dict[str, Kind] = {}
        self.moving: list[Kind] = []
        self.changed: set[Body] = set()
        """The bodies that were added, placed or removed since the last `show`."""
        self._flames: list[Any] = []

        for name, spec in level.get("objects", {}).items():
            sprite = Sprite("object %r" % name, spec, surface, scale)
            kind = self.kinds[name] = Kind(self, name, sprite, spec)
            for at in [spec["at"]] if is_pair(spec["at"]) else spec["at"]:
                kind.add(at)

        for key in level.get("keys", ()):
            kind = self.kinds[key["object"]]
            show = "show" in key and Sprite("'show' of %r" % kind.name, key["show"], surface, scale)
            moves = "move" in key
            push = key["move" if moves else "accelerate"]
            kind.keys.append((key["key"], push, moves, key.get("burn", {}), show))
            kind.coasts = [0 if moves and push[i] else kind.coasts[i] for i in (0, 1)]
            kind.wake()

        self._rules = Rules(self.variables, thing)
        kinds = dict(self.kinds)
        for rule in level.get("rules", ()):
            for name in targets(rule):
                if name in EDGES and name not in kinds:
                    kinds[name] = self._edge(name, surface)
                self._rules.add(kinds[rule["object"]], kinds[name], rule)

    def _edge(self, name: str, surface: Surface) -> Kind:
        kind = Kind(self, name, _Beyond, {})
        body = kind.add((0, 0))
        self.changed.remove(body)
        if name in ("left", "right"):
            body.x = -FAR if name == "left" else surface.width * FINE
        else:
            body.y = -FAR if name == "top" else surface.height * FINE
        kind.bounds = body.x, body.y, body.x + FAR, body.y + FAR
        return kind

    def step(self, seconds: float) -> None:
        for kind in self.moving:
            for body in kind.bodies:
                if not body.stopped:
                    self._drive(body, seconds)
        rules = self._rules
        for _ in range(_MOST_CONTACTS):
            if rules.touching:
                rules.keep_contacts()
            self._aim(seconds * self.unit)
            first = rules.first_contact()
            share = first[0][0] if first else 1
            for kind in self.moving:
                for body in kind.bodies:
                    body.x += int(body.dx * share)
                    body.y += int(body.dy * share)
            if not first:
                return
            seconds *= 1 - share
            rules.meet(*first)

    def _drive(self, body: Body, seconds: float) -> None:
        """Change a body's velocity by its own acceleration, and by the keys that are held."""
        kind, variables = body.kind, self.variables
        vx = body.vx * kind.coasts[0] + kind.acceleration[0] * seconds
        vy = body.vy * kind.coasts[1] + kind.acceleration[1] * seconds
        flames: tuple[Any, ...] = ()
        for key, push, moves, burn, show in kind.keys:
            if snail.held(key):
                lasts = seconds
                for name in burn:
                    lasts = min(lasts, variables[name] / burn[name])
                if lasts > 0:
                    for name in burn:
                        left = variables[name] - burn[name] * lasts
                        variables[name] = left if left > 0.0001 else 0
                    share = lasts / seconds if moves else lasts
                    vx += push[0] * share
                    vy += push[1] * share
                    if show:
                        flames += (show,)
        body.vx, body.vy, body.flames = vx, vy, flames

    def _aim(self, reach: float) -> None:
        """Set the move of each body, and the bounds of each kind that moves."""
        for kind in self.moving:
            left = top = FAR
            right = bottom = -FAR
            for body in kind.bodies:
                dx = body.dx = round(body.vx * reach)
                dy = body.dy = round(body.vy * reach)
                x, y = body.x, body.y
                left, right = min(left, x, x + dx), max(right, x, x + dx)
                top, bottom = min(top, y, y + dy), max(bottom, y, y + dy)
            kind.bounds = left, top, right + kind.sprite.width, bottom + kind.sprite.height

    def show(self, surface: Surface) -> None:
        while self.changed:
            body = self.changed.pop()
            if body.gone:
                surface.remove(body)
            elif not body.kind.moves:
                surface.put(
                    body, body.kind.sprite.bitmap, body.x + 128 >> 8, body.y + 128 >> 8, True
                )
        flames = []
        for kind in self.moving:
            sprite = kind.sprite
            for body in kind.bodies:
                x, y = body.x + 128 >> 8, body.y + 128 >> 8
                surface.put(body, sprite.bitmap, x, y)
                for flame in body.flames:
                    flames.append((body, flame))
                    dx, dy = flame.left - sprite.left >> 8, flame.top - sprite.top >> 8
                    surface.put(flames[-1], flame.bitmap, x + dx, y + dy)
        for name in self._flames:
            if name not in flames:
                surface.remove(name)
        self._flames = flames
