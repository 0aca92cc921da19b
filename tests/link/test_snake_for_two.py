import os
import random

import pytest

from host_sim.testing import Cable
from tests.support.link import choose_two_players


def duel(console):
    return console.globals["duel"]


def arena(console):
    return duel(console).arena


@pytest.fixture
def start(boot):
    """Gives player 0, player 1 and the cable, with a round about to start."""

    def begin(panels=("oled", "oled"), blobs=("0 0 0 0", "0 0 0 0")):
        consoles = [
            boot("snake", p, saves={"snake": b}) for p, b in zip(panels, blobs, strict=True)
        ]
        cable = Cable(*consoles)
        for console in consoles:
            choose_two_players(console)
        for console in consoles:
            console.press("ok")
        consoles[0].run(3000, lambda: not any(duel(it).offer for it in consoles))
        return *sorted(consoles, key=lambda console: arena(console).me), cable

    return begin


def steps(first, second, count):
    first.run(3000, lambda: not (duel(first).offer or duel(second).offer))
    goal = arena(first).steps + count
    first.run(20_000, lambda: arena(first).steps >= goal and arena(second).steps >= goal)
    assert arena(first).steps == arena(second).steps == goal


def place(first, second, snakes, apple=(0, 0)):
    """Each snake is its tail's cell, its length and its way."""
    for console in first, second:
        game = arena(console)
        game.field.clear()
        game.field[apple], game.apple = console.globals["APPLE"], apple
        for n, ((x, y), length, way) in enumerate(snakes):
            dx, dy = console.globals["MOVES"][way]
            game.snakes[n][:] = [((x + dx * at, y + dy * at), way) for at in range(length)]
            for cell, _ in game.snakes[n]:
                game.field[cell] = "solid"
        duel(console).heading = snakes[game.me][2]


def results(first, second):
    first.wait(4000)
    return first.lines[0], second.lines[0]


def steer(console, chance):
    """Head for the apple by a free cell."""
    game, moves = arena(console), console.globals["MOVES"]
    x, y = game.snakes[game.me][-1][0]

    def cost(way):
        to = (x + moves[way][0]) % game.field.columns, (y + moves[way][1]) % game.field.rows
        blocked = game.field[to] is not None and to != game.apple
        return blocked, abs(to[0] - game.apple[0]) + abs(to[1] - game.apple[1]) + chance.random()

    if not duel(console).turns:
        console.set_button(console.globals["DIRECTIONS"][min(range(4), key=cost)], True)


@pytest.mark.parametrize(
    ("panels", "size"), [(("oled", "eink29"), (30, 12)), (("eink42", "oled"), (19, 12))]
)
def test_both_play_the_same_game_through_noise(start, panels, size):
    *consoles, cable = start(panels, ("0 1 0 0",) * 2)
    cable.noise = 0.01
    chance, histories = random.Random(3), ({}, {})
    for console, history in zip(consoles, histories, strict=True):
        game = arena(console)
        assert (game.field.columns, game.field.rows) == size
        console.on_frame = lambda game=game, history=history: history.update(
            {game.steps: repr((game.snakes, game.apple))}
        )
    for _ in range(250):
        for console in consoles:
            steer(console, chance)
        consoles[0].wait(30)
        for console in consoles:
            console.rig.pressed.clear()
            assert console.fits
        consoles[0].wait(30)
        assert abs(arena(consoles[0]).steps - arena(consoles[1]).steps) <= 1
    common = min(map(max, histories))
    assert common > 15 and sum(map(len, arena(consoles[0]).snakes)) > 6
    # Every step was drawn on both panels, and was the same.
    assert all(histories[0][n] == histories[1][n] for n in range(1, common))


@pytest.mark.parametrize(
    ("snakes", "expected"),
    [
        ([((5, 5), 3, 1), ((11, 5), 3, 3)], ("A draw", "A draw")),  # into the same cell
        ([((5, 5), 3, 1), ((10, 5), 3, 3)], ("A draw", "A draw")),  # through each other
        ([((5, 5), 3, 1), ((8, 3), 5, 2)], ("You lose", "You win")),  # into a body
        ([((5, 5), 3, 1), ((8, 2), 3, 0)], ("You win", "You lose")),  # into the wall
    ],
)
def test_a_crash_ends_the_round_on_both(start, snakes, expected):
    first, second, _ = start()
    place(first, second, snakes)
    assert results(first, second) == expected
    first.press("ok")
    assert first.lines == ["Ready", "Waiting for them.", "BACK menu"]
    second.press("ok")
    steps(first, second, 2)
    assert arena(first).snakes == arena(second).snakes


def test_a_tail_moves_out_of_the_way_unless_its_snake_eats(start):
    snakes = [((5, 5), 3, 1), ((8, 5), 3, 2)]
    first, second, _ = start()
    place(first, second, snakes)
    steps(first, second, 1)
    place(first, second, snakes, apple=(8, 8))
    assert results(first, second) == ("You lose", "You win")


