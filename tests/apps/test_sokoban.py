from pathlib import Path

import pytest

from tests.support.apps import PANELS

SOLUTIONS = Path(__file__).with_name("sokoban_solutions.txt").read_text().split()
KEYS = {"u": "up", "d": "down", "l": "left", "r": "right"}


@pytest.fixture
def level(boot):
    def start(number, panel=None, **options):
        sim = boot("sokoban", panel, **options)
        sim.press("ok", *["down"] * (number - 1), "ok")
        return sim

    return start


def walk(sim, moves):
    sim.press(*[KEYS[move] for move in moves])


def shown(app):
    field = app["field"]
    return [field[x, y] for x in range(field.columns) for y in range(field.rows)]


def test_each_of_thirty_levels_is_solved_in_its_par_and_undone_to_its_start(level):
    app = level(1).globals
    assert len(SOLUTIONS) == len(set(SOLUTIONS)) == len(app["PARS"]) == 30
    for number, moves in enumerate(SOLUTIONS):
        app["begin"](number)
        assert app["field"].columns <= 9 and app["field"].rows <= 7
        start = app["player"], set(app["crates"])
        for move in moves:
            assert app["crates"] != app["marks"]
            app["move"](move)
        assert app["crates"] == app["marks"]
        assert len(app["path"]) == app["PARS"][number]
        while app["path"]:
            app["undo"]()
        assert (app["player"], app["crates"]) == start
        undone = shown(app)
        app["begin"](number)
        assert undone == shown(app)


def test_each_five_levels_take_more_moves_than_the_five_before():
    totals = [len("".join(SOLUTIONS[at : at + 5])) for at in range(0, 30, 5)]
    assert totals == sorted(totals)


def test_a_crate_is_stopped_by_a_wall_or_another_crate(level):
    sim = level(3)
    walk(sim, "lrrr")
    assert (sim.globals["path"], sim.globals["crates"]) == ("R", {(3, 2), (4, 2)})
    walk(sim, "urdd")
    assert sim.globals["crates"] == {(3, 3), (4, 2)}


def test_a_held_button_walks_up_to_a_crate_and_does_not_push_it(level):
    sim = level(1)
    sim.hold("right", 900)
    assert sim.globals["path"] == "r"


def test_ok_goes_back_to_just_before_the_last_push(level):
    sim = level(1)
    walk(sim, "rrul")
    sim.press("ok")
    assert (sim.globals["player"], sim.globals["crates"]) == ((2, 2), {(3, 2)})
    assert "Moves  1" in sim.lines


def test_solving_leads_on_and_the_fewest_moves_are_kept(level):
    sim = level(1)
    for moves, heading, listed in [
        ("udrrr", "Solved!", "in 5"),
        ("ududrrr", "Solved!", "in 5"),
        ("rrr", "Perfect!", "at par"),
    ]:
        walk(sim, moves)
        sim.wait(800)
        assert sim.lines[:3] == [heading, f"{len(moves)} moves, par 3", "1 of 30 solved"]
        sim.press("ok")
        assert sim.lines[0] == "Level 2"
        sim.reboot()
        sim.press("down", "ok")
        assert sim.lines[1:3] == [f"Level 1, {listed}", "> Level 2"]
        sim.press("up", "ok")


def test_a_level_under_way_and_its_undo_outlive_a_power_cut(level):
    sim = level(2)
    walk(sim, "dr")
    before = sim.picture
    sim.reboot()
    sim.press("ok")
    assert sim.picture == before
    sim.press("ok")
    assert sim.globals["crates"] == {(2, 2)}


def test_cancelling_the_list_keeps_the_level_and_choosing_restarts_it(level):
    sim = level(2)
    walk(sim, "dr")
    sim.press("back", "down", "ok", "back")
    assert "Moves  2" in sim.lines
    sim.press("back", "down", "ok", "ok")
    assert sim.lines[:2] == ["Level 2", "Moves  0"]
    sim.press("back", "back")
    assert sim.app == ""


@pytest.mark.parametrize("place", ['"99 xyz"', "[1]", '"²"', '"-1 r"', '"0 rrr"'])
def test_a_garbled_place_opens_a_level_that_can_be_played(boot, place):
    sim = boot("sokoban", saves={"sokoban/place": place})
    assert sim.globals["crates"] != sim.globals["marks"]


@pytest.mark.parametrize("panel", PANELS)
def test_the_largest_level_fits_with_large_text(level, panel):
    sim = level(1, panel, saves={"/settings": "large=1"})
    sim.globals["begin"](28)
    walk(sim, "r")
    assert sim.fits and "…" not in sim.text, sim.text
    assert sim.lines[0].split("  ")[0] == "Level 29"


def test_back_in_the_list_of_levels_starts_none(boot):
    sim = boot("sokoban")
    sim.press("ok", "back")
    assert sim.lines[0] == "Paused"
    sim.press("back")
    assert sim.app == ""
