"""Finds which bodies meet first, and runs a level's rules once for each contact."""

from __future__ import annotations

from snail.arcade import sweep
from snail.arcade.description import EDGES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from snail.arcade.bodies import Body, Kind

_EDGE_HIT = {(1, 0): "left", (-1, 0): "right", (0, 1): "top", (0, -1): "bottom"}
_AROUND = (1, 1), (1, -1), (-1, 1), (-1, -1)
_NEAR = 32  # fine units; a contact lasts until its bodies are further apart


class Rules:
    def __init__(self, variables: dict[str, float], thing: Any) -> None:
        self._variables = variables
        self._thing = thing
        """Wraps a body for the game's own functions."""
        self._pairs: list[tuple[Kind, Kind, Any, list[Any]]] = []
        """Two kinds, the module that tests them, and their rules."""
        self.touching: dict[tuple[Body, Body], tuple[Any, ...]] = {}
        """For each contact that goes on: its test, the way in, and "stick", "bounce" or ""."""

    def add(self, kind: Kind, other: Kind, rule: dict[str, Any]) -> None:
        for pair in self._pairs:
            if pair[0] is kind and pair[1] is other:
                pair[3].append(rule)
                return
        test: Any = sweep
        if other.name not in EDGES and (kind.sprite.pixel or other.sprite.pixel):
            from snail.arcade import pixels

            test = pixels
        self._pairs.append((kind, other, test, [rule]))

    def first_contact(self) -> Any:
        """The arguments of `meet`, or None. Of two at one instant, the earlier rule's is first."""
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
                        known = self.touching.get((a, b))
                        if not known or known[3] and not _touch(test, a, b):
                            first = contact, a, b, test, rules
        return first

    def meet(self, contact: Any, a: Body, b: Body, test: Any, rules: list[Any]) -> None:
        _, x, y, way_x, way_y = contact
        if a.kind.moves:  # each move was rounded by itself, so make the touch exact
            a.x, a.y = b.x + x, b.y + y
        else:
            b.x, b.y = a.x - x, a.y - y
        known = self.touching.pop((a, b), None)
        if known and known[3] == "stick":
            block = "stick"
            _block(a, b, way_x, way_y, block)
        else:
            block = self._run(rules, a, b, way_x, way_y)
        passing = _closing(a, b, way_x, way_y) > 0
        if passing and block == "bounce":  # a `call` has turned it round again
            block = ""
        if block or passing or _touch(test, a, b):
            self.touching[a, b] = test, way_x, way_y, block

    def _run(self, rules: list[Any], a: Body, b: Body, way_x: int, way_y: int) -> str:
        """Run the rules that a new contact passes. Gives "stick" or "bounce" if one was done."""
        speed = a.speed(b.vx, b.vy)
        edge = b.kind.name if b.kind.name in EDGES else _EDGE_HIT[way_x, way_y]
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
            self._variables.update(rule.get("set", ()))
            for name in rule.get("add", ()):
                self._variables[name] += rule["add"][name]
            if "call" in rule:
                rule["call"](self._thing(a), self._thing(b), edge)
        return block

    def keep_contacts(self) -> None:
        """Forget the contacts that have ended, and hold up what rests on something."""
        for (a, b), (test, way_x, way_y, block) in list(self.touching.items()):
            if not _touch(test, a, b, ((way_x, way_y), (0, 0)) if block else _AROUND):
                del self.touching[a, b]
            elif block:
                _block(a, b, way_x, way_y, block)


def _in_reach(a: Body, still: Kind) -> list[Body]:
    """The bodies of a still kind that lie in the box round the path of `a`."""
    x, y, mine, theirs = a.x, a.y, a.kind.sprite, still.sprite
    left, right = x + min(a.dx, 0) - theirs.width, x + max(a.dx, 0) + mine.width
    top, bottom = y + min(a.dy, 0) - theirs.height, y + max(a.dy, 0) + mine.height
    return [b for b in still.bodies if left < b.x < right and top < b.y < bottom]


def _touch(test: Any, a: Body, b: Body, ways: Any = ((0, 0),)) -> bool:
    """Whether two bodies would overlap if `a` went a little in any of these ways."""
    if a.gone or b.gone:
        return False
    for x, y in ways:
        if test.overlaps(
            a.kind.sprite, b.kind.sprite, a.x - b.x + x * _NEAR, a.y - b.y + y * _NEAR
        ):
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