def test_an_apple_counts_for_its_eater_and_not_towards_the_best_for_one(start):
    first, second, _ = start(blobs=("7 0 0 0", "0 0 0 0"))
    place(first, second, [((5, 5), 3, 1), ((20, 8), 3, 3)], apple=(8, 5))
    steps(first, second, 2)
    assert (first.text, second.text) == ("You 1  Them 0", "You 0  Them 1")
    kept = first.globals["game"]._kept
    assert kept["best 2"] == 1 and kept["best 1"] in (0, 7)


@pytest.mark.parametrize(("theirs", "wraps"), [("0 1 0 0", True), ("0 0 0 0", False)])
def test_the_walls_wrap_only_if_both_ask(start, theirs, wraps):
    first, second, _ = start(blobs=("0 1 0 0", theirs))
    first.wait(9000)
    assert first.globals["game"].under_way == second.globals["game"].under_way == wraps


def test_a_pause_and_a_pulled_cable_stop_both(start):
    first, second, cable = start()
    steps(first, second, 2)
    first.press("back")
    first.wait(3000)
    assert (first.lines[0], second.text) == ("Paused", "You 0  They paused")
    assert arena(second).steps <= 3
    first.press("ok")
    steps(first, second, 2)
    assert second.text == "You 0  Them 0"
    cable.pull()
    first.wait(3000)
    assert first.text == second.text == "You 0  Check cable"
    cable.plug()
    steps(first, second, 2)
    assert arena(first).snakes == arena(second).snakes


def test_leaving_while_the_other_has_paused_ends_their_round_when_they_resume(start):
    first, second, _ = start()
    steps(first, second, 1)
    second.press("back")
    first.press("back", "back")
    assert (first.app, second.lines[0]) == ("", "Paused")
    second.press("ok")
    second.wait(2000)
    assert second.lines[:2] == ["You win", "They left."]


def test_a_new_game_from_the_pause_gives_the_round_up(start):
    first, second, _ = start()
    steps(first, second, 1)
    first.press("back", "down", "up", "ok")
    first.wait(2000)
    assert (first.lines[0], second.lines[:2]) == ("Ready", ["You win", "They gave up."])
    second.press("ok")
    steps(first, second, 2)


def test_after_a_reset_the_two_can_play_again(start):
    first, second, _ = start()
    steps(first, second, 1)
    first.reboot()
    first.press("ok")
    first.wait(2000)
    assert second.lines[:2] == ["You win", "They left."]
    second.press("ok")
    second.wait(100)
    steps(first, second, 3)
    assert arena(first).snakes == arena(second).snakes


def test_a_reset_of_one_who_was_ready_does_not_start_half_a_round(start):
    first, second, _ = start()
    first.wait(9000)
    first.press("ok")
    second.reboot()
    second.wait(500)
    second.press("ok")
    second.wait(1000)
    steps(first, second, 3)
    assert arena(first).snakes == arena(second).snakes


def test_one_player_loads_nothing_of_the_link_and_going_back_to_one_frees_it(boot):
    sim = boot("snake")
    sim.press("ok")
    assert not {"duel", "snail.tasks.link"} & set(sim.machine.runtime.modules)
    sim.press("back", "down", "down", "ok", "up", "up", "ok")
    assert (sim.lines, sim.pin("GP0").use) == (
        ["Two players", "Link two consoles.", "BACK menu"],
        "uart",
    )
    sim.press("back", "down", "down", "ok", "up", "up", "ok")
    assert (sim.text, sim.pin("GP0").use) == ("Score 0  Best 0", "free")


@pytest.mark.parametrize("seed", range(int(os.environ.get("SNAIL_DUELS", "1"))))
def test_after_any_presses_pulls_and_resets_both_can_play_the_same_round(start, seed):
    *consoles, cable = start()
    chance = random.Random(seed)
    for _ in range(80):
        console = chance.choice(consoles)
        act = chance.choice(["ok"] * 5 + ["back", "back", "up", "left", "wait", "cable", "rare"])
        if not console.app:
            console.press("ok")  # the launcher is still on Snake
        elif act == "wait":
            console.wait(chance.choice((100, 800, 2200)))
        elif act == "cable":
            cable.plugged = chance.random() < 0.7
        elif act != "rare":
            console.press(act)
        elif console.lines[0] == "Paused":
            console.press("down", "up", "ok")  # a new game
        else:
            console.reboot()
    cable.plug()

    def is_young(console):
        game = console.app and console.globals["game"]
        is_playing = game and game.under_way and not duel(console).offer
        return is_playing and 2 <= arena(console).steps < 8 and game.ms < 3200

    for _ in range(60):
        for console in consoles:
            console.press("ok")
            console.wait(400)  # a result takes no press until there has been a rest
        if all(map(is_young, consoles)):
            break
    else:
        pytest.fail(f"stuck at {[console.lines for console in consoles]}")
    first, second = map(arena, consoles)
    consoles[0].run(1000, lambda: first.steps == second.steps)
    assert (first.snakes, first.apple, first.me) == (second.snakes, second.apple, 1 - second.me)
