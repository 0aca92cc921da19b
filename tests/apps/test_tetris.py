import pytest

FULL = 1023


def cells(sim, tile):
    field = sim.globals["field"]
    return {(x, y) for x in range(10) for y in range(20) if field[x, y] == tile}


@pytest.fixture
def game(boot):
    """Resumes a saved game: the queue of pieces, the rows at the bottom, and the piece's place."""

    def start(queue="TIO", rows=(), turn=0, left=3, top=0, lines=0, panel=None):
        numbers = [0, 0, lines, turn, left, top, *[0] * (20 - len(rows)), *rows]
        sim = boot("tetris", panel, saves={"tetris": " ".join(map(str, numbers)) + ";" + queue})
        sim.press("ok")
        return sim

    return start


def test_pieces_come_in_shuffled_bags_of_seven(boot):
    sim = boot("tetris")
    sim.press("ok")
    seen = ""
    for _ in range(28):
        seen += sim.globals["queue"][0]
        sim.globals["next_piece"]()
    bags = [seen[at : at + 7] for at in range(0, 28, 7)]
    assert all(sorted(bag) == sorted("IOTSZJL") for bag in bags)
    assert len(set(bags)) > 1


def test_the_side_column_has_the_next_piece_and_the_figures(game):
    sim = game("TIO", lines=23)
    assert sim.lines == ["Next", "Score  0", "Lines  23", "Level  3", "Best  0"]
    assert [sim.globals["preview"][x, 1] for x in range(4)] == ["solid"] * 4


def test_a_held_direction_moves_the_piece_to_the_wall_and_no_further(game):
    sim = game()
    sim.hold("left", 600)
    assert cells(sim, "solid") == {(1, 0), (0, 1), (1, 1), (2, 1)}


def test_up_turns_clockwise_and_four_turns_come_back(game):
    sim = game()
    before = cells(sim, "solid")
    sim.press("up")
    assert cells(sim, "solid") == {(4, 0), (4, 1), (5, 1), (4, 2)}
    sim.press("up", "up", "up")
    assert cells(sim, "solid") == before


@pytest.mark.parametrize(("left", "columns"), [(-2, {0, 1, 2, 3}), (7, {6, 7, 8, 9})])
def test_a_turn_kicks_off_the_wall(game, left, columns):
    sim = game("ITO", turn=1, left=left, top=5)
    sim.press("up")
    assert {x for x, _ in cells(sim, "solid")} == columns


def test_a_turn_with_no_room_does_nothing(game):
    sim = game("ITO", rows=[FULL ^ 16] * 10, turn=1, left=2, top=15)
    sim.press("up")
    assert cells(sim, "solid") == {(4, y) for y in range(15, 19)}


def test_a_hard_drop_lands_on_the_ghost(game):
    sim = game(rows=[8, 24, 24])
    ghost = cells(sim, "dot")
    assert ghost == {(4, 15), (3, 16), (4, 16), (5, 16)}
    sim.press("ok")
    assert ghost < cells(sim, "block")
    assert sim.globals["queue"][0] == "I"


def test_a_soft_drop_moves_one_row_at_once(game):
    sim = game()
    sim.press("down")
    assert sim.globals["top"] == 1


@pytest.mark.parametrize(("count", "points"), [(1, 100), (2, 300), (3, 500), (4, 800)])
def test_full_rows_clear_and_what_was_above_comes_down(game, count, points):
    sim = game("ITO", rows=[2] + [FULL - 1] * count, turn=1, left=-2, top=16)
    sim.press("ok")
    assert sim.lines[1:3] == [f"Score  {points}", f"Lines  {count}"]
    assert cells(sim, "block") == {(1, 19)} | {(0, 19 - y) for y in range(4 - count)}


@pytest.mark.parametrize(("lines", "rows"), [(0, 1), (50, 3), (500, 15)])
def test_gravity_rises_with_the_level(game, lines, rows):
    sim = game(lines=lines)
    sim.wait(1200)
    assert sim.globals["top"] == rows


def test_topping_out_ends_the_game_and_keeps_the_best(boot):
    sim = boot("tetris")
    while "Game over" not in sim.lines:
        sim.press("ok")
    best = sim.globals["score"]
    assert f"New record: {best}!" in sim.lines
    assert sim.blob() == str(best)
    sim.press("ok")
    assert cells(sim, "block") == set()
    assert sim.lines[1::3] == ["Score  0", f"Best  {best}"]


def test_a_game_that_is_left_resumes_where_it_was(game):
    sim = game("TIOSZ")
    sim.press("left", "ok", "up", "down", "back")
    paused, queue = sim.picture, sim.globals["queue"]
    sim.wait(5000)
    assert sim.picture == paused
    sim.press("back")
    assert sim.app == ""
    sim.reboot()
    assert (sim.picture, sim.globals["queue"]) == (paused, queue)


def test_on_e_ink_presses_do_not_wait_for_the_panel(game):
    sim = game(panel="eink29")
    for _ in range(3):
        for down in True, False:
            sim.set_button("left", down)
            sim.wait(20)
    assert sim.rig.panel.busy
    assert sim.globals["left"] == 0


@pytest.mark.parametrize("blob", ["x", "5;", "1 2 3;IO", "0 0 0 9 3 0" + " 0" * 20 + ";IO", ";"])
def test_a_garbled_save_starts_afresh(boot, blob):
    sim = boot("tetris", saves={"tetris": blob})
    sim.press("ok")
    assert len(cells(sim, "solid")) == 4
