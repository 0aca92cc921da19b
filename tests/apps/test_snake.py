import pytest

from tests.support.pixels import inked


def cells(sim, *names):
    field, tiles = sim.globals["field"], []
    for name in names:
        tiles += sim.globals[name] if name.endswith("S") else [sim.globals[name]]
    places = [(x, y) for x in range(field.columns) for y in range(field.rows)]
    return {place for place in places if field[place] in tiles}


def body(sim):
    return cells(sim, "HEADS", "STRAIGHTS", "BENDS", "TAILS")


def alive(sim):
    return sim.globals["game"].under_way


def step(sim, *keys):
    """Press keys, then run to the end of the next step."""
    sim.press(*keys)
    head = sim.globals["head"]
    sim.run(1000, lambda: sim.globals["head"] != head or not alive(sim))


def put_apple(sim, place, tile="APPLE"):
    game = sim.globals
    game["field"][game["apple"]] = None
    game["field"][place] = game[tile]
    game["apple"] = place


def feed(sim, count):
    for _ in range(count):
        way = (sim.globals["turns"] or sim.globals["ways"][-1:])[0]
        put_apple(sim, sim.globals["beyond"](sim.globals["head"], way))
        step(sim)


@pytest.fixture
def play(boot):
    def start(blob="0 0 0 0", panel=None, size=None):
        sim = boot("snake", panel, saves={"snake": blob})
        if size:
            sim.globals["field"] = sim.globals["snail"].grid(*size)
        sim.press("ok")
        if not size:
            put_apple(sim, (0, 0))
        return sim

    return start


def test_it_starts_three_long_in_the_middle_heading_right(play):
    sim = play()
    assert (sim.globals["field"].columns, sim.globals["field"].rows) == (30, 12)
    assert body(sim) == {(13, 6), (14, 6), (15, 6)}
    assert sim.lines == ["Score 0  Best 0"]
    step(sim)
    assert body(sim) == {(14, 6), (15, 6), (16, 6)}


