"""`snail.link` on two simulated consoles."""

import runpy

import pytest

from host_sim.drive.build import ROOT
from host_sim.errors import UserError
from host_sim.gallery import examples
from host_sim.testing import BoardFault, Cable
from tests.support.link import LOGGER


def send(console, *texts):
    return [console.globals["cable"].send(text) for text in texts]


def heard(console):
    return console.globals["heard"]


def changes(console):
    return console.globals["changes"]


def test_twins_that_start_in_the_same_instant_agree_who_is_player_0(pair):
    first, second, _ = pair(LOGGER + "import random\nrandom.seed(1)")
    assert first.now == pytest.approx(second.now, abs=0.1)
    assert sorted([first.text, second.text]) == ["True 0", "True 1"]
    assert changes(first) == changes(second) == ["joined"]


@pytest.mark.parametrize("noise", [0, 0.01])
def test_text_arrives_as_it_was_sent_also_between_an_oled_and_e_ink(pair, noise):
    first, second, cable = pair(panels=("oled", "eink29"))
    cable.noise = noise
    texts = ["", "a\nb\0", "ÿþý \U0001f40c", "x" * 120, "é" * 60, "same", "same"]
    send(first, *texts)
    send(second, *texts[::-1])
    first.wait(6000)
    assert (heard(second), heard(first)) == (texts, texts[::-1])


def test_a_pulled_cable_is_told_and_loses_nothing(pair):
    first, second, cable = pair()
    cable.pull()
    assert send(first, *map(str, range(33))) == [True] * 32 + [False]
    first.wait(2100)
    assert first.text.startswith("False") and second.text.startswith("False")
    cable.plug()
    first.wait(1000)
    assert heard(second) == [str(n) for n in range(32)]
    assert changes(first) == changes(second) == ["joined", "lost", "back"]


@pytest.mark.parametrize("side", [0, 1])
def test_a_reset_neither_drops_nor_doubles_and_the_players_keep_their_numbers(pair, side):
    consoles = pair()[:2]
    stays, resets = consoles[side], consoles[1 - side]
    before, log = (stays.text, resets.text), []
    for n in range(24):
        send(stays, str(n))
        stays.wait(7)
        if n % 8 == 4:
            log += heard(resets)
            resets.reboot()
    stays.wait(1000)
    assert log + heard(resets) == [str(n) for n in range(24)]
    assert changes(stays)[-2:] == ["left", "joined"]
    assert (stays.text, resets.text) == before


def test_closing_says_goodbye_at_once_and_frees_the_pins_and_the_code(pair):
    first, second, _ = pair(LOGGER + "def stop(): cable.send('bye')")
    assert first.pin("GP0").use == first.pin("GP1").use == "uart"
    first.press("back")
    assert (heard(second), changes(second)) == (["bye"], ["joined", "left"])
    assert first.pin("GP0").use == first.pin("GP1").use == "free"
    assert not [name for name in first.machine.runtime.modules if name.startswith("snail.tasks")]


def test_an_app_that_fails_in_its_callback_has_left(pair):
    source = LOGGER + "def fail(text): 1 / 0\nsame = snail.link(fail, changes.append) is cable"
    first, second, _ = pair(source, strict=False)
    assert first.globals["same"]
    send(first, "now")
    first.wait(200)
    assert "ZeroDivisionError" in second.faults[0] and "probe.py line 5" in second.text
    assert changes(first) == ["joined", "left"]


def test_cancel_drops_what_has_not_set_out(pair):
    first, second, cable = pair()
    cable.pull()
    send(first, "on its way")
    first.wait(20)
    send(first, "not yet")
    first.globals["cable"].cancel()
    cable.plug()
    first.wait(500)
    assert heard(second) == ["on its way"]


def test_different_apps_do_not_meet(run_app, boot):
    first = run_app(LOGGER)
    second = boot("other", files={"apps/other.py": "import snail\n" + LOGGER})
    cable = Cable(first, second)
    send(first, "hello")
    first.wait(2000)
    assert cable.carried > 200
    assert changes(first) == changes(second) == heard(second) == []


