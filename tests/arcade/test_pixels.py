import math
import random
from types import SimpleNamespace

import pytest

from snail.arcade import pixels

FINE = 256


def sprite(rng):
    width, height = rng.randint(1, 5), rng.randint(1, 5)
    columns = [rng.getrandbits(height) & rng.getrandbits(height) for _ in range(width)]
    dots = [(x, y) for x in range(width) for y in range(height) if columns[x] >> y & 1]
    size = {"width": width * FINE, "height": height * FINE}
    return SimpleNamespace(columns=columns, smears={}, dots=dots, **size)


def brute_force(a, b, x, y, dx, dy):
    """Every fine step of the path against every pair of pixels; the last free step, if any."""
    gaps = {(FINE * (bx - ax), FINE * (by - ay)) for ax, ay in a.dots for bx, by in b.dots}
    length = max(abs(dx), abs(dy), 1)
    for step in range(length + 1):
        at_x, at_y = x + dx * step // length, y + dy * step // length
        if any(abs(at_x - gap_x) < FINE > abs(at_y - gap_y) for gap_x, gap_y in gaps):
            free = max(0, step - 1)
            return free / length, x + dx * free // length, y + dy * free // length
    return None


def test_first_contact_equals_a_brute_force_version_on_random_paths():
    rng, hits = random.Random(4), 0
    for _ in range(400):
        a, b = sprite(rng), sprite(rng)
        grain = rng.choice((1, 1, 128, 256))  # coarse paths run along edges and through corners
        x, y, to_x, to_y = (rng.randint(-1500, 1500) // grain * grain for _ in range(4))
        if rng.random() < 0.2:  # all but parallel to the edge of the box
            y, to_y = -a.height - rng.randint(0, 2), -a.height + rng.randint(0, 3)
        path = x, y, to_x - x, to_y - y
        contact = pixels.sweep(a, b, *path)
        assert (contact and contact[:3]) == brute_force(a, b, *path), (a, b, path)
        hits += bool(contact)
    assert 100 < hits < 300


@pytest.mark.parametrize(("panel", "width"), [("oled", 124), ("oled", 900), ("eink42", 70)])
def test_nothing_tunnels_through_a_thin_diagonal(table, panel, width):
    t, rng = table(panel=panel, size=(width, 1)), random.Random(width)
    dot = t.game.dot
    for _ in range(120):
        slope = rng.choice((math.pi / 4, -math.pi / 4, rng.uniform(0, math.pi)))
        x, y = 30 * dot * math.cos(slope), 30 * dot * math.sin(slope)
        aim = slope + rng.choice((1, -1)) * rng.choice((math.pi / 2, rng.uniform(0.6, 2.5)))
        vx, vy = dot * math.cos(aim), dot * math.sin(aim)
        speed, off = 10 ** rng.uniform(1.5, 7), rng.choice((0, 0.5, rng.random())) * dot
        bullet = {"box": (dot, dot), "at": (off - 9 * vx, -9 * vy)}
        t.game.load(
            {
                "objects": {
                    "wire": {"lines": [(-x, -y, x, y)], "at": (0, 0), "pixel": True},
                    "bullet": bullet | {"velocity": (speed * vx, speed * vy)},
                },
                "rules": [{"object": "bullet", "hits": "wire", "do": "stop"}],
            }
        )
        t.step(0.5)
        assert t.game["bullet"].speed == 0
        assert math.hypot(*t.game["bullet"].at) < 4 * dot


@pytest.mark.parametrize(("pixel", "y"), [(False, 8.5), (True, 26.5)])
def test_pixel_is_opt_in_and_tests_what_is_drawn(table, pixel, y):
    valley = {"lines": [(0, 0, 20, 20, 40, 0)], "at": (20.5, 10.5), "pixel": pixel}
    crate = {"box": (5, 3), "at": (40.5, 2), "velocity": (0, 90)}
    t = table(
        {"valley": valley, "crate": crate},
        rules=[{"object": "crate", "hits": "valley", "do": "stop"}],
    )
    t.step(1)
    assert t.game["crate"].at == (40.5, y)
    assert len(t.ink()) == 41 + 15


@pytest.mark.parametrize("shape", [{"box": (20, 20)}, {"circle": 10}])
def test_plain_shapes_are_solid_even_when_drawn_hollow(table, shape):
    speck = {"lines": [(0, 0, 1, 1)], "at": (30, 30), "pixel": True}
    ring = shape | {"hollow": True, "at": (30, 30)}
    t = table({"speck": speck, "ring": ring}, rules=[{"object": "speck", "hits": "ring"}])
    t.step(0.1)
    assert len(t.contacts) == 1


def test_pixels_are_looked_at_only_after_the_boxes_meet(table, monkeypatch):
    wire = {"lines": [(0, 0, 20, 20)], "at": (40, 30), "pixel": True}
    stone = {"box": (2, 2), "at": (45, 0), "velocity": (0, 10)}
    t = table({"wire": wire, "stone": stone}, rules=[{"object": "stone", "hits": "wire"}])
    looks = []
    module = t.sim.machine.runtime.modules["snail.arcade.pixels"]
    monkeypatch.setattr(module, "overlaps", lambda *place: looks.append(place))
    t.step(2.8)
    assert not looks
    t.step(0.2)
    assert looks


def test_a_pixel_object_that_sticks_never_sinks_into_rough_ground(table):
    t, rng = table(), random.Random(1)
    for _ in range(25):
        ground = [n for x in range(-6, 132, 6) for n in (x, rng.uniform(30, 45))]
        wheel = {"circle": 2, "at": (60, 9), "acceleration": (rng.uniform(-60, 60), 80)}
        t.game.load(
            {
                "objects": {"ground": {"lines": [ground], "at": (0, 0), "pixel": True}}
                | {"wheel": wheel},
                "rules": [
                    {"object": "wheel", "hits": "ground", "do": rng.choice(("stick", "bounce"))},
                    {"object": "wheel", "hits": ("left", "right"), "do": "bounce"},
                ],
            }
        )
        t.step(6)
        assert t.game["wheel"].at[1] < 45
