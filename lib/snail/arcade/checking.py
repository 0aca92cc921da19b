"""Checks a game's description, so that a mistake fails at load with its place named.

It takes 7 KB of RAM, so it is unloaded when play starts.
"""

from __future__ import annotations

from collections import namedtuple

from snail.arcade.description import ACTIONS, EDGES, MAP, fail, is_number, is_pair, targets

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SHAPES = "box circle lines text image frames"
_ONLY_FOR = {
    "thickness": "lines",
    "hollow": "box circle",
    "within": "image frames",
    "mask": "image frames",
    "fps": "frames",
}
_SPRITE = _SHAPES + " hollow thickness within mask"


def _is_size(value: Any) -> bool:
    return is_number(value) and value > 0


def _each(test: Any, values: Any) -> bool:
    return isinstance(values, (tuple, list)) and all(map(test, values))


def _is_line(value: Any) -> bool:
    return _each(is_number, value) and len(value) > 3 and not len(value) & 1


def _is_text(value: Any) -> bool:
    return isinstance(value, str) and value != ""


def _is_texts(value: Any) -> bool:
    return _is_text(value) or bool(value) and _each(_is_text, value)


def _is_letter(value: Any) -> bool:
    return isinstance(value, str) and len(value.encode()) == 1


def _is_edges(value: Any) -> bool:
    return value in EDGES or bool(value) and _each(lambda edge: edge in EDGES, value)


def _is_rows(value: Any) -> bool:
    rows = _each(lambda row: isinstance(row, str) and len(row.encode()) == len(row), value)
    return rows and 0 < len(value) * max([0] + [len(row) for row in value]) <= 16_384


def _is_table(value: Any) -> bool:
    return isinstance(value, dict) and all(map(is_number, value.values()))


def _one_of(words: str) -> tuple[Any, str]:
    return lambda value: value in words.split(), "one of " + words


_Need = namedtuple("_Need", "test wanted")
_NEEDS = (
    # The fields, their test, and what passes it.
    ("box within", lambda v: is_pair(v) and min(v) > 0, "(width, height), both above 0"),
    ("circle thickness slower faster fps size", _is_size, "a number above 0"),
    ("lines", lambda v: v and _each(_is_line, v), "a list of (x, y, x, y, ...)"),
    ("text object camera solid", _is_text, "a str"),
    ("image hits", _is_texts, "a str, or a list of them"),
    ("frames", lambda v: v and _each(_is_texts, v), "a list of pictures"),
    ("mask", lambda v: isinstance(v, bool) or _is_texts(v), "True, or a picture"),
    ("rows", _is_rows, "a list of ASCII strings, with 16,384 cells at most"),
    ("at", lambda v: is_pair(v) or _each(is_pair, v) or _is_letter(v), "(x, y), or a list of them"),
    ("velocity acceleration accelerate move impulse", is_pair, "(x, y)"),
    ("variables burn set add", _is_table, "{name: number}"),
    ("objects show map tiles", lambda v: isinstance(v, dict), "a dict"),
    ("keys rules", lambda v: isinstance(v, (tuple, list)), "a list"),
    ("pixel hollow mirror grounded", lambda v: isinstance(v, bool), "True or False"),
    ("call", callable, "a function"),
    ("key",) + _one_of("up down left right ok"),
    ("edge", _is_edges, "one of left right top bottom"),
    ("do",) + _one_of("stick bounce stop reset remove"),
    ("other",) + _one_of("stop reset remove"),
)
_NEED = {field: _Need(test, text) for fields, test, text in _NEEDS for field in fields.split()}


def check_fields(where: str, spec: Any, allowed: str, required: str = "") -> None:
    if not isinstance(spec, dict):
        raise ValueError("%s needs a dict, not %s" % (where, type(spec).__name__))
    fields = allowed.split()
    for field in spec:
        if field not in fields:
            fail(where, field, "is not a field. Use " + ", ".join(fields))
        if not _NEED[field].test(spec[field]):
            fail(where, field, "needs %s, not %s" % (_NEED[field].wanted, repr(spec[field])[:40]))
    for field in required.split():
        if field not in spec:
            fail(where, field, "is missing")


