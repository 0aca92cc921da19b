"""Apps that misbehave end on a screen that says why, and the device goes on."""

import pytest

from tests.support.pixels import words

DRAW = "\ndef draw(): pass"


def whole_message(sim):
    pages = [words(sim)]
    while "more" in sim.lines[-1]:
        sim.press("down")
        pages.append(words(sim))
    return " ".join(pages)


def assert_recovers(sim):
    assert sim.fits
    sim.press("back")
    assert sim.lines[0].startswith("Snailbox")
    sim.open("billy")
    assert "$500" in sim.lines


@pytest.mark.parametrize("panel", ["oled", "eink29"])
@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def draw(:", "SyntaxError"),
        ("1 / 0" + DRAW, "ZeroDivisionError"),
        ("import typing" + DRAW, "no module named 'typing'"),
        ("def start(): raise ValueError('bad start')" + DRAW, "ValueError: bad start"),
        ("def key(k): raise KeyError(k)" + DRAW, "KeyError: 'up'"),
        ("def tick(): [][0]\nsnail.every(10)" + DRAW, "IndexError"),
        ("def draw(): None.x", "AttributeError"),
        ("def start(): raise MemoryError" + DRAW, "memory ran out"),
        ("def draw(): draw()", "too deep a recursion"),
        ("import sys; sys.exit()" + DRAW, "sys.exit()"),
        ("raise BaseException('odd')", "BaseException: odd"),
        ("def draw(): [snail.text('x') for _ in range(10**9)]", "over 256 things"),
    ],
)
def test_the_screen_names_file_line_and_cause(run_app, source, cause, panel):
    sim = run_app(source, panel, strict=False)
    sim.press("up")
    assert sim.lines[0] == "probe.py line 2"
    assert cause in words(sim)
    assert 'File "apps/probe.py", line 2' in sim.console
    assert_recovers(sim)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("text(5)", "text() needs a str, not int"),
        ("row('a', value=3)", "row() needs its value as a str, not int"),
        ("bar('a', 3)", "bar() needs a number, not str"),
        ("center('yes')", "center() needs True or False"),
        ("cards('AS 1H')", "knows no card '1H'"),
        ("image('nope')", "no picture nope.pbm in apps/art"),
        ("image('cut')", "art/cut.pbm is cut short"),
        ("image('photo')", "art/photo.pbm is not a PBM picture"),
        ("image(['##', '#'])", "one length"),
        ("board([])", "board() needs a grid() or a surface(), not list"),
        ("side()", "straight after board(), image() or qr()"),
        ("grid(0, 3)", "1 to 2,048 cells"),
        ("grid(2, 2)[2, 0]", "no cell (2, 0) in a 2 by 2 grid"),
        ("grid(2, 2).__setitem__((0, 0), 'fog')", "no tile 'fog'"),
        ("hint(enter='go')", "knows no key 'enter'"),
        ("held('A')", "knows no key 'A'"),
        ("ink('slow')", '"fast" or "clean"'),
        ("every(-1)", "1 or more"),
        ("every(0.5)", "milliseconds, not 0.5"),
        ("every('1')", "needs a number"),
        ("save(b'x')", "save() needs a str, not bytes"),
        ("open('nope.txt')", "no file nope.txt"),
        ("open('code.py', 'w')", "only reads"),
    ],
)
def test_a_wrong_argument_is_named_at_the_apps_line(run_app, call, cause):
    art = {"apps/art/cut.pbm": b"P4 16 16\n\0\0", "apps/art/photo.pbm": b"\x89PNG"}
    sim = run_app(f"def draw():\n    snail.{call}", files=art, strict=False)
    assert sim.lines[0] == "probe.py line 3"
    assert cause in whole_message(sim)


def test_a_hook_with_the_wrong_arguments_is_named_at_its_line(run_app):
    sim = run_app("\n# def key(k)\ndef key(): pass" + DRAW, strict=False)
    sim.press("ok")
    assert sim.lines[0] == "probe.py line 3"


def test_the_traceback_starts_in_the_app(run_app):
    sim = run_app("def draw(): 1 / 0", strict=False)
    assert sim.console.splitlines()[1].startswith('  File "apps/probe.py", line 2')


def test_drawing_outside_draw_is_refused(run_app):
    sim = run_app("snail.text('early')" + DRAW, strict=False)
    assert "text() only works inside draw()" in words(sim)


