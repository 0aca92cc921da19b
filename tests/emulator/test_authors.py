"""An app's folder, pins and QR codes, on real CircuitPython."""

import zxingcpp
from PIL import ImageOps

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


def test_the_longest_qr_code_is_read_and_takes_under_half_of_the_watchdogs_time(emulate):
    text = ("https://example.org/snail" * 10)[:230]
    source = f"import snail\nall = []\ndef key(k): all.append({text!r})\n"
    board = emulate("q", files={"apps/q.py": source + "def draw(): snail.qr(''.join(all))"})
    pressed = board.now
    board.press("ok")
    assert board.now - pressed < 4000
    (found,) = zxingcpp.read_barcodes(ImageOps.scale(board.picture, 4).convert("L"))
    assert found.text == text
