"""`snail new`."""

from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_new_app_plays_saves_and_passes_lint(snail_command, boot):
    code, output, _ = snail_command("new", "roller")
    assert code == 0 and all(f"snail {it} roller.py" in output for it in ("sim", "lint", "push"))
    sim = boot("roller.py")
    sim.press(*["ok"] * 30)
    sixes = sim.blob()
    sim.reboot()
    assert int(sixes) > 0 and f"Sixes {sixes}" in sim.text
    code, output, _ = snail_command("lint", "roller.py")
    assert code == 0, output


@pytest.mark.parametrize(
    ("name", "file", "title"),
    [
        ("Lucky Dice", "lucky_dice.py", "Lucky Dice"),
        ("games/tic-tac.py", "games/tic-tac.py", "Tic Tac"),
        ("4096", "4096.py", "4096"),
    ],
)
def test_names(snail_command, name, file, title):
    assert snail_command("new", name)[0] == 0
    assert Path(file).read_bytes().startswith(f"# name: {title}\n".encode())


@pytest.mark.parametrize("name", ["", ".", "a:b", "_x", "a.txt", "snail", "Code.py", "x" * 41])
def test_a_name_that_would_not_work_is_refused(snail_command, name):
    code, _, error = snail_command("new", name)
    assert code == 1 and "name" in error and not list(Path().iterdir())


@pytest.mark.parametrize("existing", ["dice.py", "Dice.PY"])
def test_nothing_is_overwritten(snail_command, existing):
    Path(existing).write_text("mine")
    code, _, error = snail_command("new", "dice")
    assert code == 1 and "already exists" in error
    assert [path.read_text() for path in Path().iterdir()] == ["mine"]


def test_the_name_of_a_bundled_app_is_pointed_out(snail_command):
    assert "takes its place" in snail_command("new", "billy")[1]


@pytest.mark.parametrize("kind", ["game", "list"])
def test_each_kind_passes_lint_even_with_the_longest_name(snail_command, kind):
    assert snail_command("new", "W" * 40, "--kind", kind)[0] == 0
    code, output, _ = snail_command("lint", "w" * 40, "--panel", "oled")
    assert code == 0 and "warning" not in output, output


def test_the_game_can_be_won_and_lost_and_keeps_its_best(snail_command, boot):
    snail_command("new", "catch", "--kind", "game")
    sim = boot("catch.py")
    sim.press("ok")
    state = sim.globals
    while state["game"].score < 3 and state["game"].under_way:
        away = state["ball_x"] - state["basket"]
        sim.press("ok" if not away else "right" if away > 0 else "left")
    sim.hold("left", 900)
    sim.wait(20_000)
    assert "Game over" in sim.text
    best = state["game"].best
    sim.reboot()
    assert best >= 3 and f"Best {best}" in sim.text


def test_the_list_adds_ticks_deletes_and_lasts(snail_command, boot):
    snail_command("new", "shop", "--kind", "list")
    sim = boot("shop.py")
    for item in "Milk", "Tea":
        sim.press("ok")
        sim.answer(item)
        sim.press("down")
    sim.press("up", "ok", "up", "left", "down", "ok")
    sim.reboot()
    assert sim.lines[:3] == ["Shop", "> Tea  done", "Add an item"]
