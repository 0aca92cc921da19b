import pytest

from host_sim.devices.catalog import LAYOUTS
from tests.support.dialogs import pick

APP = """
    starts = ticks = 0
    def new_game():
        global starts
        starts += 1
        snail.every(100)
    game = snail.game("Pogo", new_game, about="Hop about", EXTRAS)
    def tick():
        global ticks
        ticks += 1
    def key(k):
        if k == "ok":
            game.score += 1
        elif k == "down":
            game.over("You fell.")
        elif k == "left":
            game.over(title="You win", won=True)
        elif k == "right":
            game.pause("Level 2", "Get ready", lambda: print("on"))
    def draw():
        snail.text("Playing %d" % game.score)
"""
OPTIONS = "options={'Speed': ('slow', 'fast')}, best_by='Speed'"


@pytest.fixture
def play(run_app):
    return lambda extras="", panel=None, **more: run_app(
        APP.replace("EXTRAS", extras), panel, **more
    )


def end(sim, key="down"):
    sim.press(key)
    sim.wait(800)
    sim.settle()


def test_a_game_waits_on_its_title_and_back_leaves(play):
    sim = play()
    sim.wait(500)
    assert sim.lines == ["Pogo", "Hop about", "OK play BACK leave"]
    assert sim.globals["starts"] == 0
    sim.press("back")
    assert sim.app == ""


def test_back_pauses_the_ticks_and_the_clock_and_then_leaves(play):
    sim = play()
    sim.press("ok")
    sim.wait(1000)
    sim.press("back")
    ticks, ms = sim.globals["ticks"], sim.globals["game"].ms
    sim.wait(5000)
    assert sim.lines[0] == "Paused"
    sim.press("ok")
    assert (sim.text, sim.globals["ticks"], sim.globals["starts"]) == ("Playing 0", ticks, 1)
    assert 1000 < ms <= sim.globals["game"].ms < 1100
    sim.press("back", "back")
    assert sim.app == ""


def test_the_best_score_is_kept_as_soon_as_it_is_made(play):
    sim = play()
    sim.press("ok", "ok", "ok")
    sim.reboot()
    assert "Best 2" in sim.lines
    sim.press("ok", "ok")
    end(sim)
    assert sim.lines[:4] == ["Game over", "You fell.", "Score 1", "Best 2"]
    sim.press("ok", "ok", "ok", "ok")
    end(sim)
    assert "New best: 3" in sim.lines


@pytest.mark.parametrize("panel", ["oled", "eink29"])
@pytest.mark.parametrize("button", ["ok", "back", "up"])
def test_presses_that_were_meant_for_play_never_dismiss_the_end(play, panel, button):
    sim = play(panel=panel)
    sim.press("ok", "down")
    for _ in range(20):
        for down in True, False:
            sim.set_button(button, down)
            sim.wait(300)
    sim.wait(1500)
    assert (sim.lines[0], sim.globals["starts"]) == ("Game over", 1)
    sim.press("ok")
    assert (sim.text, sim.globals["starts"]) == ("Playing 0", 2)


def test_up_looks_at_the_game_behind_the_card(play):
    sim = play()
    sim.press("ok", "ok")
    end(sim)
    sim.press("up")
    assert sim.text == "Playing 1"
    sim.press("ok")
    assert sim.lines[0] == "Game over"


def test_a_pause_of_the_games_own_goes_on_with_its_function(play):
    sim = play()
    sim.press("ok")
    end(sim, "right")
    assert sim.lines[:2] == ["Level 2", "Get ready"]
    sim.press("ok")
    assert (sim.console, sim.text) == ("on\n", "Playing 0")


def test_options_last_and_wait_for_the_next_game_and_may_have_a_best_each(play):
    sim = play(OPTIONS)
    sim.press("ok", "ok", "back", "down", "right")
    assert "> Speed  fast" in sim.lines
    assert sim.globals["game"].options == {"Speed": "slow"}
    pick(sim, "New game")
    game = sim.globals["game"]
    assert (sim.text, game.options, game.best) == ("Playing 0", {"Speed": "fast"}, 0)
    sim.reboot()
    assert "Best" not in sim.text
    sim.press("down", "ok", "back")
    assert "Best 1" in sim.lines


def test_where_the_lowest_is_best_only_a_win_counts(play):
    sim = play("lowest='s'")
    for points, key, best in (3, "left", 3), (1, "down", 3), (4, "left", 3), (2, "left", 2):
        sim.press("ok", *["ok"] * points)
        end(sim, key)
        assert sim.globals["game"].best == best
    assert "New best: 2 s" in sim.lines


def test_a_loaded_game_is_resumed_from_the_title(play):
    sim = play()
    sim.globals["game"].under_way = True
    sim.press("ok")
    assert (sim.text, sim.globals["starts"]) == ("Playing 0", 0)


@pytest.mark.parametrize("large", [0, 1])
@pytest.mark.parametrize("panel", LAYOUTS)
def test_every_card_fits(play, panel, large):
    sim = play(OPTIONS + ", art='billy'", panel, saves={"/settings": f"large={large}"})
    for key in "down", "back", "ok", "ok", "back", "down", "back", "ok", "down", "ok", "down":
        end(sim, key)
        assert sim.fits and "…" not in sim.text, sim.text


def test_the_menus_entry_for_starting_afresh_can_be_named(play):
    sim = play("restart='Choose a level'")
    sim.press("ok", "back", "down")
    assert sim.lines[:2] == ["Menu", "> Choose a level"]
    sim.press("ok")
    assert sim.globals["starts"] == 2


def test_an_app_can_tell_a_repeat_from_a_press(run_app):
    sim = run_app("seen = []\ndef key(k): seen.append(snail.repeated())\ndef draw(): pass")
    sim.hold("down", 370)
    sim.press("down")
    assert sim.globals["seen"] == [False, True, True, False]
