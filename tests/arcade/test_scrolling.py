"""Frames, masks, mirroring, maps, the camera and impulses."""

import random

import pytest
from pytest import approx

from snail.ui import artwork
from snail.ui.canvas import Area
from tests.support.pixels import inked

FULL = {"box": (8, 8)}
STICKS = {"object": "hero", "hits": "map", "do": "stick"}
JUMP = {"key": "ok", "object": "hero", "impulse": (0, -60), "grounded": True}
WALK = [
    {"key": "left", "object": "hero", "move": (-40, 0)},
    {"key": "right", "object": "hero", "move": (40, 0)},
]


def level(table, rows, hero=None, others=None, rules=(), **more):
    hero = {"box": (6, 6), "at": "H", "acceleration": (0, 120)} | (hero or {})
    tiles = {"rows": rows, "size": 8, "tiles": {"#": FULL}, "solid": "#"}
    return table({"hero": hero} | (others or {}), map=tiles, rules=[dict(STICKS), *rules], **more)


def test_frames_follow_the_games_clock_unless_one_is_chosen(table):
    t = table({"it": {"frames": [["#."], [".#"]], "within": (2, 1), "fps": 4, "at": (11, 10.5)}})
    assert t.ink() == {(10, 10)}
    t.sim.wait(300)
    assert (t.ink(), t.game.time) == ({(10, 10)}, 0)
    t.step(0.3)
    assert (t.ink(), t.game.time) == ({(11, 10)}, approx(0.3))
    t.game["it"].frame = 0
    assert t.ink() == {(10, 10)}


def test_a_sprite_is_mirrored_by_hand_or_by_its_way(table):
    art = {"image": ["#.."], "within": (3, 1)}
    t = table({"a": art | {"at": (11.5, 5.5)}, "b": art | {"at": (11.5, 9.5), "mirror": True}})
    t.game["a"].mirrored = True
    t.game["b"].velocity = -1, 0
    assert t.ink() == {(12, 5), (12, 9)}
    t.game["b"].velocity = 0, 0
    assert t.game["b"].mirrored and t.ink() == {(12, 5), (12, 9)}


@pytest.mark.parametrize(("mask", "holes"), [(False, 0), (True, 1), (["###"] * 3, 7)])
def test_a_mask_hides_what_lies_behind(table, mask, holes):
    ring = {"image": [".#.", "...", ".#."], "within": (3, 3), "mask": mask, "velocity": (1, 0)}
    t = table({"ring": ring | {"at": (20.5, 20.5)}, "wall": {"box": (10, 10), "at": (20, 20)}})
    assert len(t.ink()) == 100 - holes


@pytest.mark.parametrize("panel", ["oled", "eink29"])
def test_a_sprites_black_pixels_are_its_ink_on_every_panel(run_app, panel):
    app = "s = snail.surface()\ns.put(1, s.image('dot', 9, 9), 0, 0)\ndef draw(): snail.board(s)"
    sim = run_app(app, panel, {"apps/art/dot.pbm": "P1 3 2 100 000"})
    assert len(inked(sim)) == 1


def test_an_object_starts_on_the_floor_of_its_letters_cell_and_is_held_up(table):
    t = level(table, ["  H ", "    ", "####"], keys=WALK)
    assert t.game["hero"].at == (20, 5)
    t.step(2)
    assert (t.game["hero"].at, t.contacts) == ((20, 13), [("hero", "map", "top")])
    assert t.game.is_grounded(t.game["hero"])


def test_it_walks_over_seams_and_stops_at_a_wall_while_it_stands(table):
    t = level(table, ["H        #", "##########"], keys=WALK)
    t.step(1, "right")
    assert t.game["hero"].at == (approx(44, abs=0.2), 5)
    t.step(2, "right")
    assert t.game["hero"].at == (69, 5)
    assert t.contacts == [("hero", "map", "top"), ("hero", "map", "left")]


def test_it_slides_down_a_wall_without_catching_on_a_seam(table):
    t = level(table, ["H#", " #", " #", " #", "##"], keys=WALK)
    t.step(1, "right")
    assert t.game["hero"].at == (5, 29)


