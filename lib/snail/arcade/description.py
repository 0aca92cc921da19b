"""Checks a game's description, so that a mistake fails at load with its place named."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

EDGES = ("left", "right", "top", "bottom")
_SHAPES = "box circle lines text image"
_SPRITE = _SHAPES + " hollow thickness within"


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and -1e9 < value < 1e9


def _is_size(value: Any) -> bool:
    return _is_number(value) and value > 0


def _each(test: Any, values: Any) -> bool:
    return isinstance(values, (tuple, list)) and all(map(test, values))


def is_pair(value: Any) -> bool:
    return _each(_is_number, value) and len(value) == 2


def _is_line(value: Any) -> bool:
    return _each(_is_number, value) and len(value) > 3 and not len(value) & 1


def _is_text(value: Any) -> bool:
    return isinstance(value, str) and value != ""


def _is_table(value: Any) -> bool:
    return isinstance(value, dict) and all(map(_is_number, value.values()))


def _one_of(words: str) -> tuple[Any, str]:
    return lambda value: value in words.split(), "one of " + words


_NEEDS = (
    # The fields, their test, and what passes it.
    ("box within", lambda v: is_pair(v) and min(v) > 0, "(width, height), both above 0"),
    ("circle thickness slower faster width height longest_step", _is_size, "a number above 0"),
    ("lines", lambda v: v and _each(_is_line, v), "a list of (x, y, x, y, ...)"),
    ("text object", _is_text, "a str"),
    ("image hits", lambda v: _is_text(v) or v and _each(_is_text, v), "a str, or a list of them"),
    ("at", lambda v: is_pair(v) or _each(is_pair, v), "(x, y), or a list of them"),
    ("velocity acceleration accelerate move", is_pair, "(x, y)"),
    ("variables burn set add", _is_table, "{name: number}"),
    ("objects show", lambda v: isinstance(v, dict), "a dict"),
    ("keys rules", lambda v: isinstance(v, (tuple, list)), "a list"),
    ("pixel hollow", lambda v: isinstance(v, bool), "True or False"),
    ("call", callable, "a function"),
    ("key",) + _one_of("up down left right ok"),
    ("edge",) + _one_of("left right top bottom"),
    ("do",) + _one_of("stick bounce stop reset remove"),
    ("other",) + _one_of("stop reset remove"),
)
_NEED = {field: need for need in _NEEDS for field in need[0].split()}


def fail(where: str, field: str, problem: str) -> NoReturn:
    raise ValueError("%s: %r %s" % (where, field, problem))


def check_fields(where: str, spec: Any, allowed: str, required: str = "") -> None:
    if not isinstance(spec, dict):
        raise ValueError("%s needs a dict, not %s" % (where, type(spec).__name__))
    fields = allowed.split()
    for field in spec:
        if field not in fields:
            fail(where, field, "is not a field. Use " + ", ".join(fields))
        if not _NEED[field][1](spec[field]):
            fail(where, field, "needs %s, not %s" % (_NEED[field][2], repr(spec[field])[:40]))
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
    for field, shape in ("thickness", "lines"), ("within", "image"), ("hollow", "box circle"):
        if field in spec and not any(name in spec for name in shape.split()):
            fail(where, field, "is only for " + shape.replace(" ", " or "))
    if spec.get("pixel") and ("text" in spec or "image" in spec):
        fail(where, "pixel", "is not for text or an image. Draw it with lines")


def targets(rule: dict[str, Any]) -> Any:
    return (rule["hits"],) if isinstance(rule["hits"], str) else rule["hits"]


def check(level: Any) -> None:
    check_fields("the description", level, "objects variables keys rules")
    objects = level.get("objects", {})
    for name, spec in objects.items():
        where = "object %r" % (name,)
        if name in EDGES:
            fail(where, name, "is a screen edge. Rename it")
        check_sprite(where, spec, " at velocity acceleration pixel")
        if "at" not in spec:
            fail(where, "at", "is missing")

    for number, key in enumerate(level.get("keys", ())):
        where = _check_entry(level, "keys", number, "key accelerate move burn show")
        _check_choice(where, key, "accelerate move")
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
            elif name not in objects:
                fail(where, "hits", "names %r, which is no object or screen edge" % name)
            elif name != rule["object"] and (name, rule["object"]) in pairs:
                fail(where, "hits", "mirrors an earlier rule. Use 'other' there")
            pairs.append((rule["object"], name))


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
