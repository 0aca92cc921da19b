"""Two emulated RP2040s, each with real CircuitPython, joined by their UARTs."""

from host_sim.testing import Cable, Simulator
from tests.support.link import choose_two_players

COUNTER = """import snail
sent = 0
cable = snail.link(lambda text: print("heard", text), lambda how: print("change", how))
def key(k): snail.every(40)
def tick():
    global sent
    if sent < 40 and cable.send("%d \\u00fe" % sent + "." * 100 * (sent % 9 == 0)):
        sent += 1
def draw(): snail.text("%s %d" % (cable.connected, cable.player))
"""
EXPECTED = [f"{n} þ" + "." * 100 * (n % 9 == 0) for n in range(40)]


def printed(console, word):
    return [line.split(" ", 1)[1] for line in console.console.splitlines() if line.startswith(word)]


def test_messages_survive_noise_a_pulled_cable_and_a_reset(emulate):
    files = {"apps/counter.py": COUNTER}
    with emulate("counter", files=files) as first, emulate("counter", files=files) as second:
        assert first.now == second.now
        cable = Cable(first, second)
        first.run(8000, lambda: first.text[0] == second.text[0] == "T")
        players = [first.text, second.text]
        assert sorted(players) == ["True 0", "True 1"]
        cable.noise = 0.005
        first.press("ok")
        first.wait(400)
        cable.pull()
        first.wait(2300)
        assert printed(first, "change") == printed(second, "change") == ["joined", "lost"]
        cable.noise = 0
        cable.plug()
        first.run(2000, lambda: len(printed(second, "heard")) > 20)
        second.reboot()
        first.wait(1500)
        assert printed(second, "heard") == EXPECTED
        assert printed(first, "change")[-2:] == ["left", "joined"]
        assert [first.text, second.text] == players
        second.press("back")
        first.wait(100)
        assert first.text.startswith("False") and printed(first, "change")[-1] == "left"


def play_a_round(first, second):
    """The first turns into a wall, while the second goes straight on."""
    Cable(first, second).noise = 0.002
    for console in first, second:
        choose_two_players(console)
    for console in first, second:
        console.press("ok")
    first.run(8000, lambda: first.text == second.text == "You 0  Them 0")
    second.press("back")
    second.wait(1000)
    assert first.text.endswith("They paused")
    first.press("up")
    second.press("ok")
    first.run(15_000, lambda: len(first.lines) > 1 and len(second.lines) > 1)
    assert first.lines[:2] == ["You lose", "You crashed."]
    assert second.lines[:2] == ["You win", "They crashed."]


def test_snake_for_two_between_an_oled_and_e_ink(emulate):
    with emulate("snake", "oled") as first, emulate("snake", "eink29") as second:
        play_a_round(first, second)


def test_a_chip_plays_against_the_simulator(emulate):
    with emulate("snake") as first, Simulator("snake") as second:
        play_a_round(first, second)


def test_the_largest_panel_has_the_ram_for_a_pause_and_a_second_round(emulate):
    with emulate("snake", "eink42") as chip, Simulator("snake") as other:
        Cable(chip, other)
        for console in chip, other:
            choose_two_players(console)
        chip.press("ok")
        other.press("ok")
        chip.wait(3000)
        chip.press("back", "down", "up", "ok")
        chip.wait(1000)
        other.press("ok")
        chip.wait(3500)
        assert chip.text == other.text == "You 0  Them 0"
