import pytest

from tests.support.apps import SCREENS, damaged, open_on, reopen_with

# Mines in the top right and bottom right corners, and the cursor at the top left.
FIELD = "cccC" + "cccc" + "cccC"


@pytest.fixture
def game(boot):
    def start(cells=FIELD, cursor=0):
        return boot("minesweeper", saves={"minesweeper": f"1 0 4 0 4 3 {cursor} {cells}"})

    return start


def cells(sim):
    return "".join(sim.globals["cells"])


@pytest.mark.parametrize("level", range(3))
def test_the_first_dig_is_safe_and_opens_ground_wherever_it_is(boot, level):
    app = boot("minesweeper").globals
    app["level"] = level
    app["new_game"]()
    columns = app["field"].columns
    for cell in range(len(app["cells"])):
        app["new_game"]()
        app["point_at"](cell % columns, cell // columns)
        app["lay_mines"]()
        app["dig"]()
        assert all(app["cells"][near] == "d" for near in app["around"](cell))
        assert app["cells"].count("C") == len(app["cells"]) * (12, 16, 21)[level] // 100


def test_empty_ground_opens_as_far_as_the_numbers(game):
    sim = game()
    sim.press("ok")
    assert sim.lines[0] == ". . 1 . / . . 2 . / . . 1 ."
    assert cells(sim) == "dddC" + "dddc" + "dddC"


def test_digging_every_safe_cell_wins_and_is_counted(game):
    sim = game()
    sim.press("ok", "left", "down", "ok")
    assert "Cleared!" in sim.text
    assert sim.blob() == "1 0 5 0"


def test_a_mine_ends_the_game_for_good(game):
    sim = game()
    sim.press("left", "ok")
    assert "Boom!" in sim.text
    assert sim.globals["field"][3, 2] == sim.globals["MINE"]
    sim.reboot()
    assert "> Normal  4" in sim.lines


def test_back_flags_a_covered_cell_and_a_flag_cannot_be_dug(game):
    sim = game(cursor=3)
    sim.press("back", "ok")
    assert cells(sim) == "cccF" + FIELD[4:]
    assert "1 left" in sim.text
    sim.press("back")
    assert cells(sim) == FIELD


@pytest.mark.parametrize(
    ("before", "after"),
    [("dddFdddcdddF", "Cleared!"), ("dddFdddcdddC", "1 left"), ("dddFdddfdddC", "Boom!")],
)
def test_ok_on_a_number_digs_round_it_only_once_it_has_its_flags(game, before, after):
    sim = game(before, cursor=6)
    sim.press("ok")
    assert after in sim.text


def test_back_on_open_ground_leaves(game):
    sim = game()
    sim.press("ok", "down", "back")
    assert sim.app == ""
    assert sim.blob("minesweeper") == "1 0 4 0 4 3 4 dddCdddcdddC"


def test_holding_back_to_leave_plants_no_flag(game):
    sim = game()
    sim.hold("back", 1100)
    assert sim.app == ""
    assert sim.blob("minesweeper").endswith(" " + FIELD)


def test_it_resumes_after_a_power_cut(boot):
    sim = boot("minesweeper")
    sim.press("up", "ok", "left", "ok")
    before = sim.picture
    sim.reboot()
    assert sim.picture == before
    assert sim.globals["phase"] == "play"


def test_a_game_too_large_for_the_screen_is_dropped_but_not_the_record(boot):
    sim = boot("minesweeper", saves={"minesweeper": "0 7 0 0 9 12 0 C" + "c" * 107})
    assert "> Easy  7" in sim.lines


def test_it_survives_any_damage_to_its_save(game):
    sim = game()
    for blob in damaged("1 0 4 0 4 3 11 dddFdddfdddC"):
        reopen_with(sim, "minesweeper", blob)
        sim.press("ok", "ok")
        assert sim.fits
        assert sim.globals["check"](sim.blob()), blob
    assert not sim.globals["check"]("1 0 4 0 4 3 11 dddF")


@pytest.mark.parametrize(("panel", "large"), SCREENS)
def test_a_game_fits_and_outlives_a_change_of_text_size(boot, panel, large):
    sim = open_on(boot, "minesweeper", panel, large)
    for key in "up", "ok", "ok":
        assert sim.fits, sim.text
        sim.press(key)
    before = cells(sim)
    sim.shell.saver.store.save("/settings", f"large={not large:d}")
    sim.reboot()
    assert cells(sim) == before
    assert sim.fits
    assert "…" not in sim.text
