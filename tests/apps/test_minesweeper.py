import pytest

from tests.support.apps import SCREENS, damaged, reopen_with

# Mines in the top right and bottom right corners, and the cursor at the top left.
FIELD = "cccC" + "cccc" + "cccC"


@pytest.fixture
def game(boot):
    def start(cells="d" + FIELD[1:], cursor=0, seconds=" 0", panel=None):
        blob = f"1 0 4 0 4 3 {cursor} {cells}{seconds}"
        sim = boot("minesweeper", panel, saves={"minesweeper": blob})
        sim.press("ok")
        return sim

    return start


def cells(sim):
    return "".join(sim.globals["cells"])


def ending(sim):
    sim.wait(800)
    return sim.lines


def test_two_long_presses_dig_on_a_board_with_four_buttons(game):
    sim = game(panel="magtag")
    sim.press("right")
    for _ in range(2):
        sim.hold("right", 700)
        sim.wait(300)
    assert cells(sim)[1] == "d"


@pytest.mark.parametrize("level", range(3))
def test_the_first_dig_is_safe_and_opens_ground_wherever_it_is(boot, level):
    sim = boot("minesweeper", saves={"minesweeper": f"{level} 0 0 0"})
    sim.press("ok")
    app = sim.globals
    for cell in range(len(app["cells"])):
        app["new_game"]()
        app["point_at"](cell)
        app["key"]("ok")
        assert all(app["cells"][near] == "d" for near in app["around"](cell))
        assert app["cells"].count("C") == len(app["cells"]) * (12, 16, 21)[level] // 100


def test_empty_ground_opens_as_far_as_the_numbers(game):
    sim = game(cursor=4)
    sim.press("ok", "ok")
    assert sim.lines[1] == ". . 1 . / . . 2 . / . . 1 ."
    assert cells(sim) == "dddC" + "dddc" + "dddC"


def test_a_win_is_counted_and_timed_across_a_restart_but_not_a_pause(game):
    sim = game("dddCdddcdddC", cursor=7, seconds=" 20")
    sim.wait(5000)
    sim.press("back")
    sim.wait(9000)
    sim.reboot()
    sim.press("ok", "ok", "ok")
    assert ending(sim)[:3] == ["Cleared!", "Normal win 5", "New best: 26 s"]
    assert sim.blob() == "1 0 5 0"


def test_a_game_that_release_1_0_0_saved_goes_on(boot):
    saved = "ddddCdddCCccddddddddcCccddddddddccccddddddddCcCcddddddddcccC"
    sim = boot("minesweeper", saves={"minesweeper": "0 0 0 0 12 5 26 " + saved})
    sim.press("ok")
    assert (cells(sim), sim.globals["field"].cursor) == (saved, (2, 2))
    assert sim.lines[1].startswith(". . . 1 . 1 . 1 . . . . / . . . 1 1 1 . 1")
    assert sim.lines[0].startswith("7 left")


def test_such_a_game_counts_as_a_win_but_has_no_time(game):
    sim = game("dddCdddcdddC", cursor=7, seconds="")
    sim.press("ok", "ok")
    assert ending(sim)[:-1] == ["Cleared!", "Normal win 5"]


def test_a_resumed_game_keeps_its_level_whatever_was_chosen_for_the_next(game):
    sim = game()
    sim.press("back", "down", "ok")
    assert "> Level  Hard" in sim.lines
    sim.reboot()
    assert sim.globals["game"].options == {"Level": "Normal"}


def test_a_mine_ends_the_game_for_good(game):
    sim = game()
    sim.press("left", "ok", "ok")
    assert sim.globals["field"][3, 2] is sim.globals["MINE"]
    assert "Boom!" in ending(sim)
    sim.reboot()
    assert sim.blob() == "1 0 4 0"
    assert "OK play" in sim.text


def test_ok_flags_and_a_later_ok_takes_the_flag_away(game):
    sim = game(cursor=3)
    sim.press("ok")
    assert (cells(sim)[3], sim.lines[0][:6]) == ("F", "1 left")
    sim.wait(500)
    sim.press("ok")
    assert (cells(sim)[3], sim.globals["game"].under_way) == ("C", True)


def test_quick_presses_on_two_cells_or_on_an_old_flag_dig_nothing(game):
    sim = game("dccFcccccccC", cursor=3)
    sim.press("ok", "ok", "up", "ok")
    assert cells(sim) == "dccFcccccccF"


def test_on_e_ink_the_second_press_need_not_wait_for_the_flag(game):
    sim = game(cursor=6, panel="eink42")
    sim.wait(3000)
    for down in True, False, True, False:
        sim.set_button("ok", down)
        sim.wait(90)
    assert sim.rig.panel.busy
    assert cells(sim)[6] == "d"


@pytest.mark.parametrize(
    ("before", "after"),
    [("dddFdddcdddF", "Cleared!"), ("dddFdddcdddC", "1 left"), ("dddFdddfdddC", "Boom!")],
)
def test_ok_on_a_number_digs_round_it_only_once_it_has_its_flags(game, before, after):
    sim = game(before, cursor=6)
    sim.press("ok")
    assert after in "".join(ending(sim))


def test_ok_on_a_number_flags_neighbours_that_must_all_be_mines(game):
    sim = game("cddCdddddddC", cursor=6)
    sim.press("ok")
    assert cells(sim) == "cddFdddddddF"


def test_back_pauses_and_then_leaves_even_before_the_first_dig(boot, game):
    fresh = boot("minesweeper")
    fresh.press("ok")
    for sim in fresh, game(cursor=3):
        sim.press("back")
        assert "Paused" in sim.lines
        sim.press("back")
        assert sim.app == ""
    assert sim.blob("minesweeper") == "1 0 4 0 4 3 3 dccCcccccccC 0"


def test_it_resumes_after_a_power_cut(boot):
    sim = boot("minesweeper")
    sim.press("ok", "left", "ok")
    before = sim.picture
    sim.reboot()
    sim.press("ok")
    assert sim.picture == before


def test_a_game_too_large_for_the_screen_is_dropped_but_not_the_record(boot):
    sim = boot("minesweeper", saves={"minesweeper": "0 7 0 0 9 12 0 Cd" + "c" * 106})
    sim.press("ok", "ok")
    assert sim.blob().startswith("0 7 0 0 12 5 ")


def test_it_survives_any_damage_to_its_save(game):
    sim = game()
    for blob in damaged("1 0 4 0 4 3 11 dddFdddfdddC 7"):
        reopen_with(sim, "minesweeper", blob)
        sim.press("ok", "ok")
        assert sim.fits
        assert sim.globals["check"](sim.blob()), blob
    assert not sim.globals["check"]("1 0 4 0 4 3 11 dddF")


@pytest.mark.parametrize(("panel", "large"), SCREENS)
def test_a_game_fits_and_outlives_a_change_of_text_size(boot, panel, large):
    sim = boot("minesweeper", panel, saves={"/settings": f"large={large:d}"})
    for _ in range(2):
        assert sim.fits, sim.text
        sim.press("ok")
    before = cells(sim)
    sim.shell.saver.store.save("/settings", f"large={not large:d}")
    sim.reboot()
    sim.press("ok")
    assert cells(sim) == before
    assert sim.fits
    assert "…" not in sim.text


@pytest.mark.parametrize(("cursor", "line"), [(0, "2 left"), (6, "2 left  OK clears")])
def test_clearing_is_offered_only_beside_covered_cells(game, cursor, line):
    assert game("dddCdddcdddC", cursor=cursor).lines[0] == line
