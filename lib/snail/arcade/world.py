"""Moves a level's bodies through time, from one contact to the next."""

from __future__ import annotations

from micropython import const

import snail
from snail.arcade.bodies import FAR, FINE, Binding, Body, Crowd, Kind
from snail.arcade.rules import Rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail import Surface
    from snail.arcade.terrain import Terrain

_MOST_CONTACTS = const(32)
"""In a step. The time that is then left is dropped, so that nothing passes untested."""
_TAP_WAITS = 0.12  # seconds for which a jump that came just too early is kept


class World:
    def __init__(self, surface: Surface, scale: float) -> None:
        """It starts empty, and `building.py` fills it. `scale` is the pixels in a unit."""
        self.crowd = Crowd(scale * FINE)
        self.variables: dict[str, float] = {}
        self.time = 0.0
        self.taps: dict[str, float] = {}
        """For each key that was pressed and has not acted yet, the time of the press."""
        self.width, self.height = surface.width * FINE, surface.height * FINE
        self.terrain: Terrain | None = None
        self.kinds: dict[str, Kind] = {}
        self.rules = Rules(self.variables)

    def step(self, seconds: float) -> None:
        moving, rules = self.crowd.moving, self.rules
        for kind in moving:
            if kind.bindings or any(kind.acceleration):
                self._drive(kind, seconds)
        self.time += seconds
        for _ in range(_MOST_CONTACTS):
            if rules.touching:
                rules.keep_contacts()
            self._aim(seconds * self.crowd.unit)
            first = rules.first_meeting()
            share = first.contact.share if first else 1
            for kind in moving:
                for body in kind.active:
                    body.x += int(body.dx * share)
                    body.y += int(body.dy * share)
            if not first:
                return
            seconds *= 1 - share
            rules.meet(first)

    def _drive(self, kind: Kind, seconds: float) -> None:
        """Change the bodies' velocities by their own acceleration, and by the keys."""
        ax, ay = kind.acceleration
        for body in kind.active:
            if body.stopped:
                continue
            body.vx = (body.vx if kind.coasts_x else 0) + ax * seconds
            body.vy = (body.vy if kind.coasts_y else 0) + ay * seconds
            body.flames = ()
            for binding in kind.bindings:
                if binding.action == "impulse":
                    self._kick(body, binding)
                elif snail.held(binding.key):
                    self._push(body, binding, seconds)

    def _push(self, body: Body, binding: Binding, seconds: float) -> None:
        variables, burn = self.variables, binding.burn
        lasts = seconds
        for name in burn:
            lasts = min(lasts, variables[name] / burn[name])
        if lasts <= 0 or binding.grounded and not self.rules.is_grounded(body):
            return
        for name in burn:
            left = variables[name] - burn[name] * lasts
            variables[name] = left if left > 0.0001 else 0
        share = lasts / seconds if binding.action == "move" else lasts
        body.vx += binding.push[0] * share
        body.vy += binding.push[1] * share
        if binding.show:
            body.flames += (binding.show,)

    def _kick(self, body: Body, binding: Binding) -> None:
        """A tap sets the velocity, on each axis for which the impulse is not 0."""
        waits = _TAP_WAITS if binding.grounded else 0
        if self.taps.get(binding.key, -1) < self.time - waits:
            return
        if binding.grounded and not self.rules.is_grounded(body):
            return
        x, y = binding.push
        body.vx, body.vy = x or body.vx, y or body.vy

    def _aim(self, reach: float) -> None:
        """Set the move of each body, and the bounds of each kind that moves."""
        for kind in self.crowd.moving:
            left = top = FAR
            right = bottom = -FAR
            for body in kind.active:
                dx = body.dx = round(body.vx * reach)
                dy = body.dy = round(body.vy * reach)
                x, y = body.x, body.y
                # Calls to min() and max() would take a tenth of the whole step.
                low, high = (x + dx, x) if dx < 0 else (x, x + dx)
                left, right = low if low < left else left, high if high > right else right
                low, high = (y + dy, y) if dy < 0 else (y, y + dy)
                top, bottom = low if low < top else top, high if high > bottom else bottom
            kind.left, kind.right = left, right + kind.box.width
            kind.top, kind.bottom = top, bottom + kind.box.height
