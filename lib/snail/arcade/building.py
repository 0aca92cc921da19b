"""Builds a world from a description that has been checked. It is unloaded before play starts."""

from __future__ import annotations

from snail.arcade.bodies import FAR, FINE, Binding, Box, Kind
from snail.arcade.description import ACTIONS, EDGES, MAP, fail, is_pair, targets
from snail.arcade.rules import Pairing
from snail.arcade.sprites import Artist
from snail.arcade.sweep import BOXES, BoxTest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from snail import Bitmap, Surface
    from snail.arcade.world import World


def build(world: World, level: dict[str, Any], artist: Artist) -> dict[str, Bitmap]:
    """Fill an empty world, and give the looks of its map's tiles. The surface is not changed."""
    world.variables.update(level.get("variables", ()))
    looks = _add_map(world, level[MAP], artist) if MAP in level else {}
    for name, spec in level.get("objects", {}).items():
        sprite = artist.sprite("object %r" % name, spec)
        kind = world.kinds[name] = Kind(world.crowd, name, sprite)
        for field in "velocity", "acceleration", "fps":
            if field in spec:
                setattr(kind, field, spec[field])
        if spec.get("mirror"):
            kind.turns = True
        if any(kind.acceleration) or kind.fps:
            kind.wake()
        kind.sprite, places = sprite, spec["at"]
        if isinstance(places, str):
            places = _places(level[MAP]["rows"], places, kind, looks[" "].width * FINE)
        for at in [places] if is_pair(places) else places:
            kind.add(at)
    for key in level.get("keys", ()):
        _bind(world.kinds[key["object"]], key, artist)
    _add_rules(world, level.get("rules", ()))
    return looks


def _add_map(world: World, spec: dict[str, Any], artist: Artist) -> dict[str, Bitmap]:
    from snail.arcade.terrain import Terrain  # only a level with a map pays for it

    side = max(1, round(spec["size"] * artist.scale))
    world.terrain = Terrain(side * FINE, spec.get("solid", ""))
    world.width = max([len(row) for row in spec["rows"]]) * side * FINE
    world.height = len(spec["rows"]) * side * FINE
    looks = {" ": artist.surface.bitmap([0] * side, side)}
    for letter, art in spec["tiles"].items():
        where = "tile %r" % letter
        if "image" in art:
            art = dict(art, within=(spec["size"], spec["size"]))
        bitmap = artist.sprite(where, art).frames[0]
        if max(bitmap.width, bitmap.height) > side:
            fail(where, "size", "of the map is too small for it")
        looks[letter] = _on_floor(artist.surface, bitmap, side)
    return looks


def _on_floor(surface: Surface, bitmap: Bitmap, side: int) -> Bitmap:
    """A square bitmap, with this one standing in the middle of its foot."""
    spare = side - bitmap.width
    columns = [column << side - bitmap.height for column in bitmap.columns]
    return surface.bitmap([0] * (spare // 2) + columns + [0] * (spare - spare // 2), side)


def _places(rows: list[str], letter: str, kind: Kind, side: int) -> list[tuple[float, float]]:
    """Where an object stands on the floor of each cell that has this letter, in units."""
    box, unit = kind.box, kind.crowd.unit
    found = []
    for row, letters in enumerate(rows):
        column = letters.find(letter)
        while column >= 0:
            x = column * side + (side - box.width) // 2 - box.left
            found.append((x / unit, ((row + 1) * side - box.height - box.top) / unit))
            column = letters.find(letter, column + 1)
    return found


def _bind(kind: Kind, key: dict[str, Any], artist: Artist) -> None:
    (action,) = [action for action in ACTIONS if action in key]
    push = key[action]
    show = "show" in key and artist.sprite("'show' of %r" % kind.name, key["show"])
    burn, grounded = key.get("burn", {}), key.get("grounded", False)
    kind.bindings += (Binding(key["key"], action, push, burn, show, grounded),)
    if action == "move":
        kind.coasts_x &= not push[0]
        kind.coasts_y &= not push[1]
    kind.wake()


def _add_rules(world: World, rules: list[dict[str, Any]]) -> None:
    kinds = dict(world.kinds)
    pairings = world.rules.pairings
    for rule in rules:
        for name in targets(rule):
            if name not in kinds:
                kinds[name] = _scenery(world, name)
            kind, other = kinds[rule["object"]], kinds[name]
            for pairing in pairings:
                if pairing.kind is kind and pairing.other is other:
                    pairing.rules.append(rule)
                    break
            else:
                pairings.append(Pairing(kind, other, _test(world, kind, other), [rule]))


def _scenery(world: World, name: str) -> Kind:
    """The map, or all that lies past one edge of the world, as a kind that is never drawn."""
    box = Box(world.width, world.height) if name == MAP else Box(FAR, FAR)
    kind = Kind(world.crowd, name, box)
    kind.is_map = name == MAP
    x = {MAP: 0, "left": -FAR, "right": world.width}.get(name, box.left)
    y = {MAP: 0, "top": -FAR, "bottom": world.height}.get(name, box.top)
    for _ in range(2 if name == MAP else 1):
        body = kind.add((0, 0))
        body.x, body.y = x, y
        world.crowd.changed.remove(body)
    kind.left, kind.top, kind.right, kind.bottom = x, y, x + box.width, y + box.height
    return kind


def _test(world: World, kind: Kind, other: Kind) -> BoxTest:
    if world.terrain and other.is_map:
        return world.terrain
    if other.name not in EDGES and (kind.box.pixel or other.box.pixel):
        from snail.arcade import pixels  # only a level that asks for it pays for it

        pixels.prepare(kind.sprite)
        pixels.prepare(other.sprite)
        return pixels.PIXELS
    return BOXES
