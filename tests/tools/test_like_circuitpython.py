"""The simulator's built-in modules against CircuitPython's.

Each case is a program and what it gives. The simulator must agree with the table, and so must real
CircuitPython on the emulator, when SNAIL_FIRMWARE names a Pico's UF2.
"""

import json
import math
import os
import re

import pytest

from host_sim.testing import Simulator


def refused(name):
    return f"AttributeError: can't set attribute '{name}'"


DEAD = "ValueError: Object has been deinitialized and can no longer be used. Create a new object."
READ_ONLY = {
    "random.choice = 'rock'": refused("choice"),
    "time.sleep = 1": refused("sleep"),
    "del time.sleep": refused("sleep"),
    "math.pi = 3": refused("pi"),
    "math.mine = 3": refused("mine"),
    "setattr(json, 'dumps', 1)": refused("dumps"),
    "delattr(json, 'loads')": refused("loads"),
    "json.dumps.x = 1": refused("x"),
    "board.LED = 1": refused("LED"),
    "board.LED.id = 1": refused("id"),
    "alarm.pin = 1": refused("pin"),
    "sys.modules = {}": refused("modules"),
    "sys.path = ['/lib', '']; r = sys.path": "['/lib', '']",
    "displayio.Bitmap.fill = 1": refused("fill"),
    "del displayio.Group.append": refused("append"),
    "displayio.Group().mine = 1": refused("mine"),
    "g = displayio.Group(); g.x += 4; r = g.x": "4",
    "digitalio.Direction.INPUT = 1": refused("INPUT"),
    "collections.OrderedDict.x = 1": refused("x"),
    "int.x = 1": refused("x"),
    "ValueError().x = 1": refused("x"),
    "def f(): pass\nf.count = 1": refused("count"),
    "class A: pass\nA.x = 1; a = A(); a.y = 2; del A.x; r = a.y": "2",
    "class E(Exception): pass\ne = E(); e.x = 1; r = e.x": "1",
    "import mine; mine.x = 2; r = mine.x": "2",
    "builtins.abs = 7; r = abs, builtins.abs(-1); del builtins.abs; r += (abs(-2),)": "(7, 1, 2)",
}
PINS = {
    "k(Pin(b.GP9)); Pin(b.GP9)": "ValueError: GP9 in use",
    "k(Pin(b.GP9)); PWM(b.GP9)": "ValueError: GP9 in use",
    "k(keypad.Keys([b.GP9], value_when_pressed=False)); Pin(b.GP9)": "ValueError: GP9 in use",
    "Pin(b.GP9).deinit(); r = k(Pin(b.GP9)).pull": "None",
    "with Pin(b.GP9) as p: pass\np.deinit(); p.value": DEAD,
    "Pin(9)": "TypeError: pin must be of type Pin, not int",
    "k(Pin(b.GP9)).value = 1": "AttributeError: Cannot set value when direction is input.",
    "p = k(Pin(b.GP9)); p.switch_to_output(); p.pull": (
        "AttributeError: Pull not used when direction is output."
    ),
    "k(Pin(b.GP9)).direction = 1": "ValueError: Invalid direction",
    "analogio.AnalogIn(b.GP9)": "ValueError: Invalid pin",
    "analogio.AnalogOut(b.A0)": "NotImplementedError: AnalogOut",
    "r = [k(PWM(p, frequency=f)).frequency for p, f in ((b.GP8, 440), (b.GP10, 7001))]": (
        "[442, 7001]"
    ),
    "k(PWM(b.GP8)).frequency = 5": "AttributeError: Invalid variable_frequency",
    "k(PWM(b.GP8)).duty_cycle = 65536": "ValueError: duty_cycle must be 0-65535",
    "k(PWM(b.GP8)).duty_cycle = 0.5": "TypeError: can't convert float to int",
    "PWM(b.GP8, frequency=0)": "ValueError: Invalid frequency",
    "k(PWM(b.GP8)); PWM(b.GP9, frequency=9)": "ValueError: Invalid frequency",
    "k(PWM(b.GP8)); PWM(b.GP9, variable_frequency=True)": "ValueError: Invalid variable_frequency",
    "k(PWM(b.GP0)); PWM(b.GP16)": "RuntimeError: Internal resource(s) in use",
    "k(PWM(b.GP8)); r = k(PWM(b.GP9)).duty_cycle": "0",
    "busio.SPI(b.GP9, b.GP11)": "ValueError: Invalid pins",
    "k(busio.SPI(b.GP10, b.GP11)).write(b'a')": "RuntimeError: Function requires lock",
    "s = k(busio.SPI(b.GP10, b.GP11)); r = s.try_lock(), s.try_lock()": "(True, False)",
    "k(busio.SPI(b.GP10, b.GP11)); busio.SPI(b.GP14, b.GP15)": "ValueError: SPI peripheral in use",
    "k(busio.SPI(b.GP10, b.GP11)); Pin(b.GP11)": "ValueError: GP11 in use",
    "busio.I2C(b.GP8, b.GP9)": "ValueError: Invalid pins",
    "busio.I2C(b.GP9, b.GP8)": "RuntimeError: No pull up found on SDA or SCL; check your wiring",
    "busio.UART(b.GP1, b.GP0)": "ValueError: Invalid pins",
    "k(busio.UART(b.GP0, b.GP1)); busio.UART(b.GP12)": "ValueError: UART peripheral in use",
    "r = k(busio.UART(b.GP0, b.GP1, timeout=0.01)).read(1)": "None",
}
CASES = READ_ONLY | PINS
PROGRAM = f"""
import alarm, analogio, board, builtins, busio, collections, digitalio, displayio, json, keypad
import math, pwmio, random, sys, time
b, Pin, PWM, kept = board, digitalio.DigitalInOut, pwmio.PWMOut, []
def k(thing):
    kept.append(thing)
    return thing
for number, case in enumerate({list(CASES)!r}):
    r = "allowed"
    try:
        exec(case)
    except Exception as error:
        r = "%s: %s" % (type(error).__name__, error)
    while kept:
        kept.pop().deinit()
    print("case", number, r)
"""
FILES = {"boot.py": "", "code.py": PROGRAM, "mine.py": "x = 1"}


