import copy

import pytest

from tests.support import pilots
from tests.support.apps import open_on
from tests.support.pixels import words

FRAME = 0.2  # of an e-ink panel: the coarsest steps in which the game is ever played
MOVES = [{"right"}, {"right", "ok"}, set(), {"ok"}, {"left"}]


def enter(sim, garden, lives=3, score=0):
    sim.globals["kept"]["trip"] = [garden, lives, score]
    sim.globals["go_on"]()


def snapshot(game):
    """A function that puts the engine back as it is now."""
    world, camera = game._world, game._surface.camera
    kinds = list(world.kinds.values())
    parts = [world, world.rules, game._view, *kinds, *[b for kind in kinds for b in kind.bodies]]
    saved = [
        (
            part,
            {
                name: copy.copy(v) if type(v) in (list, dict) else v
                for name, v in vars(part).items()
            },
        )
        for part in parts
    ]

    def restore():
        game._surface.camera = camera
        for part, state in saved:
            part.__dict__ = {
                name: copy.copy(v) if type(v) in (list, dict) else v for name, v in state.items()
            }

    return restore


def search(sim, garden):
    """The buttons for each frame of a way to the flag without harm, or None. Depth first."""
    app, world, ends, seen = sim.globals, sim.globals["world"], [], set()
    real = {name: app[name] for name in ("hurt", "finish")}
    app.update({name: lambda *_, name=name: ends.append(name) for name in real})
    enter(sim, garden)

    def explore():
        restore = snapshot(world)
        for keys in MOVES:
            restore()
            if "ok" in keys and not world.is_grounded(world["snail"]):
                continue
            ends.clear()
            sim.shell.buttons.touched, sim.shell.app.taps = keys, set(keys)
            if app["BY_TAPS"]:
                heading = sum(app["HEADINGS"].get(key, 0) for key in keys)
                world["snail"].velocity = heading, world["snail"].velocity[1]
            world.step(FRAME)
            if ends == ["finish"]:
                return [keys]
            (x, y), (_, vy) = world["snail"].at, world["snail"].velocity
            state = x // 3, y // 3, vy // 20, world.time // 0.5
            if not ends and state not in seen and world.time < 5 + x / 28:
                seen.add(state)
                if rest := explore():
                    return [keys, *rest]
        return None

    route = explore()
    app.update(real)
    sim.shell.buttons.touched = set()
    return route


@pytest.fixture
def playing(boot):
    sim = boot("trail", settings={"SNAIL_PIN_SPEAKER": "GP15"})
    sim.press("ok")
    return sim


def drop_on(sim, name, height=9, index=0):
    world = sim.globals["world"]
    x, y = world.all(name)[index].at
    world["snail"].at = x, y - height
    world.step(0.001)  # the camera follows, and what is near it wakes
    sim.wait(300)


@pytest.mark.parametrize("panel", ["oled", "eink29", "magtag"])
def test_every_garden_can_be_finished(boot, panel):
    sim = boot("trail", panel)
    sim.press("ok")
    for garden in range(sim.globals["GARDENS"]):
        assert search(sim, garden), garden


def test_a_garden_is_finished_on_e_ink_with_the_buttons(boot):
    sim = boot("trail", "eink29")
    sim.press("ok")
    route = search(sim, 0)
    enter(sim, 0)
    sim.globals["world"]._ticked -= 1000  # the first frame is as long as the others
    for keys in route:
        pilots.play_frame(sim, keys)
    sim.wait(2500)
    assert "1 of 6 done" in " ".join(sim.lines)
    sim.press("ok")
    assert sim.globals["garden"] == 1 and "Lives 3" in sim.text


def test_with_four_buttons_a_tap_keeps_the_snail_running_until_down_stops_it(boot):
    sim = boot("trail", "magtag")
    assert "UP jumps, DOWN stops" in words(sim)
    sim.press("ok")
    route, heading = search(sim, 0), {"down"}
    enter(sim, 0)
    sim.globals["world"]._ticked -= 1000
    turns = 0
    for keys in route:
        wanted = keys - {"ok"} or {"down"}
        turns += wanted != heading
        pilots.play_frame(sim, (wanted - heading) | ({"up"} if "ok" in keys else set()))
        heading = wanted
    sim.wait(4000)
    assert "1 of 6 done" in " ".join(sim.lines) and turns < len(route) / 3


def test_it_jumps_only_from_the_ground_and_clears_two_stones(playing):
    hero, heights = playing.globals["world"]["snail"], []
    ground = hero.at[1]
    playing.on_frame = lambda: heights.append(ground - hero.at[1])
    playing.wait(500)
    playing.press("ok")
    playing.wait(300)
    playing.press("up")
    playing.wait(1500)
    assert 16 < max(heights) < 24 and heights[-1] == 0


def test_a_leaf_scores_and_chimes(playing):
    playing.wait(500)
    before = len(playing.sounds)
    drop_on(playing, "leaf", 0)
    assert playing.text.startswith("Score 10") and len(playing.sounds) == before + 2


def test_a_beetle_is_squashed_from_above_and_bites_from_the_side(playing):
    for leaf in playing.globals["world"].all("leaf"):
        leaf.remove()
    drop_on(playing, "beetle")
    assert playing.text.startswith("Score 20") and not playing.globals["world"].all("beetle")
    enter(playing, 0)
    world = playing.globals["world"]
    x, y = world["beetle"].at
    world["snail"].at = x - 12, y - 1
    playing.wait(2000)
    assert "Ouch! 2 lives left" in words(playing)


def test_a_mushroom_throws_the_snail_over_four_stones(playing):
    enter(playing, 1)
    world, heights = playing.globals["world"], []
    playing.on_frame = lambda: heights.append(world["mushroom"].at[1] - world["snail"].at[1])
    drop_on(playing, "mushroom")
    playing.wait(800)
    assert max(heights) > 36


def test_every_leaf_earns_a_life_and_the_trip_outlives_a_power_cut(playing):
    for leaf in playing.globals["world"].all("leaf"):
        leaf.remove()
    drop_on(playing, "flag", 0)
    playing.wait(5000)
    assert "an extra life" in playing.text
    score = playing.globals["game"].score
    playing.reboot()
    assert "resume" in playing.text
    playing.press("ok")
    assert (
        playing.lines[0] == f"Score {score}  Lives 4"
        and playing.globals["garden"] == 1
        and score > 250
    )


@pytest.mark.parametrize("trip", [7, [9, 3, 0], [-1, 3, 0], [0, 0, 0], [0, 3], ["0", 3, 0]])
def test_a_garbled_trip_is_ignored(playing, trip):
    playing.globals["kept"]["trip"] = trip
    playing.press("back", "back", "ok")
    assert "play" in playing.text
    playing.press("ok")
    assert playing.lines[0] == "Score 0  Lives 3"


@pytest.mark.parametrize(
    ("panel", "large"), [("oled", True), ("eink213", True), ("eink154", True), ("eink42", False)]
)
def test_both_ends_of_a_game_fit(boot, panel, large):
    sim, fits = open_on(boot, "trail", panel, large), []
    sim.on_frame = lambda: fits.append(sim.fits and "…" not in sim.text)
    for lives, thing, result in (1, "thorns", "Game over"), (9, "flag", "Home at last"):
        sim.press("ok")
        enter(sim, 5, lives, 2500)
        drop_on(sim, thing, 0)
        sim.wait(3000)
        assert result in words(sim) and sim.globals["kept"]["trip"] is None
    assert all(fits)
