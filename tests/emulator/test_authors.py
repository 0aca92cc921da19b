"""An app's folder and pins, on real CircuitPython."""

LED = """import board, digitalio, snail
leds = [digitalio.DigitalInOut(board.GP15)]
def key(k):
    if k == "down":
        1 / 0
def draw():
    snail.title("LED")
"""


def test_an_apps_pins_are_freed_when_it_closes_and_after_an_error(emulate):
    board = emulate("led", files={"apps/led.py": LED}, strict=False)
    for leave in ["back"], ["down", "back"]:
        assert board.text == "LED"
        board.press(*leave)
        assert board.lines[0].startswith("Snailbox")
        board.press("ok")
    assert board.text == "LED" and len(board.faults) == 1


def test_an_apps_modules_hide_no_built_in_one_and_errors_name_them(emulate):
    files = {
        "apps/maze.py": "import snail\nfrom saves import key\nkept = snail.remember(n=4)\n"
        "def draw(): snail.text(open(snail.own('a.txt')).read() + str(kept['n']))",
        "apps/maze/a.txt": "level ",
        "apps/maze/json.py": "1 / 0",
        "apps/maze/saves.py": "def key(k):\n    1 / 0",
    }
    board = emulate("maze", files=files, strict=False)
    assert board.text == "level 4"
    board.press("ok")
    assert board.lines[0] == "maze/saves.py line 2"
