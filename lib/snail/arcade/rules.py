"""Finds which bodies meet first, and runs a level's rules once for each contact."""

from __future__ import annotations

from collections import namedtuple

from micropython import const

from snail.arcade.description import EDGES
from snail.arcade.thing import Thing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from snail.arcade.bodies import Body, Kind
    from snail.arcade.sweep import BoxTest

Pairing = namedtuple("Pairing", "kind other test rules")
"""Two kinds that rules name together, and how they are tested for contact."""
Meeting = namedtuple("Meeting", "contact a b pairing")
_Touch = namedtuple("_Touch", "test way_x way_y block")
"""A contact that goes on. `block` is "stick", "bounce", or "" if the bodies pass through."""

_EDGE_HIT = {(1, 0): "left", (-1, 0): "right", (0, 1): "top", (0, -1): "bottom"}
_AROUND = (1, 1), (1, -1), (-1, 1), (-1, -1)
_NEAR = const(32)  # fine units; a contact lasts until its bodies are further apart


class Rules:
    def __init__(self, variables: dict[str, float]) -> None:
        self._variables = variables
        self.pairings: list[Pairing] = []
        self.touching: dict[tuple[Body, Body], _Touch] = {}

    def first_meeting(self) -> Meeting | None:
        """The next new contact. Of two at one instant, that of the earlier rule is first."""
        first = None
        for pairing in self.pairings:
            kind, other, test, _ = pairing
            if other.top >= kind.bottom or other.bottom <= kind.top:
                continue
            if other.left >= kind.right or other.right <= kind.left:
                continue
            for a in kind.active:
                for b in _in_reach(a, other):
                    x, y = a.x - b.x, a.y - b.y
                    contact = test.sweep(kind.box, other.box, x, y, a.dx - b.dx, a.dy - b.dy)
                    if contact and (not first or contact.share < first.contact.share):
                        # The map has two bodies, so that one can rest on a floor and at a wall.
                        met = other.bodies[abs(contact.way_x)] if other.is_map else b
                        known = self.touching.get((a, met))
                        if not known or known.block and not _touch(test, a, met):
                            first = Meeting(contact, a, met, pairing)
        return first

    def meet(self, meeting: Meeting) -> None:
        contact, a, b, pairing = meeting
        way_x, way_y = contact.way_x, contact.way_y
        if a.kind.moves:  # each move was rounded by itself, so make the touch exact
            a.x, a.y = b.x + contact.x, b.y + contact.y
        else:
            b.x, b.y = a.x - contact.x, a.y - contact.y
        known = self.touching.pop((a, b), None)
        if known and known.block == "stick":
            block = "stick"
            _block(a, b, way_x, way_y, block)
        else:
            block = self._run(pairing.rules, a, b, way_x, way_y)
        passing = _closing(a, b, way_x, way_y) > 0
        if passing and block == "bounce":  # a `call` has turned it round again
            block = ""
        if block or passing or _touch(pairing.test, a, b):
            self.touching[a, b] = _Touch(pairing.test, way_x, way_y, block)

    def _run(self, rules: list[dict[str, Any]], a: Body, b: Body, way_x: int, way_y: int) -> str:
        """Run the rules that a new contact passes. Gives "stick" or "bounce" if one was done."""
        speed = a.speed(b.vx, b.vy)
        edge = b.kind.name if b.kind.name in EDGES else _EDGE_HIT[way_x, way_y]
        block = ""
        for rule in rules:
            if speed < rule.get("faster", 0) or "slower" in rule and speed >= rule["slower"]:
                continue
            edges = rule.get("edge", edge)
            if edge != edges if isinstance(edges, str) else edge not in edges:
                continue
            if rule.get("do") in ("stick", "bounce"):
                block = rule["do"]
                _block(a, b, way_x, way_y, block)
            elif "do" in rule:
                getattr(a, rule["do"])()
            if "other" in rule:
                getattr(b, rule["other"])()
            self._variables.update(rule.get("set", ()))
            for name in rule.get("add", ()):
                self._variables[name] += rule["add"][name]
            if "call" in rule:
                rule["call"](Thing(a), Thing(b), edge)
        return block

    def keep_contacts(self) -> None:
        """Forget the contacts that have ended, and hold up what rests on something."""
        for (a, b), (test, way_x, way_y, block) in list(self.touching.items()):
            if not _touch(test, a, b, ((way_x, way_y), (0, 0)) if block else _AROUND):
                del self.touching[a, b]
            elif block:
                _block(a, b, way_x, way_y, block)

    def is_grounded(self, body: Body) -> bool:
        """Whether a body rests on top of something that it sticks to."""
        for (a, b), touch in self.touching.items():
            if a is body and touch.way_y > 0 and touch.block == "stick":  # noqa: SIM102
                if _touch(touch.test, a, b, ((0, 1),)):
                    return True
        return False


def _in_reach(a: Body, other: Kind) -> list[Body]:
    """The bodies of a kind that `a` might meet on its path."""
    near = other.active
    if other is a.kind:
        return near[near.index(a) + 1 :]
    if len(near) < 2 or other.moves:
        return near
    if other.is_map:
        return near[:1]
    x, y, mine, theirs = a.x, a.y, a.kind.box, other.box
    left, right = x + min(a.dx, 0) - theirs.width, x + max(a.dx, 0) + mine.width
    top, bottom = y + min(a.dy, 0) - theirs.height, y + max(a.dy, 0) + mine.height
    return [b for b in near if left < b.x < right and top < b.y < bottom]


def _touch(test: BoxTest, a: Body, b: Body, ways: tuple[tuple[int, int], ...] = ((0, 0),)) -> bool:
    """Whether two bodies would overlap if `a` went a little in any of these ways."""
    if a.gone or b.gone:
        return False
    for x, y in ways:
        if test.overlaps(a.kind.box, b.kind.box, a.x - b.x + x * _NEAR, a.y - b.y + y * _NEAR):
            return True
    return False


def _closing(a: Body, b: Body, way_x: int, way_y: int) -> float:
    return (a.vx - b.vx) * way_x + (a.vy - b.vy) * way_y


def _block(a: Body, b: Body, way_x: int, way_y: int, how: str) -> None:
    """Take away the motion of `a` into `b`, or turn it back."""
    if _closing(a, b, way_x, way_y) > 0:
        if way_x:
            a.launch((b.vx if how == "stick" else 2 * b.vx - a.vx, a.vy))
        else:
            a.launch((a.vx, b.vy if how == "stick" else 2 * b.vy - a.vy))