def _check_choice(where: str, spec: Any, fields: str) -> None:
    found = [field for field in fields.split() if field in spec]
    if len(found) != 1:
        raise ValueError("%s needs exactly one of %s, not %r" % (where, fields, found))


def check_sprite(where: str, spec: Any, more: str = "") -> None:
    check_fields(where, spec, _SPRITE + more)
    _check_choice(where, spec, _SHAPES)
    for field, shape in _ONLY_FOR.items():
        if field in spec and not any(name in spec for name in shape.split()):
            fail(where, field, "is only for " + shape.replace(" ", " or "))
    if spec.get("pixel") and ("text" in spec or "image" in spec or "frames" in spec):
        fail(where, "pixel", "is not for text or an image. Draw it with lines")


def check(level: Any) -> None:
    check_fields("the description", level, "objects variables keys rules map camera")
    objects = level.get("objects", {})
    if MAP in level:
        _check_map(level[MAP])
    if "camera" in level and level["camera"] not in objects:
        fail("the description", "camera", "names %r, which is no object" % level["camera"])
    for name, spec in objects.items():
        where = "object %r" % (name,)
        if name in EDGES:
            fail(where, name, "is a screen edge. Rename it")
        check_sprite(where, spec, " at velocity acceleration pixel fps mirror")
        if "at" not in spec:
            fail(where, "at", "is missing")
        if isinstance(spec["at"], str) and MAP not in level:
            fail(where, "at", "needs (x, y). A letter is only for a level with a 'map'")
        if name == MAP in level:
            fail(where, name, "is the level's map. Rename it")

    for number, key in enumerate(level.get("keys", ())):
        where = _check_entry(
            level, "keys", number, "key accelerate move impulse burn show grounded"
        )
        _check_choice(where, key, " ".join(ACTIONS))
        for field in ("burn", "show") if "impulse" in key else ():
            if field in key:
                fail(where, field, "is not for an impulse")
        if "show" in key:
            check_sprite(where + ", 'show'", key["show"])
        if not _each(_is_size, list(key.get("burn", {}).values())):
            fail(where, "burn", "needs rates above 0")

    pairs = []
    for number, rule in enumerate(level.get("rules", ())):
        where = _check_entry(
            level, "rules", number, "hits edge slower faster do other set add call"
        )
        for name in targets(rule):
            if name in EDGES:
                for field in "slower", "faster", "other", "edge":
                    if field in rule:
                        fail(where, field, "is not allowed on a screen edge")
            elif name == MAP in level:
                if "other" in rule:
                    fail(where, "other", "is not allowed on the map")
                if "solid" not in level[MAP]:
                    fail("the map", "solid", "is missing")
            elif name not in objects:
                fail(where, "hits", "names %r, which is no object or screen edge" % name)
            elif name != rule["object"] and (name, rule["object"]) in pairs:
                fail(where, "hits", "mirrors an earlier rule. Use 'other' there")
            pairs.append((rule["object"], name))


def _check_map(spec: Any) -> None:
    check_fields("the map", spec, "rows size tiles solid", "rows size tiles")
    for letter, art in spec["tiles"].items():
        if not _is_letter(letter):
            fail("the map", "tiles", "needs one ASCII letter for each tile, not %r" % (letter,))
        check_sprite("tile %r" % letter, art)


def _check_entry(level: Any, section: str, number: int, fields: str) -> str:
    """Check what keys and rules have in common, and name the entry. Its first field is needed."""
    spec = level[section][number]
    where = "%s[%d]" % (section, number)
    if isinstance(spec, dict) and "object" in spec:
        where += " of %r" % (spec["object"],)
    check_fields(where, spec, "object " + fields, "object " + fields.split()[0])
    if spec["object"] not in level.get("objects", ()):
        fail(where, "object", "is not in 'objects'")
    for field in "burn", "set", "add":
        for name in spec.get(field, ()):
            if name not in level.get("variables", ()):
                fail(where, field, "names %r, which is not in 'variables'" % (name,))
    return where
