"""An app's pins are freed when it closes."""

import pytest

LAMP = """
import board, digitalio
lamps = [digitalio.DigitalInOut(board.GP15)]
lamps[0].switch_to_output(True)
"""
HOOKS = """
def key(k):
    if k == "up":
        snail.save("kept")
    if k == "down":
        1 / 0
def draw():
    snail.text("lit")
"""
WAYS = {
    "itself": (LAMP, {}),
    "in a function": ("def start():" + LAMP.replace("\n", "\n    "), {}),
    "its module": ("import parts.lamp", {"apps/probe/parts/lamp.py": LAMP}),
    "a library": ("from lamp import lamps", {"lib/lamp.py": LAMP}),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("leave", [["back"], ["down", "back"]], ids=["back", "error"])
def test_it_opens_again_however_it_claimed_them_and_ended(run_app, way, leave):
    source, files = WAYS[way]
    sim = run_app(source + HOOKS, files=files, strict=False)
    assert sim.pin("GP15").level
    sim.press("up", *leave)
    assert sim.lines[0].startswith("Snailbox") and sim.pin("GP15").use == "free"
    sim.press("ok")
    assert (sim.text, sim.blob(), len(sim.faults)) == ("lit", "kept", len(leave) - 1)


def test_a_held_back_frees_them_on_e_ink_from_behind_a_dialog(run_app):
    sim = run_app(LAMP + HOOKS + "snail.ask('Name?', print, 'a' * 50)", "eink29")
    sim.hold("back", 1100)
    sim.settle()
    assert sim.lines[0].startswith("Snailbox") and sim.pin("GP15").use == "free"


def test_an_output_is_off_while_the_error_is_shown(run_app):
    sim = run_app(LAMP + "lamp = lamps.pop()" + HOOKS, strict=False)
    sim.press("down")
    assert "ZeroDivision" in sim.text and sim.pin("GP15").use == "free"


def test_an_app_without_pins_costs_no_reload(run_app):
    source = "import random  # for the board\nfrom snail import board\nimport rules" + HOOKS
    sim = run_app(source, files={"apps/probe/rules.py": "board = []"})
    runtime = sim.machine.runtime
    sim.press("back")
    assert sim.machine.runtime is runtime and "snail.shell.leftovers" not in runtime.modules


@pytest.mark.parametrize("panel", ["oled", "sh1106-i2c", "eink29", "picosystem"])
@pytest.mark.parametrize("where", ["", "def key(k): "], ids=["at the top", "in a hook"])
def test_the_display_comes_back_after_an_app_has_released_it(run_app, panel, where):
    source = f"import displayio\n{where}displayio.release_displays()\n"
    sim = run_app(source + "def draw(): snail.text(str(snail.now()))", panel, strict=False)
    if sim.app:
        sim.press("up")
    sim.hold("back", 1100)
    sim.wait(3000)
    before = sim.picture.tobytes()
    sim.press("down")
    assert sim.lines[0].startswith("Snailbox") and sim.picture.tobytes() != before


def test_an_apps_seed_does_not_decide_the_next_apps_numbers(boot):
    files = {
        "apps/a.py": "import random\nrandom.seed(42)\ndef draw(): pass",
        "apps/aa.py": "import random\nnumber = random.getrandbits(30)\ndef draw(): pass",
    }
    numbers = set()
    for seed in 1, 2, 3:
        sim = boot("a", files=files, seed=seed)
        sim.press("back", "down", "ok")
        numbers.add(sim.globals["number"])
    assert len(numbers) == 3
