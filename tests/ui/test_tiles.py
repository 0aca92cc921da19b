"""The tiles that `grid.tiles` cuts from sheets."""

import random

import pytest

import snail
from snail.ui import tiles
from tests.support.pixels import of_strips
from tests.ui.test_layout import TILES, Bare


def drawn(tile, width, height):
    columns = tile.bitmap(width, height).columns
    return " ".join("".join(".#"[column >> y & 1] for column in columns) for y in range(height))


def test_turns_and_mirroring_apply_in_order():
    _, flag = tiles.cut(["\n... ##.\n... #..\n... #..\n"])
    assert drawn(flag, 3, 3) == "##. #.. #.."
    assert drawn(flag.turned(1), 3, 3) == drawn(flag.turned(-3), 3, 3) == "### ..# ..."
    assert drawn(flag.mirrored(), 3, 3) == ".## ..# ..#"
    assert drawn(flag.turned(1).mirrored(), 3, 3) == "### #.. ..."
    assert drawn(flag.mirrored().turned(1), 3, 3) == "... ..# ###"


@pytest.mark.parametrize(
    ("side", "solid"), [(1, 1), (2, 1), (4, 1), (5, 0), (6, 0), (8, 1), (10, 0)]
)
def test_a_cell_gets_the_most_detailed_size_that_nearly_fills_it(side, solid):
    (tile,) = tiles.cut(["##\n##", ".....\n" * 5])
    assert set(drawn(tile, side, side)) - {" "} == {".#"[solid]}


def test_a_picture_draws_out_its_edges_and_a_frame_its_middle():
    (tile,) = tiles.cut(["#.#\n...\n###"])
    assert drawn(tile, 5, 4) == "##.## ..... ##### #####"
    (frame,) = tiles.cut(["####\n##.#\n#..#\n####"])
    assert drawn(frame.around(2), 7, 5) == "####### ##.#.## #.....# ##.#.## #######"


@pytest.mark.parametrize("sheets", [[], [""], ["# #\n#"], ["# #", "#"], ["##\n#"], ["#x"]])
def test_a_ragged_sheet_is_refused(sheets):
    with pytest.raises(ValueError, match="picture"):
        tiles.cut(sheets)


def test_a_grid_without_a_border_does_not_take_its_cells_from_an_earlier_app(run_app):
    sim = run_app("field = snail.grid(2, 2, border=False)\ndef draw(): snail.board(field)")
    fresh = sim.picture
    sim.press("back")
    sim.open("snake")
    sim.press("ok", "back", "back")
    sim.open("probe")
    assert sim.picture == fresh


@pytest.mark.parametrize("rows", [8, 9, 10, 12, 16, 21, 32])
def test_flipping_small_cells_equals_painting_them_and_sends_all_that_changed(rows):
    bare, chance = Bare(), random.Random(rows)
    grid = snail.grid(9, rows, border=False)
    screen = [("board", grid)]
    after = bare.show(screen)
    for _ in range(60):
        for _ in range(chance.randrange(6)):
            grid[chance.randrange(9), chance.randrange(rows)] = chance.choice(TILES)
        before, after = after, bare.show(screen)
        flipped = of_strips([old ^ new for old, new in zip(before, after, strict=True)])
        assert all(bare.spans[y >> 4][0] <= x < bare.spans[y >> 4][1] for x, y in flipped)
    bare.show([])
    assert bare.show(screen) == after


def test_a_box_slices_neither_a_picture_nor_a_rule():
    box = [("box",), ("text", "Sure?")]
    under = [("image", ["#" * 30] * 22), ("rule",), ("image", ["#" * 30] * 22)]
    assert Bare((300, 400)).show(under + box) == Bare((300, 400)).show(box)