def test_nothing_ends_up_inside_a_solid_tile_at_any_speed(table):
    rng = random.Random(3)
    inside = ["#" + "".join(rng.choices("#    ", k=10)) + "#" for _ in range(5)]
    rows = ["#" * 12, "#H" + " " * 9 + "#", *inside, "#" * 12]
    t = level(table, rows, keys=[])
    hero = t.game["hero"]
    for _ in range(300):
        hero.velocity = tuple(rng.uniform(-1, 1) * 10 ** rng.uniform(1, 4) for _ in "xy")
        t.step(0.1)
        x, y = hero.at
        corners = [(int(x + dx) // 8, int(y + dy) // 8) for dx in (-3, 2.99) for dy in (-3, 2.99)]
        assert all(t.game.map[cell] != "#" and 0 < min(cell) < 11 for cell in corners)


def test_a_changed_cell_is_drawn_and_stops_holding(table):
    t = level(table, ["H", "#", " ", "#"])
    t.step(1)
    before = len(t.ink())
    t.game.map[0, 1] = " "
    t.step(1)
    assert (len(t.ink()), t.game["hero"].at) == (before - 64, (4, 21))


def test_a_tap_jumps_once_and_only_from_the_ground(table):
    t = level(table, [" ", " ", "H", "#"], keys=[JUMP])
    hero = t.game["hero"]
    t.step(0.2)
    t.sim.press("ok")
    t.step(0.3)
    assert hero.velocity[1] == approx(-30, abs=1)
    t.sim.press("ok")
    t.step(0.3)
    assert hero.velocity[1] > 0
    t.step(2, "ok")
    assert hero.at == (4, 21)


def test_a_tap_just_before_landing_is_kept(table):
    t = level(table, ["H", " ", "#"], keys=[JUMP])
    t.step(0.3)
    t.sim.press("ok")
    t.step(0.2)
    assert t.game["hero"].velocity[1] < 0


def test_each_tap_flaps_even_in_frames_that_follow_each_other(table):
    flap = {"key": "ok", "object": "bird", "impulse": (0, -50)}
    bird = {"box": (2, 2), "at": (9, 40), "velocity": (7, 0), "acceleration": (0, 100)}
    t = table({"bird": bird}, keys=[flap])
    for _ in range(2):
        t.sim.press("ok")
        t.step(0.2)
        assert t.game["bird"].velocity == (7, approx(-35))


def test_the_camera_follows_within_the_map_and_far_objects_wait(table):
    rows = ["H" + " " * 55 + "b   ", "#" * 60]
    bug = {"bug": {"box": (2, 2), "at": "b", "velocity": (-1, 0)}}
    t = level(table, rows, others=bug, keys=WALK, camera="hero")
    assert t.game.camera == (0, 16 - 55)  # a low map stands on the foot of the view
    for _ in range(50):
        t.step(0.1, "right")
    assert t.game.camera[0] == approx(t.game["hero"].at[0] - 62, abs=1)
    assert t.game["bug"].at == (452, 7)
    assert {(x, 46) for x in range(60, 64)} <= t.ink()
    for _ in range(60):
        t.step(0.1, "right")
    assert t.game.camera[0] == 480 - 124
    assert t.game["bug"].at[0] < 452 and len(t.ink()) == 124 * 8 + 36 + 4


@pytest.mark.parametrize(("panel", "scale"), [("oled", 1), ("eink29", 2), ("eink42", 3)])
def test_pixel_art_has_a_whole_scale(table, panel, scale):
    t = table({"it": {"image": ["#.", ".#"], "at": (9, 9)}}, panel, (88, 48, 0.2, True))
    assert (t.game["it"].size, len(t.ink())) == ((2, 2), 2 * scale**2)


SURFACE = """
    field = snail.surface()
    def draw():
        snail.status("")
        snail.board(field)
"""


@pytest.mark.parametrize(("panel", "frames"), [("oled", 60), ("eink154", 6)])
def test_a_map_under_a_moving_camera_equals_a_per_pixel_version(run_app, panel, frames):
    sim, rng = run_app(SURFACE, panel), random.Random(panel)
    field = sim.globals["field"]
    looks = {letter: field.bitmap([rng.getrandbits(19) for _ in range(7)], 19) for letter in "ab"}
    columns = {letter: look.columns for letter, look in looks.items()}
    tiles = field.tiles(["".join(rng.choices("ab ", k=40)) for _ in range(9)], looks)
    ((left, top),) = [mark[:2] for mark in sim.shell.screen.marks if mark.painter is field]
    for _ in range(frames):
        x, y = field.camera
        field.camera = x, y = (
            x + rng.choice((0, 1, -5, 9, 40, -40)),
            y + rng.choice((0, 0, 0, 3, -3)),
        )
        if rng.random() < 0.3:
            tiles[rng.randrange(20), rng.randrange(3)] = rng.choice("ab ")
        sim.press("ok")
        assert inked(sim) == {
            (left + i, top + j)
            for i in range(field.width)
            for j in range(field.height)
            if (letter := tiles[(x + i) // 7, (y + j) // 19]) != " "
            and columns[letter][(x + i) % 7] >> (y + j) % 19 & 1
        }


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"camera": "nobody"}, "names 'nobody'"),
        ({"map": {"rows": ["#"], "size": 8}}, "'tiles' is missing"),
        ({"map": {"rows": ["é"], "size": 8, "tiles": {}}}, "ASCII"),
        ({"map": {"rows": ["#"], "size": 4, "tiles": {"#": FULL}}}, "too small"),
        ({"objects": {"a": FULL | {"at": "A"}}}, "only for a level with a 'map'"),
        ({"objects": {"a": {"frames": [["#"], ["#"] * 2], "at": (0, 0)}}}, "one size"),
        ({"objects": {"a": FULL | {"at": (0, 0), "fps": 2}}}, "only for frames"),
        (
            {
                "map": {"rows": ["#"], "size": 8, "tiles": {"#": FULL}},
                "objects": {"a": FULL | {"at": (0, 0)}},
                "rules": [{"object": "a", "hits": "map", "do": "stick"}],
            },
            "'solid' is missing",
        ),
    ],
)
def test_a_mistake_is_named_at_load(table, change, message):
    with pytest.raises(ValueError, match=message):
        table().game.load(change)