def test_a_failing_stop_is_reported_once(run_app):
    sim = run_app("def stop(): 1 / 0" + DRAW, strict=False)
    sim.press("back")
    assert (sim.lines[0], len(sim.faults)) == ("probe.py line 2", 1)
    assert_recovers(sim)


def test_what_was_saved_before_a_failure_is_kept_and_stop_does_not_run(run_app):
    source = "def key(k): snail.save('kept'); 1 / 0\ndef stop(): snail.save('junk')" + DRAW
    sim = run_app(source, strict=False)
    sim.press("ok")
    assert sim.blob("probe") == "kept"


@pytest.mark.parametrize(
    ("file", "source", "cause"),
    [
        ("a.py", b"", "empty or half copied"),
        ("a.py", b"import snail\n" + bytes(99), "empty or half copied"),
        ("a.py", b"import snail\ndef sta", "SyntaxError"),
        ("a.py", b"import snail\n", "no draw()"),
        ("a.py", b"draw = 3", "no draw()"),
        ("a.py", "def draw(): pass".encode("utf-16"), "UTF-16"),
        ("a.py", "def draw(): pass".encode("utf-16-le"), "UTF-16"),
        ("a.py", "# name: é\ndef draw(): pass".encode("cp1252"), "not in UTF-8"),
        ("a.py", b"def draw(): pass".ljust(24_577), "24577 bytes; the limit is 24,576"),
        ("a.py.txt", b"def draw(): pass", "Rename it to end in .py"),
    ],
)
def test_a_file_that_cannot_run_says_why(boot, file, source, cause):
    sim = boot(files={f"apps/{file}": source}, strict=False)
    sim.press("ok")
    assert sim.lines[0].startswith(file)
    assert cause in words(sim)
    assert_recovers(sim)


def test_a_file_at_the_size_limit_runs(boot):
    source = b"import snail\ndef draw(): snail.text('fits')\n".ljust(24_576, b"#")
    assert boot("a", files={"apps/a.py": source}).lines == ["fits"]


def test_a_long_name_or_message_loses_nothing(boot):
    name = "a rather long name for an app"
    source = "raise ValueError(' '.join(map(str, range(90))))"
    sim = boot(name, files={f"apps/{name}.py": source}, strict=False)
    assert sim.lines[0] == "line 1"
    message = whole_message(sim)
    assert f"{name}.py" in message
    assert all(f" {n} " in message for n in range(90))


@pytest.mark.parametrize("body", ["pass", "time.sleep(0.1)"])
def test_an_endless_loop_is_ended_at_its_line(run_app, body):
    sim = run_app(f"import time\ndef key(k):\n    while True: {body}" + DRAW, strict=False)
    sim.press("ok")
    assert sim.lines[0] == "probe.py line 4"
    assert "Is a loop endless?" in words(sim)
    assert_recovers(sim)


def test_an_app_that_eats_memory_is_ended(run_app):
    source = "hoard = []\ndef key(k):\n    while True: hoard.append('x' * (len(hoard) + 9999))"
    sim = run_app(source + DRAW, strict=False)
    sim.press("ok")
    assert sim.lines[0] == "probe.py line 4"
    assert_recovers(sim)


def test_a_watchdog_that_can_only_reset_names_the_app_and_does_not_reopen_it(run_app):
    sim = run_app("import time\ndef key(k):\n    while True: time.sleep(1)" + DRAW, strict=False)
    sim.machine.watchdog_can_raise = False
    sim.reboot()
    sim.press("ok")
    assert sim.lines[0] == "probe.py"
    assert "watchdog restarted the board" in words(sim)
    sim.copy({"apps/probe.py": "import snail\ndef draw(): snail.text('mended')"})
    assert sim.lines == ["mended"]


def test_a_loop_that_swallows_the_timeout_ends_in_a_reset(run_app):
    body = "try: time.sleep(1)\n        except Exception: pass"
    sim = run_app(f"import time\ndef key(k):\n    while True:\n        {body}" + DRAW, strict=False)
    sim.press("ok")
    assert "watchdog restarted the board" in words(sim)


def test_ctrl_c_reaches_the_repl_and_no_reset_follows(run_app):
    sim = run_app("def stop(): snail.save('stopped')" + DRAW)
    sim.ctrl_c()
    assert sim.console.endswith("KeyboardInterrupt\n")
    frames = sim.frames
    sim.wait(60_000)
    assert (sim.frames, sim.machine.watchdog.mode) == (frames, None)
    assert sim.blob("probe") == "stopped"


