import pytest

FULL = 1023


def cells(sim, tile):
    """Where the falling piece ("solid"), its "ghost" or the landed "bricks" are shown."""
    field = sim.globals["field"]
    tiles = {"ghost": [sim.globals["GHOST"]], "bricks": sim.globals["BRICKS"]}.get(tile, [tile])
    return {(x, y) for x in range(10) for y in range(20) if field[x, y] in tiles}


def map_rows(rows):
    return [sum(1 << x for x, dot in enumerate(row) if dot == "#") for row in rows]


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
    assert [sim.globals["preview"][x, 1] for x in range(4)] == [sim.globals["BRICKS"][0]] * 4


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


def test_the_kicks_are_those_that_the_rotation_systems_offsets_give(game):
    """SRS is also stated as five offsets for each position; a kick is the difference of two."""
    still = [(0, 0)] * 5
    right = [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)]
    offsets = {
        "KICKS": [still, right, still, [(-x, y) for x, y in right]],
        "KICKS_OF_I": [
            [(0, 0), (-1, 0), (2, 0), (-1, 0), (2, 0)],
            [(-1, 0), (0, 0), (0, 0), (0, 1), (0, -2)],
            [(-1, 1), (1, 1), (-2, 1), (1, 0), (-2, 0)],
            [(0, 1), (0, 1), (0, 1), (0, -1), (0, 2)],
        ],
    }
    app = game().globals
    for name, table in offsets.items():
        for turn, kicks in enumerate(app[name]):
            pairs = zip(table[turn], table[(turn + 1) % 4], strict=True)
            steps = [(a - c, b - d) for (a, b), (c, d) in pairs]
            assert list(kicks) == [(x - steps[0][0], y - steps[0][1]) for x, y in steps]


def test_a_flat_i_on_the_floor_turns(game):
    sim = game("ITO", top=18)
    sim.press("up")
    assert cells(sim, "solid") == {(6, y) for y in range(16, 20)}


def test_the_last_kick_makes_a_t_spin_triple(game):
    rows = ["##........", "#.........", "#.########", "#..#######", "#.########"]
    sim = game(rows=map_rows(rows), left=1, top=15)
    sim.press("up", "ok", "left")
    assert sim.lines[2] == "Lines  3"
    assert cells(sim, "bricks") == {(0, 18), (1, 18), (0, 19)}


def test_rows_between_full_rows_come_down_with_their_own_bricks(game):
    sim = game("ITO", map_rows([".#", "." + "#" * 9, "..#", "." + "#" * 9]), 1, -2, 16)
    sim.press("ok", "down")
    assert cells(sim, "bricks") == {(0, 18), (1, 18), (0, 19), (2, 19)}
    assert sim.globals["field"][0, 19] is sim.globals["BRICKS"][0]


def test_a_piece_turns_above_the_well_but_may_not_land_there(game):
    sim = game("ITO", rows=[FULL - 1] * 17, top=-1)
    sim.press("up")
    assert cells(sim, "solid") == {(5, 0), (5, 1), (5, 2)}
    sim.press("ok")
    assert not sim.globals["game"].under_way


def test_a_resting_piece_locks_after_half_a_second_even_if_down_is_pressed(game):
    sim = game(top=18, lines=500)
    began = sim.now
    sim.press("down", "down")
    sim.run(2000, lambda: sim.globals["queue"][0] != "T")
    assert 400 < sim.now - began <= 500


@pytest.mark.parametrize("keys", [("left", "right"), ("up", "up")])
def test_moves_put_off_the_lock_but_not_for_ever(game, keys):
    sim = game("ITO", top=18, lines=500)
    moves = 0
    while sim.globals["queue"][0] == "I" and moves < 40:
        sim.press(keys[moves % 2])
        sim.wait(300)
        moves += 1
    assert 10 < moves < 20


def test_a_held_down_hurries_one_piece_and_a_new_press_the_next(game):
    sim = game()
    sim.hold("down", 4000)
    assert (sim.globals["queue"][0], sim.globals["top"]) == ("I", 1)
    sim.hold("down", 600)
    assert sim.globals["top"] >= 6


def test_a_held_up_turns_once(game):
    sim = game()
    sim.hold("up", 400)
    assert sim.globals["turn"] == 1


def test_a_hard_drop_lands_on_the_ghost(game):
    sim = game(rows=[8, 24, 24])
    ghost = cells(sim, "ghost")
    assert ghost == {(4, 15), (3, 16), (4, 16), (5, 16)}
    sim.press("ok")
    assert ghost < cells(sim, "bricks")
    assert sim.globals["queue"][0] == "I"


def test_a_soft_drop_moves_one_row_at_once(game):
    sim = game()
    sim.press("down")
    assert sim.globals["top"] == 1


@pytest.mark.parametrize(("count", "points"), [(1, 100), (2, 300), (3, 500), (4, 800)])
def test_full_rows_clear_and_what_was_above_comes_down(game, count, points):
    sim = game("ITO", rows=[2] + [FULL - 1] * count, turn=1, left=-2, top=16)
    sim.press("ok")
    assert len(cells(sim, "checker")) == 10 * count
    sim.wait(200)
    assert sim.lines[1:3] == [f"Score  {points}", f"Lines  {count}"]
    assert cells(sim, "bricks") == {(1, 19)} | {(0, 19 - y) for y in range(4 - count)}


@pytest.mark.parametrize(("lines", "rows"), [(0, 1), (50, 3), (500, 15)])
def test_gravity_rises_with_the_level(game, lines, rows):
    sim = game(lines=lines)
    sim.wait(1200)
    assert sim.globals["top"] == rows


def test_topping_out_ends_the_game_and_keeps_the_best(boot):
    sim = boot("tetris")
    sim.press(*["ok"] * 20)
    sim.wait(800)
    best = sim.globals["game"].score
    assert f"New best: {best}" in sim.lines
    sim.reboot()
    sim.press("ok")
    assert cells(sim, "bricks") == set()
    assert sim.lines[1::3] == ["Score  0", f"Best  {best}"]


def test_a_game_that_is_left_resumes_where_it_was(game):
    sim = game("TIOSZ")
    sim.press("left", "ok", "up", "down", "back")
    left = cells(sim, "solid"), cells(sim, "bricks"), sim.globals["queue"]
    sim.wait(5000)
    assert "Paused" in sim.lines
    sim.press("back")
    assert sim.app == ""
    sim.reboot()
    sim.press("ok")
    assert (cells(sim, "solid"), cells(sim, "bricks"), sim.globals["queue"]) == left
    assert sim.lines[1] == "Score  36"


def test_the_saves_of_release_1_0_0_keep_their_meaning(boot):
    blob = "108 108 0 1 2 2 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 128 385 255;SLZO"
    sim = boot("tetris", saves={"tetris": blob})
    sim.press("ok")
    assert sim.lines[1::3] == ["Score  108", "Best  108"]
    assert cells(sim, "solid") == {(3, 2), (3, 3), (4, 3), (4, 4)}
    assert len(cells(sim, "bricks")) == 12
    assert "Best 108" in boot("tetris", saves={"tetris": "108"}).lines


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
