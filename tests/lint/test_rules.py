"""Each rule, with an app that breaks it; and apps that only look as if they did."""

import pytest

from host_sim.lint import scenario

DRAW = "def draw(): snail.text('hello')\n"
ON_UP = "up = False\ndef key(k):\n global up\n up = k == 'up'\ndef draw():\n if up: %s\n"

BROKEN = {
    "too large": (DRAW + "#" * 24_576, "size", 0, "the limit is 24,576"),
    "missing module": (DRAW + "import itertools", "board", 3, "no itertools"),
    "bad syntax": (DRAW + "def (", "board", 3, "SyntaxError"),
    "too dense to compile": (DRAW + "x=1\n" + "x=-x+x\n" * 3000, "compile", 0, "to compile"),
    "overwrites the API": (DRAW + "def start(): snail.status = 'x'", "module", 3, "snail.status"),
    "deletes from the API": (DRAW + "delattr(snail, 'every')", "module", 3, "snail.every"),
    "overwrites a method": (
        DRAW + "from snail.arcade import Game as G\nG.play = 1",
        *("module", 4, "snail.arcade.Game.play"),
    ),
    "sets a built-in module": (DRAW + "import time\ntime.sleep = 1", "module", 4, "refuses"),
    "shadows a hook": (DRAW + "tick = 0\nsnail.every(9)", "exception", 3, "tick() is a hook"),
    "interrupts": (ON_UP % "raise KeyboardInterrupt", "exception", 7, "KeyboardInterrupt"),
    "no draw": ("x = 1", "exception", 0, "It has no draw()"),
    "raises at load": (DRAW + "1 / 0", "exception", 3, "ZeroDivisionError"),
    "raises in stop": (DRAW + "def stop(): [].pop()", "exception", 3, "IndexError"),
    "exits": (ON_UP % "raise SystemExit", "exception", 7, "SystemExit"),
    "sleeps too long": ("import time\n" + ON_UP % "time.sleep(9)", "hang", 8, "watchdog"),
    "recurses deep": (
        DRAW + "def down(n):\n return n and down(n - 1)\ndef key(k): down(60)",
        *("stack", 4, "too deep"),
    ),
    "too tall": (ON_UP % "[snail.text('a') for _ in range(12)]", "fit", 7, "no room left"),
    "too wide": (ON_UP % "snail.row('a' * 40)", "fit", 7, "row() cuts 'aaaa"),
    "too wide in a box": (ON_UP % "snail.box(); snail.status('a' * 40)", "fit", 7, "status()"),
    "long hint": (DRAW + "snail.hint(ok='a' * 20, up='b' * 20)", "fit", 3, "loses letters"),
    "no picture": (ON_UP % "snail.image('ghost')", "picture", 7, "ghost.pbm"),
    "no glyph": (ON_UP % "snail.text('5 \u4e2d')", "glyph", 7, "U+4E2D"),
    "no glyph on a surface": (DRAW + "snail.surface().text('\u2605')", "glyph", 3, "U+2605"),
    "draw counts": ("n = 0\ndef draw():\n global n\n n += 1", "draw", 3, "changes n."),
    "draw appends": ("log = {1: []}\n" + ON_UP % "log[1].append(0)", "draw", 7, "changes log."),
    "draw sets a field": (
        "class Cat: age = 0\ncat = Cat()\ncat.me = cat\ndef draw(): cat.age += 1",
        *("draw", 5, "changes cat."),
    ),
    "draw saves": (ON_UP % "snail.save('x')", "draw", 6, "changes the save"),
    "draw rolls": ("import random\ndef draw(): random.random()", "draw", 3, "random numbers"),
    "holds much": (DRAW + "kept = [0] * 9000", "memory", 0, "the limit is 34,406"),
    "borrows much": (DRAW + "def key(k):\n room = [0] * 9000", "memory", 0, "the limit"),
    "leaks": (DRAW + "kept = []\ndef key(k): kept.append(k * 400)", "memory", 0, "the limit"),
    "check is False": (
        DRAW + "def key(k): snail.save(k)\ndef check(blob): return blob != 'left'",
        *("save", 4, "check('left') is False"),
    ),
    "check raises": (DRAW + "def check(blob): int(blob)", "save", 3, "raises ValueError"),
}


@pytest.mark.parametrize("name", BROKEN)
def test_an_app_that_breaks_a_rule_fails(lint_app, name):
    source, rule, line, words = BROKEN[name]
    report = lint_app(source)
    (finding,) = report.findings
    assert (finding.rule, finding.line) == (rule, line)
    assert words in finding.message
    assert not report.ok
    if rule not in ("size", "board", "compile", "module", "memory"):
        assert finding.replayed
        assert len(finding.scenario.steps) <= 1


def test_an_endless_loop_is_a_hang(lint_app):
    (finding,) = lint_app(DRAW + "def key(k):\n while k: k += ''").findings
    assert (finding.rule, finding.line, finding.replayed) == ("hang", 4, True)


