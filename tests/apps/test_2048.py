import random

import pytest

from tests.support.apps import SCREENS, damaged, open_on, reopen_with


@pytest.fixture
def game(boot):
    def start(blob="", panel=None):
        sim = boot("2048", panel, saves={"2048": blob})
        sim.press("ok")
        return sim

    return start


def values(sim):
    return [tile and 1 << tile for tile in sim.globals["tiles"]]


def test_a_new_game_has_two_small_tiles(game):
    tiles = [tile for tile in values(game()) if tile]
    assert len(tiles) == 2
    assert set(tiles) <= {2, 4}


def test_a_line_merges_from_the_wall_and_only_once(game):
    slid = game().globals["slid"]  # it works on powers of two
    assert slid([1, 1, 1, 1]) == ([2, 2, 0, 0], 8)
    assert slid([1, 1, 1, 0]) == ([2, 1, 0, 0], 4)
    assert slid([2, 1, 1, 0]) == ([2, 2, 0, 0], 4)
    assert slid([1, 1, 2, 3]) == ([2, 2, 3, 0], 4)
    assert slid([1, 0, 0, 1]) == ([2, 0, 0, 0], 4)
    assert slid([1, 2, 1, 2]) == ([1, 2, 1, 2], 0)


@pytest.mark.parametrize(("key", "cell"), [("left", 4), ("right", 7), ("up", 1), ("down", 13)])
def test_a_tile_slides_to_the_wall_and_one_more_appears_however_long_the_press(game, key, cell):
    sim = game("0 0 .....5..........")
    sim.hold(key, 600)
    assert values(sim)[cell] == 32
    assert sum(values(sim)) in (34, 36)


def test_a_move_that_moves_nothing_adds_no_tile(game):
    sim = game("0 0 12..............")
    sim.press("left", "up")
    assert sim.lines[1] == "2 4 . . / . . . . / . . . . / . . . ."


def test_undo_takes_back_one_move_and_its_points(game):
    sim = game("0 0 33..............")
    sim.press("left")
    assert sim.lines[0] == "16 pts  Best 16"
    for _ in range(2):
        sim.press("ok")
        assert sim.blob() == "16 0 33.............."


def test_back_pauses_and_then_leaves(game):
    sim = game()
    sim.press("back")
    assert "Paused" in sim.lines
    sim.press("back")
    assert sim.app == ""


def test_2048_is_announced_once(game):
    sim = game("0 0 aa..aa..........")
    sim.press("left")
    sim.wait(800)
    assert "2048!" in sim.text
    sim.press("ok", "up")
    sim.wait(800)
    assert values(sim)[0] == 4096
    assert "2048!" not in sim.text


def test_a_full_board_ends_the_game_and_the_best_stays(game):
    sim = game("900 0 .345456756786789")
    sim.press("left")
    sim.wait(800)
    assert "No moves" in sim.text
    sim.reboot()
    sim.press("ok")
    assert sim.lines[0] == "0 pts  Best 900"
    assert values(sim).count(0) == 14


def test_a_full_board_with_a_pair_plays_on(game):
    assert game("0 0 2345256756786789").lines[1].startswith("4 8 16 32 / 4 32")


def test_a_game_that_release_1_0_0_saved_goes_on(game):
    sim = game("456 456 1....1.223211652")
    assert sim.lines == ["456 pts  Best 456", "2 . . . / . 2 . 4 / 4 8 4 2 / 2 64 32 4"]


def test_a_heavier_tile_has_more_ink_up_to_256(game):
    pictures = [tile.bitmap(26, 12) for tile in game().globals["TILES"]]
    ink = [sum(strip.bit_count() for strip in picture.strips) for picture in pictures]
    assert ink[:9] == sorted(ink[:9])
    assert len({tuple(picture.strips) for picture in pictures[:9]}) == 9


def test_it_resumes_after_a_power_cut(game):
    sim = game()
    sim.press(*random.Random(1).choices(["up", "down", "left", "right"], k=40))
    before = sim.picture
    sim.reboot()
    sim.press("ok")
    assert sim.picture == before


def test_it_survives_any_damage_to_its_save(game):
    sim = game()
    for blob in damaged("2316 1208 1.2.34..5671189h"):
        reopen_with(sim, "2048", blob)
        sim.press("ok", "left")
        assert sim.globals["check"](sim.blob()), blob
    assert not sim.globals["check"]("0 0 1.2")


@pytest.mark.parametrize(("panel", "large"), SCREENS)
def test_every_screen_fits(boot, panel, large):
    sim = open_on(boot, "2048", panel, large, {"2048": "80000 80000 aa..9876........"})
    for key in "ok", "left", "ok":
        assert sim.fits and "…" not in sim.text, sim.text
        sim.press(key)
        sim.wait(1500)


def test_the_largest_tiles_have_labels_that_fit_four_digits(game):
    labels = [tile.label for tile in game().globals["TILES"]]
    assert labels[13:] == ["8192", "16k", "32k", "64k", "128k"]