OWN_ERRORS = [
    ("class HardwareError(Exception): pass\ndef draw(): raise HardwareError('x')", "Error: x"),
    ("class ReloadException(BaseException): pass\ndef draw(): raise ReloadException", "Reload"),
    ("class AppError(Exception): pass\ndef draw(): raise AppError('x')", "AppError: x"),
    ("class WatchDogTimeout(Exception): pass\ndef draw(): raise WatchDogTimeout('x')", "out: x"),
    ("from snail.hardware import HardwareError as E\ndef draw(): raise E('x')", "Error: x"),
    (
        "class Odd(Exception): __str__ = lambda self: 1 / 0\ndef draw(): raise Odd",
        "__str__() fails",
    ),
    ("\ndef draw(): raise KeyboardInterrupt", "KeyboardInterrupt"),
    ("class Quit(KeyboardInterrupt): pass\ndef draw(): raise Quit", "Quit"),
    ("\ndef draw(): raise RuntimeError('no recursion here')", "no recursion here"),
]


@pytest.mark.parametrize(("source", "cause"), OWN_ERRORS)
def test_an_error_is_not_taken_for_another_of_the_same_name_or_words(boot, source, cause):
    sim = boot("a", files={"apps/a.py": source}, strict=False)
    assert sim.lines[0] == "a.py line 2"
    assert cause in words(sim)
    assert_recovers(sim)


@pytest.mark.parametrize("when", ["import", "key"])
def test_a_keyboard_interrupt_from_an_apps_own_module_is_an_error_like_any_other(boot, when):
    module = "def quit():\n    raise KeyboardInterrupt\n" + "quit()" * (when == "import")
    source = "import helper\ndef key(k): helper.quit()\ndef draw(): pass"
    sim = boot("a", files={"apps/a.py": source, "apps/a/helper.py": module}, strict=False)
    if when == "key":
        sim.shell.notify("A notice", "It repairs the built-in names")
        sim.wait(1500)
        sim.press("back", "up")
    assert sim.lines[0].endswith("line 2") and "KeyboardInterrupt" in words(sim)
    assert_recovers(sim)


@pytest.mark.parametrize("hook", ["start", "key", "tick", "stop"])
def test_a_variable_with_a_hooks_name_is_named(run_app, hook):
    sim = run_app(f"{hook} = 0\nsnail.every(10)" + DRAW, strict=False)
    if not sim.faults:
        sim.press("up")
    if not sim.faults:
        sim.press("back")
    assert sim.lines[0] == "probe.py line 2"
    assert f"{hook}() is a hook, but {hook} is set to a value (int)" in words(sim)


def test_a_variable_with_the_name_of_a_hook_that_is_never_called_is_harmless(run_app):
    assert run_app("tick = 0\ndef draw(): snail.text(str(tick))").lines == ["0"]


def test_another_type_error_is_not_blamed_on_such_a_variable(run_app):
    assert "unsupported" in words(run_app("start = 0\nstart + ''" + DRAW, strict=False))


@pytest.mark.parametrize("can_raise", [True, False])
@pytest.mark.parametrize("body", ["1 / 0", "sys.exit()", "while True: time.sleep(1)"])
def test_a_reload_gets_past_a_stop_that_fails_and_keeps_the_save(run_app, body, can_raise):
    source = f"""
        import sys, time
        snail.every(100)
        def tick(): snail.save(str(snail.now() // 1000))
        def stop():
            {body}
        def draw(): snail.text("old")
    """
    sim = run_app(source, strict=False)
    sim.machine.watchdog_can_raise = can_raise
    sim.reboot()
    sim.wait(2500)
    sim.copy({"apps/probe.py": "import snail\ndef draw(): snail.text('new ' + snail.load())"})
    sim.wait(9000)
    if "watchdog restarted" in words(sim):
        assert "while" in body and not can_raise
        sim.press("back", "ok")
    else:
        assert 'File "apps/probe.py", line 6' in sim.console
    assert sim.lines == ["new 2"]


def test_a_stray_snail_py_is_named_and_does_not_stop_the_boot(boot):
    sim = boot(files={"snail.py": "def draw(): pass"})
    assert "snail.py in the drive's root is ignored" in words(sim)
    assert_recovers(sim)
