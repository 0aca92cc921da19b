import pytest
from pytest import approx

PANELS = ["oled", "eink29", "eink213", "eink154", "eink42"]


def rows(ink):
    xs, ys = [x for x, _ in ink], [y for _, y in ink]
    return " ".join(
        "".join("#" if (x, y) in ink else "." for x in range(min(xs), max(xs) + 1))
        for y in range(min(ys), max(ys) + 1)
    )


@pytest.mark.parametrize(
    ("sprite", "picture"),
    [
        ({"box": (3, 2)}, "### ###"),
        ({"box": (0.1, 0.1)}, "#"),
        ({"box": (4, 3), "hollow": True}, "#### #..# ####"),
        ({"circle": 0.1}, "#"),
        ({"circle": 2}, ".##. #### #### .##."),
        ({"circle": 2.5, "hollow": True}, ".###. #...# #...# #...# .###."),
        ({"lines": [(0, 0, 2, 2, 4, 0)]}, "#...# .#.#. ..#.."),
        ({"lines": [(0, 0, 1, 0), (3, 1, 3, 1)]}, "##.. ...#"),
        ({"lines": [(0, 0, 2, 2)], "thickness": 2}, "##.. ###. .### ..##"),
        ({"image": ("#.", ".#"), "within": (4, 5)}, "##.. ##.. ..## ..##"),
    ],
)
def test_a_sprite_is_drawn_as_described_and_its_size_can_be_read(table, sprite, picture):
    t = table({"it": sprite | {"at": (20, 20)}})
    assert rows(t.ink()) == picture
    size = len(picture.split()[0]), len(picture.split())
    assert t.game["it"].size == t.game.measure(sprite) == size


@pytest.mark.parametrize("panel", PANELS)
def test_pixel_art_from_a_file_is_as_large_as_the_same_rows(run_app, panel):
    source = "from snail import arcade\ngame = arcade.Game(88, 48, pixel_art=True)\n"
    source += "def draw(): game.draw()"
    files = {"apps/art/dots.pbm": b"P4\n3 2\n\xa0\x60"}
    sim = run_app(source, panel, files=files)
    game, pictures = sim.globals["game"], []
    for art in "dots", "#.# .##":
        game.load({"objects": {"it": {"image": art, "at": (20, 20)}}})
        sim.press("down")
        assert game["it"].size == (3, 2)
        pictures.append(sim.picture)
    assert pictures[0] == pictures[1]


def test_a_shape_is_centred_on_its_place_and_lines_start_from_it(table):
    t = table(
        {"a": {"box": (2, 2), "at": (5, 5)}, "b": {"lines": [(10, 2, 11, 2)], "at": (20.5, 7.5)}}
    )
    assert t.ink() == {(4, 4), (5, 4), (4, 5), (5, 5), (30, 9), (31, 9)}


def test_text_is_drawn_in_the_small_font(table):
    t = table({"label": {"text": "x12", "at": (20, 20)}})
    assert t.game["label"].size == (15, 8)
    assert t.ink() and all(12 <= x < 28 and 16 <= y < 24 for x, y in t.ink())


@pytest.mark.parametrize("panel", PANELS)
def test_the_world_fills_the_panel_and_keeps_shapes_square(table, panel):
    t = table(panel=panel, size=(100, 50))
    game = t.game
    assert min(game.width / 100, game.height / 50) == approx(1)
    frame = {"box": (game.width, game.height), "hollow": True}
    game.load({"objects": {"frame": frame | {"at": (game.width / 2, game.height / 2)}}})
    width, height = t.sim.shell.screen.layout.field()
    ink = t.ink()
    assert {(0, 0), (width - 1, height - 1)} <= ink and len(ink) == 2 * (width + height) - 4
    across, down = game.measure({"box": (10, 10)})
    assert across == down == approx(10, abs=game.dot / 2)


def test_mirrored_lines_stay_symmetrical_at_any_scale(table):
    lines = [(-1, -4, -4, 4, 0, 1), (1, -4, 4, 4, 0, 1)]
    for width in 124, 83, 62, 47:
        picture = rows(table({"it": {"lines": lines, "at": (9, 9)}}, size=(width, 1)).ink())
        assert all(row == row[::-1] for row in picture.split())


def test_objects_can_be_spawned_moved_launched_and_removed(table):
    t = table({"dot": {"box": (1, 1), "at": [(1.5, 1.5), (3.5, 1.5)]}})
    first, second = t.game.all("dot")
    assert t.ink() == {(1, 1), (3, 1)}
    first.at = 7.5, 7.5
    second.remove()
    second.remove()
    third = t.game.spawn("dot", (9.5, 9.5))
    assert t.ink() == {(7, 7), (9, 9)}
    third.velocity = 30, 40
    t.step(0.1)
    assert t.ink() == {(7, 7), (12, 13)}
    assert (third.at, third.speed) == ((12.5, 13.5), 50)
    t.game.load({})
    assert not t.ink()