SOUND = {
    "shows the time": "def draw(): snail.text(str(snail.now()))",
    "draw fills a grid": "g = snail.grid(2, 2)\ndef draw():\n g[0, 0] = 'ball'\n snail.board(g)",
    "moves its board": "g = snail.grid(2, 2)\n" + ON_UP % "snail.title('a')\n snail.board(g)",
    "scrolls a long list": "def draw():\n for n in range(30): snail.row(str(n), n == 20)",
    "recurses a little": DRAW + "def down(n):\n return n and down(n - 1)\ndef key(k): down(12)",
    "uses typographic text": "def draw(): snail.text('caf\u00e9 \u2014 it\u2019s\u2026')",
    "sets a field of its own": DRAW + "import time\nclass A: pass\ndef f(time): time.x = 1\nf(A)",
    "frees its pin in stop": DRAW
    + "import board, digitalio\nled = digitalio.DigitalInOut(board.LED)\ndef stop(): led.deinit()",
    "keeps a NaN": DRAW + "x = [float('nan')]",
    "has a check that returns nothing": DRAW + "def check(blob): assert blob == ''",
}


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_app_passes(lint_app, name):
    report = lint_app(SOUND[name])
    assert report.ok, report.text()


def test_a_screen_is_judged_on_each_panel_and_text_size(lint_app):
    report = lint_app("def draw():\n snail.row('a' * 21, True)\n" + " snail.row('a')\n" * 40, None)
    (finding,) = report.findings
    assert {"oled", "eink154 with large text"} <= set(finding.panels)
    assert "eink29" not in finding.panels


def test_the_report_counts_frames_and_gives_the_range_of_each_saved_number(lint_app):
    report = lint_app("""
        n = 0
        def start(): snail.every(100)
        def tick():
            global n
            n = (n + 1) % 5
            snail.save(f"{n} x {-2 * n}")
        def draw():
            snail.text("a")
            snail.text("b")
            snail.rule()
    """)
    play = report.play["oled"]
    assert (play.frames, play.draw_calls, play.busiest) == (240, 720, {"text": 2, "rule": 1})
    assert 0 < play.ticks < 300
    assert report.saves.ranges == [(0, 4), (-8, 0)]
    assert "0..4, -8..0" in report.text()


def test_memory_is_in_a_boards_bytes_and_follows_the_save(lint_app):
    report = lint_app(DRAW + "kept = [0] * (2000 if snail.load() else 1000)\nsnail.save('1')")
    played = report.memory["played"]
    assert played.largest_block == 8000
    assert 8000 < played.held < played.peak < 10_000


def test_the_counter_that_guards_its_save_with_isdigit_passes(lint_app):
    report = lint_app("""
        count = 0

        def start() -> None:
            global count
            blob = snail.load()
            count = int(blob) if blob.isdigit() else 0
            snail.hint(up="more", back="menu")

        def key(k: str) -> None:
            global count
            if k == "up":
                count += 1
                snail.save(str(count))

        def draw() -> None:
            snail.center(True)
            snail.title(str(count))
    """)
    assert report.ok, report.text()
    assert report.saves.damaged > 20


def test_the_firmwares_modules_are_charged_to_the_heap_and_not_to_the_app(lint_app):
    bare = lint_app(DRAW).heap.used
    report = lint_app(DRAW + "import snail.arcade")
    used = report.heap.used
    assert used.modules > bare.modules + 12_000
    assert used.peak == pytest.approx(bare.peak, abs=200)
    assert f"firmware modules {used.modules:,}" in report.text()


def test_what_an_app_adds_to_a_firmware_module_is_its_own(lint_app):
    report = lint_app(DRAW + "import snail.arcade\nsnail.arcade.kept = [0] * 9000")
    assert "the limit is 34,406" in report.findings[0].message


def test_the_whole_heap_is_judged_by_the_panel(lint_app, monkeypatch):
    monkeypatch.setitem(scenario._FREE_HEAP, (296, 128), 10_000)
    (finding,) = lint_app(DRAW + "import snail.arcade", ["oled", "eink29"]).findings
    assert "10,000 are free" in finding.message
    assert finding.panels == ["eink29", "eink29 with large text"]


PLAIN = "def a(n):\n if n < %d: a(n + 1)\ndef key(k):\n try: a(1)\n except OSError: pass"
LOOPING = """
def b(n, x, y):
    for dx, dy in ((0, 1),):
        if n < %d and x + dx >= 0: b(n + 1, x + dx, y + dy)
def key(k):
    try: b(1, 0, 0)
    except OSError: pass
"""


@pytest.mark.parametrize(("source", "deepest"), [(PLAIN, 36), (LOOPING, 18)], ids=["plain", "loop"])
def test_the_stack_ends_about_where_the_emulated_picos_does(lint_app, source, deepest):
    assert lint_app(DRAW + source % (deepest - 2)).ok
    assert lint_app(DRAW + source % (deepest + 2)).findings[0].rule == "stack"