def results(console):
    return dict(zip(CASES, re.findall(r"case \d+ (.*)", console), strict=True))


def test_the_simulator_gives_these_results_and_the_pc_is_unharmed():
    with Simulator(files=FILES, strict=False) as sim:
        assert results(sim.console) == CASES
    assert (math.pi > 3.14, json.loads(json.dumps([1])), vars(json.dumps)) == (True, [1], {})


@pytest.mark.skipif(not os.environ.get("SNAIL_FIRMWARE"), reason="SNAIL_FIRMWARE is not set")
def test_circuitpython_gives_these_results():
    from host_sim.emulator import Emulator

    with Emulator(os.environ["SNAIL_FIRMWARE"], files=FILES, strict=False) as chip:
        assert results(chip.console) == CASES


def test_no_way_round_the_rule_reaches_the_pc_or_the_next_simulator(boot):
    meddling = """
import board, builtins, errno, json, math, sys
math.__dict__["pi"] = 3
__import__("math", None, None, []).__dict__["e"] = 2
errno.errorcode.clear()
builtins.abs = None
sys.path.clear()
board.DISPLAY.root_group.hidden = True
print(hasattr(json, "decoder"))
"""
    looking = """
import board, errno, math, sys
print(round(math.pi, 2), round(math.e, 2), errno.errorcode[2], abs(-1), sys.path)
print(board.DISPLAY.root_group.hidden)
"""
    assert boot(None, "macropad", files={"code.py": meddling}, strict=False).console == "False\n"
    after = boot(None, "macropad", files={"code.py": looking}, strict=False).console
    assert after == "3.14 2.72 ENOENT 1 ['', '/lib']\nFalse\n"
