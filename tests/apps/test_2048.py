import random

import pytest

from tests.support.apps import SCREENS, damaged, open_on, reopen_with

STUCK_AFTER_LEFT = "0 0 .345456756786789"


@pytest.fixture
def game(boot):
    return lambda blob="": boot("2048", saves={"2048": blob})


def test_a_new_game_has_two_small_tiles(game):
    tiles = [tile for tile in game().globals["tiles"] if tile]
    assert len(tiles) == 2
    assert set(tiles) <= {2, 4}


def test_a_line_merges_from_the_wall_and_only_once(game):
    slid = game().globals["slid"]
    assert slid([2, 2, 2, 2]) == ([4, 4, 0, 0], 8)
    assert slid([2, 2, 2, 0]) == ([4, 2, 0, 0], 4)
    assert slid([4, 2, 2, 0]) == ([4, 4, 0, 0], 4)
    assert slid([2, 2, 4, 8]) == ([4, 4, 8, 0], 4)
    assert slid([2, 0, 0, 2]) == ([4, 0, 0, 0], 4)
    assert slid([2, 4, 2, 4]) == ([2, 4, 2, 4], 0)


@pytest.mark.parametrize(("key", "cell"), [("left", 4), ("right", 7), ("up", 1), ("down", 13)])
def test_a_tile_slides_to_the_wall_and_one_more_appears(game, key, cell):
    sim = game("0 0 .....5..........")
    sim.press(key)
    tiles = sim.globals["tiles"]
    assert tiles[cell] == 32
    assert sum(tiles) in (34, 36)


def test_a_move_that_moves_nothing_adds_no_tile(game):
    sim = game("0 0 12..............")
    sim.press("left", "up")
    assert sim.lines[1] == "2 4 . . / . . . . / . . . . / . . . ."


def test_undo_takes_back_one_move_and_its_points(game):
    sim = game("0 0 33..............")
    sim.press("left")
    assert sim.lines[0] == "16 pts  Best 16"
    sim.press("ok", "ok")
    assert sim.blob() == "16 0 33.............."
    sim.press("ok")
    assert "Undo" not in sim.text


def test_back_closes_the_menu_before_the_app(game):
    sim = game()
    sim.press("ok", "back")
    assert sim.app == "2048"
    sim.press("back")
    assert sim.app == ""


def test_2048_is_announced_once(game):
    sim = game("0 0 aa..aa..........")
    sim.press("left")
    assert "2048!" in sim.text
    sim.press("ok", "up")
    assert sim.globals["tiles"][0] == 4096
    assert "2048!" not in sim.text


def test_a_full_board_ends_the_game_and_the_best_stays(game):
    sim = game("900" + STUCK_AFTER_LEFT[1:])
    sim.press("left")
    sim.reboot()
    assert "No moves" in sim.text
    sim.press("ok")
    assert sim.lines[0] == "0 pts  Best 900"


def test_a_full_board_with_a_pair_plays_on(game):
    assert "No moves" not in game("0 0 2345256756786789").text


def test_it_resumes_after_a_power_cut(game):
    sim = game()
    sim.press(*random.Random(1).choices(["up", "down", "left", "right"], k=40))
    before = sim.picture
    sim.reboot()
    assert sim.picture == before


def test_it_survives_any_damage_to_its_save(game):
    sim = game()
    for blob in damaged("2316 1208 1.2.34..5671189h"):
        reopen_with(sim, "2048", blob)
        sim.press("left")
        assert sim.globals["check"](sim.blob()), blob
    assert not sim.globals["check"]("0 0 1.2")


@pytest.mark.parametrize(("panel", "large"), SCREENS)
def test_every_screen_fits(boot, panel, large):
    sim = open_on(boot, "2048", panel, large, {"2048": "80000 80000 aa..9876........"})
    for key in "left", "ok", "ok":
        sim.press(key)
        assert sim.fits, sim.text
        assert "…" not in sim.text
