import random

import pytest

from tests.support.pixels import inked

APP = """
field = snail.surface()
status = True
covered = False

def draw():
    if status:
        snail.status("")
    snail.board(field)
    if covered:
        snail.box()
        snail.text("Box")
"""


def expected(sim, places):
    field = sim.globals["field"]
    ((left, top),) = [mark[:2] for mark in sim.shell.screen.marks if mark[4] is field]
    return {
        (left + x + i, top + y + j)
        for bitmap, x, y in places.values()
        for i, column in enumerate(bitmap.columns)
        for j in range(bitmap.height)
        if column >> j & 1 and 0 <= x + i < field.width and 0 <= y + j < field.height
    }


@pytest.mark.parametrize(
    ("panel", "frames"), [("oled", 120), ("eink213", 15), ("eink154", 10), ("eink42", 6)]
)
def test_random_placements_equal_a_per_pixel_version(run_app, panel, frames):
    sim = run_app(APP, panel)
    field, rng, places = sim.globals["field"], random.Random(panel), {}
    sizes = [(1, 1), (3, 16), (9, 17), (20, 5), (30, 40), (field.width + 9, 3), (2, 500), (0, 0)]
    bitmaps = [field.bitmap([rng.getrandbits(h) for _ in range(w)], h) for w, h in sizes]
    for _ in range(frames):
        for _ in range(rng.randrange(1, 8)):
            name, roll = rng.randrange(12), rng.random()
            if roll < 0.8:
                x, y = rng.randint(-32, field.width + 2), rng.randint(-42, field.height + 2)
                places[name] = rng.choice(bitmaps), x, y
                field.put(name, *places[name], still=rng.random() < 0.5)
            elif roll < 0.99:
                places.pop(name, None)
                field.remove(name)
            else:
                places.clear()
                field.clear()
        if rng.random() < 0.15:  # with no status line, the surface stands elsewhere
            sim.globals["status"] ^= True
        if rng.random() < 0.1:
            sim.globals["covered"] = True
            sim.press("ok")
            sim.globals["covered"] = False
        sim.press("ok")
        assert inked(sim) == expected(sim, places)


def test_a_small_move_sends_few_bytes_and_no_move_sends_none(run_app):
    sim = run_app(APP)
    field = sim.globals["field"]
    dot = field.bitmap([3, 3], 2)
    field.put("wall", field.bitmap([255] * 100, 8), 0, 8, still=True)
    sent = []
    for x in 50, 51, 51:
        before = sim.rig.panel.bytes_received
        field.put("dot", dot, x, 18)
        sim.press("ok")
        sent.append(sim.rig.panel.bytes_received - before)
    assert sent[0] > 200 and 0 < sent[1] <= 12 and sent[2] == 0


@pytest.mark.parametrize("x", [1.5, "1", None])
def test_put_refuses_a_place_that_is_not_whole_and_keeps_the_old_one(run_app, x):
    sim = run_app(APP)
    field = sim.globals["field"]
    dot = field.bitmap([1], 1)
    field.put("dot", dot, 4, 4)
    with pytest.raises(TypeError, match="whole numbers"):
        field.put("dot", dot, x, 0)
    sim.press("ok")
    assert inked(sim) == expected(sim, {"dot": (dot, 4, 4)})