def test_an_object_may_still_be_called_map(table):
    ball = {"box": (2, 2), "at": (5, 5), "velocity": (10, 0)}
    rule = {"object": "ball", "hits": "map", "other": "remove"}
    t = table({"ball": ball, "map": FULL | {"at": (20, 5)}}, rules=[rule])
    t.step(2)
    assert t.game.all("map") == []


@pytest.mark.parametrize(("panel", "large"), [("oled", 0), ("oled", 1), ("picosystem", 0)])
def test_scrolling_in_the_frames_bytes_equals_painting_on_a_canvas(run_app, panel, large):
    sim, rng = run_app(SURFACE, panel, saves={"/settings": f"large={large}"}), random.Random(large)
    field, screen = sim.globals["field"], sim.shell.screen
    slide, slides = screen._frame.slide, []
    screen._frame.slide = lambda area, shift: (slides.append(shift), slide(area, shift))

    def noise(width, height):
        return field.bitmap([rng.getrandbits(height) for _ in range(width)], height)

    field.tiles([""] + ["".join(rng.choices("a  ", k=40)) for _ in range(6)], {"a": noise(8, 8)})
    for _ in range(80):
        x, y = field.camera
        field.camera = x + rng.choice((0, 1, 2, -3, 9, -70, 70)), rng.choice((0, 0, 0, 0, 0, 5))
        bitmap = noise(rng.randint(1, 25), rng.randint(1, 24))
        bitmap.mask = rng.choice((None, artwork.silhouette(bitmap)))
        name, at = rng.randrange(6), (x + rng.randint(-20, 130), rng.randint(-20, 60))
        field.put(name, bitmap, *at, still=name < 3)
        field.remove(rng.randrange(12))
        sim.press("ok")
        scrolled = [bytes(band) for band in screen._frame.bands]
        assert len(inked(sim)) == sum(int.from_bytes(band).bit_count() for band in scrolled)
        screen._repaint(Area(0, 0, *sim.picture.size))
        assert scrolled == [bytes(band) for band in screen._frame.bands]
    assert field._scroller if panel == "oled" else min(slides) < 0 < max(slides)


@pytest.mark.parametrize("panel", ["eink29", "eink213", "picosystem", "eink42"])
@pytest.mark.parametrize("order", ["status(line), board(field)", "board(field), status(line)"])
def test_text_in_a_band_that_the_surface_shares_does_not_slide_with_it(run_app, panel, order):
    app = "from snail import board, status\nfield, line = snail.surface(), 'Égjy|_ ' * 4\n"
    sim = run_app(app + f"def draw(): {order}", panel)
    field, screen, rng = sim.globals["field"], sim.shell.screen, random.Random(panel)
    look = field.bitmap([rng.getrandbits(20) for _ in range(20)], 20)
    field.tiles(["a" * 30] * 20, {"a": look})
    for x in 0, 3, 12, 5:
        field.camera = x, 0
        sim.press("ok")
        scrolled = [bytes(band) for band in screen._frame.bands]
        screen._repaint(Area(0, 0, *sim.picture.size))
        assert scrolled == [bytes(band) for band in screen._frame.bands]
