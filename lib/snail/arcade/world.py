"""Moves a level's bodies through time, from one contact to the next, and runs its rules."""

from __future__ import annotations

import snail
from snail.arcade import sweep
from snail.arcade.bodies import FAR, Body, Kind
from snail.arcade.description import is_pair, targets
from snail.arcade.sprites import FINE, Sprite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from snail import Surface

_EDGE_HIT = {(1, 0): "left", (-1, 0): "right", (0, 1): "top", (0, -1): "bottom"}
_NEAR = 32  # fine units; a contact lasts until its bodies are further apart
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
        self._thing = thing
        self._flames: list[Any] = []
        self._touching: dict[tuple[Body, Body], tuple[Any, ...]] = {}
        """For each contact that goes on: its test, the way in, and "stick", "bounce" or ""."""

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

        self._pairs: list[tuple[Kind, Kind, Any, list[Any]]] = []
        """Two kinds, the module that tests them, and their rules."""
        rules: dict[tuple[str, str], list[Any]] = {}
        for rule in level.get("rules", ()):
            for name in targets(rule):
                names = rule["object"], name
                if names not in rules:
                    rules[names] = []
                    kind, other = self.kinds[names[0]], self.kinds.get(name)
                    test: Any = sweep
                    if other and (kind.sprite.pixel or other.sprite.pixel):
                        from snail.arcade import pixels

                        test = pixels
                    self._pairs.append(
                        (kind, other or self._edge(name, surface), test, rules[names])
                    )
                rules[names].append(rule)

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
        if self._touching:
            self._keep_contacts()
        for _ in range(_MOST_CONTACTS):
            self._aim(seconds * self.unit)
            first = self._first_contact()
            share = first[0][0] if first else 1
            for kind in self.moving:
                for body in kind.bodies:
                    body.x += int(body.dx * share)
                    body.y += int(body.dy * share)
            if not first:
                return
            seconds *= 1 - share
            self._meet(*first)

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

    def _first_contact(self) -> Any:
        """The arguments of `_meet`, or None. Of two at one instant, the earlier rule's is first."""
        first = None
        for kind, other, test, rules in self._pairs:
            left, top, right, bottom = kind.bounds
            x, y, x2, y2 = other.bounds
            if y >= bottom or y2 <= top or x >= right or x2 <= left:
                continue
            mine, theirs = kind.sprite, other.sprite
            for a in kind.bodies:
                x, y, dx, dy = a.x, a.y, a.dx, a.dy
                near = other.bodies
                if other is kind:
                    near = near[near.index(a) + 1 :]
                elif len(near) > 1 and not other.moves:
                    near = _in_reach(a, other)
                for b in near:
                    contact = test.sweep(mine, theirs, x - b.x, y - b.y, dx - b.dx, dy - b.dy)
                    if contact and (not first or contact[0] < first[0][0]):
                        known = self._touching.get((a, b))
                        if not known or known[3] and not _touch(test, a, b, 0, 0):
                            first = contact, a, b, test, rules
        return first

    def _meet(self, contact: Any, a: Body, b: Body, test: Any, rules: list[Any]) -> None:
        _, x, y, way_x, way_y = contact
        if a.kind.moves:  # each move was rounded by itself, so make the touch exact
            a.x, a.y = b.x + x, b.y + y
        else:
            b.x, b.y = a.x - x, a.y - y
        known = self._touching.pop((a, b), None)
        if known and known[3] == "stick":
            block = "stick"
            _block(a, b, way_x, way_y, block)
        else:
            block = self._run(rules, a, b, way_x, way_y)
        if block == "bounce" and _closing(a, b, way_x, way_y) > 0:
            block = ""  # a `call` has sent it on its way again
        if _touch(test, a, b, way_x, way_y):
            self._touching[a, b] = test, way_x, way_y, block

    def _run(self, rules: list[Any], a: Body, b: Body, way_x: int, way_y: int) -> str:
        """Run the rules that a new contact passes. Gives "stick" or "bounce" if one was done."""
        speed = a.speed(b.vx, b.vy)
        edge = b.kind.name if b.kind.sprite is _Beyond else _EDGE_HIT[way_x, way_y]
        block = ""
        for rule in rules:
            if speed < rule.get("faster", 0) or "slower" in rule and speed >= rule["slower"]:
                continue
            if rule.get("edge", edge) != edge:
                continue
            if rule.get("do") in ("stick", "bounce"):
                block = rule["do"]
                _block(a, b, way_x, way_y, block)
            elif "do" in rule:
                getattr(a, rule["do"])()
            if "other" in rule:
                getattr(b, rule["other"])()
            self.variables.update(rule.get("set", ()))
            for name in rule.get("add", ()):
                self.variables[name] += rule["add"][name]
            if "call" in rule:
                rule["call"](self._thing(a), self._thing(b), edge)
        return block

    def _keep_contacts(self) -> None:
        """Forget the contacts that have ended, and hold up what rests on something."""
        for (a, b), (test, way_x, way_y, block) in list(self._touching.items()):
            if not _touch(test, a, b, way_x, way_y):
                del self._touching[a, b]
            elif block:
                _block(a, b, way_x, way_y, block)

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


def _in_reach(a: Body, still: Kind) -> list[Body]:
    """The bodies of a still kind that lie in the box round the path of `a`."""
    x, y, mine, theirs = a.x, a.y, a.kind.sprite, still.sprite
    left, right = x + min(a.dx, 0) - theirs.width, x + max(a.dx, 0) + mine.width
    top, bottom = y + min(a.dy, 0) - theirs.height, y + max(a.dy, 0) + mine.height
    return [b for b in still.bodies if left < b.x < right and top < b.y < bottom]


def _touch(test: Any, a: Body, b: Body, way_x: int, way_y: int) -> bool:
    """Whether two bodies overlap, or would if `a` went a little further in."""
    mine, theirs, x, y = a.kind.sprite, b.kind.sprite, a.x - b.x, a.y - b.y
    return not (a.gone or b.gone) and bool(
        test.overlaps(mine, theirs, x + way_x * _NEAR, y + way_y * _NEAR)
        or test.overlaps(mine, theirs, x, y)
    )


def _closing(a: Body, b: Body, way_x: int, way_y: int) -> float:
    return (a.vx - b.vx) * way_x + (a.vy - b.vy) * way_y


def _block(a: Body, b: Body, way_x: int, way_y: int, how: str) -> None:
    """Take away the motion of `a` into `b`, or turn it back."""
    if _closing(a, b, way_x, way_y) > 0:
        if way_x:
            a.launch((b.vx if how == "stick" else 2 * b.vx - a.vx, a.vy))
        else:
            a.launch((a.vx, b.vy if how == "stick" else 2 * b.vy - a.vy))
