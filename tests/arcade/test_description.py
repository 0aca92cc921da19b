import pytest

SHIP = {"box": (2, 2), "at": (9, 9)}
KEY = {"key": "up", "object": "ship", "accelerate": (0, 1)}
RULE = {"object": "ship", "hits": "pad"}


def ship(**fields):
    return {"objects": {"ship": {"at": (9, 9)} | fields}}


def level(**sections):
    return {"objects": {"ship": SHIP, "pad": SHIP}, "variables": {"fuel": 1}} | sections


BAD = [
    ([], "the description needs a dict, not list"),
    ({"object": {}}, "the description: 'object' is not a field"),
    ({"variables": {"fuel": "full"}}, "'variables' needs {name: number}"),
    ({"objects": {"ship": 3}}, "object 'ship' needs a dict"),
    ({"objects": {"top": SHIP}}, "object 'top': 'top' is a screen edge"),
    ({"objects": {"ship": {"box": (1, 1)}}}, "object 'ship': 'at' is missing"),
    (ship(), "object 'ship' needs exactly one of box circle"),
    (ship(box=(1, 1), circle=1), "object 'ship' needs exactly one of"),
    (ship(box=(1, 0)), "object 'ship': 'box' needs (width, height)"),
    (ship(box=(1, 1e6)), "object 'ship': 'box' is far larger"),
    (ship(circle=float("nan")), "object 'ship': 'circle' needs a number above 0"),
    (ship(lines=[]), "object 'ship': 'lines' needs"),
    (ship(lines=[(0, 0, 1)]), "object 'ship': 'lines' needs"),
    (ship(circle=1, thickness=1), "object 'ship': 'thickness' is only for lines"),
    (ship(circle=1, velocity=3), "object 'ship': 'velocity' needs (x, y)"),
    (ship(circle=1, at=[(1, 2), 3]), "object 'ship': 'at' needs"),
    (ship(circle=1, gravity=3), "object 'ship': 'gravity' is not a field"),
    (ship(text="hi", pixel=True), "object 'ship': 'pixel' is not for text or an image"),
    (ship(image="billy", pixel=True), "object 'ship': 'pixel' is not for text or an image"),
    (ship(image="nobody"), "object 'ship': 'image' cannot be shown: no picture"),
    (level(keys=[KEY | {"key": "back"}]), "keys[0] of 'ship': 'key' needs one of"),
    (level(keys=[KEY | {"object": "car"}]), "keys[0] of 'car': 'object' is not in"),
    (level(keys=[KEY | {"move": (1, 0)}]), "keys[0] of 'ship' needs exactly one of"),
    (level(keys=[KEY | {"burn": {"oil": 1}}]), "keys[0] of 'ship': 'burn' names 'oil'"),
    (level(keys=[KEY | {"burn": {"fuel": 0}}]), "keys[0] of 'ship': 'burn' needs rates"),
    (level(keys=[KEY | {"show": {"box": 1}}]), "keys[0] of 'ship', 'show': 'box' needs"),
    (level(rules=[{"object": "ship"}]), "rules[0] of 'ship': 'hits' is missing"),
    (level(rules=[RULE, RULE | {"hits": "moon"}]), "rules[1] of 'ship': 'hits' names 'moon'"),
    (level(rules=[RULE | {"do": "explode"}]), "rules[0] of 'ship': 'do' needs one of"),
    (level(rules=[RULE | {"add": {"gold": 1}}]), "rules[0] of 'ship': 'add' names 'gold'"),
    (level(rules=[RULE | {"call": "land"}]), "rules[0] of 'ship': 'call' needs a function"),
    (level(rules=[RULE | {"hits": "top", "slower": 1}]), "'slower' is not allowed on a screen"),
    (level(rules=[RULE | {"hits": ("pad", "left"), "faster": 1}]), "'faster' is not allowed"),
    (level(rules=[RULE, {"object": "pad", "hits": "ship"}]), "rules[1] of 'pad': 'hits' mirrors"),
]


def test_a_bad_description_names_the_object_and_field_and_changes_nothing(table):
    t = table({"ship": SHIP}, variables={"fuel": 7})
    before = t.ink()
    for description, message in BAD:
        with pytest.raises(ValueError) as raised:
            t.game.load(description)
        assert message in str(raised.value)
    assert (t.ink(), t.game.variables, t.game["ship"].at) == (before, {"fuel": 7}, (9, 9))


def test_bad_calls_say_what_is_wrong(table):
    game = table({"ship": SHIP | {"at": []}}).game
    with pytest.raises(LookupError, match="has no object 'shop'"):
        game.all("shop")
    with pytest.raises(LookupError, match="no 'ship' is in the world now"):
        game["ship"]
    with pytest.raises(ValueError, match=r"at needs \(x, y\), not 3"):
        game.spawn("ship", 3)
    with pytest.raises(ValueError, match=r"velocity needs \(x, y\)"):
        game.spawn("ship", (1, 1)).velocity = "fast"
    with pytest.raises(ValueError, match="'height' needs a number above 0"):
        type(game)(100, 0)


def test_the_manuals_example_plays(run_app, pytestconfig):
    manual = (pytestconfig.rootpath / "docs/arcade.md").read_text(encoding="utf-8")
    sim = run_app(manual.split("```python\n")[1].split("```")[0])
    sim.wait(1500)
    sim.hold("up", 900)
    sim.wait(2000)
    assert sim.lines == ["Fuel 40  Coins 1"]