def test_messages_come_behind_a_dialog_and_in_sleep(pair):
    source = LOGGER + "def key(k): snail.choose('Which', ['a'], print)"
    first, second, _ = pair(source, saves={"/settings": "sleep=30"})
    second.press("ok")
    send(first, "behind")
    first.wait(31_000)
    assert second.rig.panel.asleep
    send(first, "asleep")
    first.wait(200)
    assert (heard(second), changes(second)) == (["behind", "asleep"], ["joined"])


def test_a_console_that_is_alone_still_takes_light_sleep(run_app):
    alone = run_app(LOGGER, saves={"/settings": "sleep=30"})
    alone.wait(40_000)
    assert alone.text == "False 0" and alone.machine.light_sleeps > 3


def test_a_stop_as_long_as_the_slowest_save_is_not_a_loss(pair):
    first, second, _ = pair(LOGGER + "import time\ndef key(k): time.sleep(1.4)")
    send(first, *["x" * 120] * 32)
    second.press("ok")
    first.wait(3000)
    assert len(heard(second)) == 32
    assert changes(first) == changes(second) == ["joined"]


def test_settings_move_the_pins(pair):
    first, _, _ = pair(settings={"SNAIL_PIN_TX": "GP8", "SNAIL_PIN_RX": "GP9"})
    assert first.text.startswith("True")
    assert (first.pin("GP8").use, first.pin("GP0").use) == ("uart", "free")


@pytest.mark.parametrize("board", ["macropad", "thinkink", "badger", "pybadge", "magtag"])
def test_a_ready_made_board_links_with_a_pico(pair, board):
    _, pico, _ = pair(panels=(board, "oled"))
    assert pico.text.startswith("True")


@pytest.mark.parametrize(
    ("settings", "problem"),
    [
        ({"SNAIL_PIN_TX": "GP99"}, "GP99 and GP1: no such pin. Set SNAIL_PIN_TX"),
        ({"SNAIL_PIN_RX": "GP10"}, "GP0 and GP10: Invalid pins. Set SNAIL_PIN_TX"),
        ({"SNAIL_PIN_TX": "GP4", "SNAIL_PIN_RX": "GP5"}, "GP4 in use. Set SNAIL_PIN_TX"),
    ],
)
def test_unfit_pins_leave_the_app_running_and_say_why(run_app, settings, problem):
    alone = run_app(LOGGER, settings=settings)
    assert alone.globals["cable"].problem == alone.console.strip() and problem in alone.console
    assert (send(alone, "x"), alone.text) == ([False], "False 0")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("cable.send('é' * 61)", "up to 120 bytes, not 122"),
        ("cable.send(5)", "send.. needs a str, not int"),
        ("snail.link(None)", "link.. needs a function"),
        ("snail.link(print, 'x')", "link.. needs a function"),
        ("def draw(): cable.send('x')", "does not work inside draw"),
        ("def draw(): snail.link(print)", "does not work inside draw"),
    ],
)
def test_a_mistake_is_named(run_app, line, message):
    with pytest.raises(BoardFault, match=message):
        run_app(LOGGER + line)


def test_a_console_takes_one_cable(pair, run_app):
    first, second, cable = pair()
    with pytest.raises(UserError, match="each takes one cable"):
        Cable(first, run_app(LOGGER))
    cable.remove()
    stood_at = second.now
    first.wait(100)
    assert second.now == stood_at


def test_a_closed_console_is_lost_to_the_other(pair):
    first, second, _ = pair()
    second.close()
    first.wait(2200)
    assert changes(first) == ["joined", "lost"]


def test_the_example_in_the_docs_passes_the_test_shown_for_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (example,) = [it for it in examples.find(ROOT) if it.picture.stem == "link"]
    (tmp_path / "chat.py").write_text("import snail\n" + example.source)
    page = (ROOT / "docs/link.md").read_text(encoding="utf-8")
    (tmp_path / "shown.py").write_text(page.split("```python\n")[1].split("```")[0])
    runpy.run_path("shown.py")["test_a_pulled_cable_is_noticed"]()