def test_a_step_repaints_and_sends_only_its_cells_at_any_length(play):
    sim = play("0 1 0 0")
    left, top = sim.shell.screen.marks[2][:2]
    for _ in range(2):
        put_apple(sim, (0, 0))
        step(sim)
        before, sent = inked(sim), sim.rig.panel.bytes_received
        step(sim)
        assert len({((x - left) // 4, (y - top) // 4) for x, y in before ^ inked(sim)}) <= 4
        assert sim.rig.panel.bytes_received - sent < 2 * 2 * 128
        feed(sim, 20)


@pytest.mark.parametrize(
    ("keys", "heads"),
    [
        ("up left", [(15, 5), (14, 5), (13, 5)]),
        ("up left down", [(15, 5), (14, 5), (13, 5)]),
        ("up up right", [(15, 5), (16, 5), (17, 5)]),
        ("up down", [(15, 5), (15, 4), (15, 3)]),
        ("left right down", [(15, 7), (15, 8), (15, 9)]),
    ],
)
def test_two_quick_turns_are_both_made_and_none_reverses_it(play, keys, heads):
    sim = play()
    sim.press(*keys.split())
    for head in heads:
        step(sim)
        assert (alive(sim), sim.globals["head"]) == (True, head)


@pytest.mark.parametrize("panel", ["oled", "eink29", "eink42"])
def test_the_body_joins_through_every_bend_and_nowhere_else(play, panel):
    sim = play("0 1 0 0", panel)
    app = sim.globals
    field, path = app["field"], []
    for way in [1, 0, 1, 2, 2, 3, 2, 1, 1, 0, 0, 0, 0, 3, 3, 3, 3, 2]:
        app["apple"] = app["beyond"](app["head"], way)
        app["advance"](way, app["apple"])
        path.append(app["head"])
    sim.press("ok")
    sim.wait(1)
    (mark,) = [mark for mark in sim.shell.screen.marks if mark.painter is field]
    side, ink = mark.content.width, inked(sim)
    for at, (x, y) in enumerate(path[1:-1], 1):
        for dx, dy in app["MOVES"]:
            edge = [
                (
                    mark.x + x * side + (along if dy else (side - 1) * (dx > 0)),
                    mark.y + y * side + (along if dx else (side - 1) * (dy > 0)),
                )
                for along in range(side)
            ]
            assert bool(ink & set(edge)) == ((x + dx, y + dy) in (path[at - 1], path[at + 1]))


@pytest.mark.parametrize(("length", "lives"), [(4, True), (5, False)])
def test_the_head_may_enter_only_the_cell_that_the_tail_frees(play, length, lives):
    sim = play()
    feed(sim, length - 3)
    put_apple(sim, (0, 0))
    for turn in "up", "left", "down":
        step(sim, turn)
    assert alive(sim) == lives
    assert len(body(sim)) == length


def test_each_apple_takes_five_ms_off_a_step_down_to_fifty(play):
    sim = play("0 1 0 0")
    periods = []
    for turn in ["right"] * 16 + ["down"] + ["left"] * 16:
        periods.append(sim.shell.stack[-1].period)
        sim.globals["key"](turn)
        feed(sim, 1)
    assert periods == [*range(200, 45, -5), 50, 50]


def test_a_wall_ends_the_game_unless_walls_wrap(play):
    walled, wrapping = play(), play("0 1 0 0")
    for _ in range(15):
        step(walled)
        step(wrapping)
    walled.wait(800)
    assert walled.lines[:2] == ["Game over", "You hit the wall."]
    assert wrapping.globals["head"] == (0, 6)


def test_obstacles_keep_off_the_starting_row_and_are_deadly(play):
    sim = play("0 0 1 0")
    rocks = cells(sim, "ROCK")
    assert len(rocks) > 3
    assert all(y != 6 for _, y in rocks)
    sim.globals["field"][16, 6] = sim.globals["ROCK"]
    sim.wait(1000)
    assert "You hit a rock." in sim.lines


def test_one_apple_in_ten_is_golden_if_chosen(play):
    for blob, low, high in ("0 0 0 1", 70, 130), ("0 0 0 0", 0, 0):
        game, golden = play(blob).globals, 0
        for _ in range(1000):
            game["field"][game["apple"]] = None
            game["drop_apple"]()
            golden += game["field"][game["apple"]] is game["GOLDEN"]
        assert low <= golden <= high


def test_a_golden_apple_is_worth_five_and_goes_after_some_seconds(play):
    sim = play("0 1 0 0")
    put_apple(sim, (16, 6), "GOLDEN")
    step(sim)
    assert sim.lines[0] == "Score 5  Best 5"
    put_apple(sim, (0, 0), "GOLDEN")
    sim.globals["golden_left"] = sim.globals["GOLDEN_MS"]
    sim.wait(5000)
    assert cells(sim, "GOLDEN") == {(0, 0)}
    sim.wait(1200)
    assert (len(cells(sim, "GOLDEN")), len(cells(sim, "APPLE"))) == (0, 1)


def test_no_stale_tick_fires_after_a_pause_or_a_new_game(play):
    sim = play()
    sim.wait(100)
    sim.press("back")
    assert "Paused" in sim.lines
    sim.wait(5000)
    for _ in range(2):
        sim.press("ok")
        sim.wait(140)
        assert sim.globals["head"] == (15, 6)
        sim.wait(30)
        assert sim.globals["head"] == (16, 6)
        sim.run(9000, lambda: "Game over" in sim.lines)


def test_back_twice_leaves_and_the_best_and_options_are_kept(boot):
    sim = boot("snake")
    sim.press("down", "ok", "back", "ok")
    feed(sim, 1)
    sim.press("back", "back")
    assert sim.app == ""
    sim.reboot()
    assert "Best 1" in sim.lines
    sim.press("down")
    assert "> Gold apples  on" in sim.lines


def test_the_best_and_the_options_that_release_1_0_0_saved_hold_until_they_change(boot):
    sim = boot("snake", saves={"snake": "3 1 0 1"})
    assert "Best 3" in sim.lines
    sim.press("down")
    assert sim.lines[1:5] == ["> Gold apples  on", "Players  1", "Rocks  off", "Walls  wrap"]
    sim.press("ok")
    sim.reboot()
    assert "Best 3" in sim.lines
    options = {"Gold apples": "off", "Players": "1", "Rocks": "off", "Walls": "wrap"}
    assert sim.globals["game"].options == options


def test_eating_and_crashing_are_heard(boot):
    sim = boot("snake", settings={"SNAIL_PIN_SPEAKER": "GP22"})
    sim.press("ok")
    feed(sim, 1)
    put_apple(sim, (0, 0))
    sim.wait(4000)
    assert [round(sound.hz, -1) for sound in sim.sounds[-5:]] == [1050, 1570, 390, 330, 260]


@pytest.mark.parametrize(("best", "line"), [(1, "New best: 2"), (2, "Score 2")])
def test_only_a_record_is_announced(play, best, line):
    sim = play(f"{best} 0 0 0")
    feed(sim, 2)
    put_apple(sim, (0, 0))
    sim.wait(4000)
    assert line in sim.lines


def test_a_bot_fills_a_small_board_and_wins(play):
    sim = play(size=(6, 4))
    while alive(sim):
        assert len(cells(sim, "APPLE")) == 1
        assert len(body(sim)) == 3 + sim.globals["game"].score
        # A round trip through every cell: along the rows, and home up the first column.
        x, y = sim.globals["head"]
        if x == 0:
            way = "up" if y else "right"
        elif y % 2 == 0:
            way = "right" if x < 5 else "down"
        else:
            way = "left" if x > 1 or y == 3 else "down"
        sim.globals["key"](way)
        step(sim)
    sim.wait(800)
    assert "You win" in sim.lines
    assert len(body(sim)) == 24


def test_on_e_ink_every_step_is_a_refresh(play):
    sim = play("0 1 0 0", "eink29")
    x, refreshes = sim.globals["head"][0], len(sim.rig.panel.refreshes)
    sim.wait(4000)
    assert sim.rig.panel.refreshes[refreshes:] == ["partial"] * (sim.globals["head"][0] - x)
    assert 9 <= sim.globals["head"][0] - x <= 10
