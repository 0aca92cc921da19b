"""The linter reaches what dialogs lead to, and blames an app only for its own doing."""

import pytest

from host_sim.lint import heap, lint, runs, scenario, screens
from host_sim.testing import BoardFault

DRAW = "def draw(): snail.text('hello')\n"
LIST = """
items = snail.remember(count=0)
def add(text):
    if text:
        items[str(items["count"])] = text
        items["count"] += 1
def key(k):
    if k == "ok":
        snail.ask("Buy what?", add)
def draw():
    for n in range(items["count"]):
        snail.row(items[str(n)], selected=n == items["count"] - 1)
"""
ASK = DRAW + "def key(k): snail.ask('Name?', got%s)\ndef got(text):\n %s"
GAME = DRAW + "game = snail.game('Go', lambda: 0, %s)\n"

BROKEN = {
    "forgets cancel": (ASK % ("", "text.upper()"), "exception", 5, "NoneType"),
    "no digits": (ASK % (", digits=True", "text is None or int(text)"), "exception", 5, "''"),
    "overflows its save": (
        ASK % ("", "snail.save(snail.load() + (text or '') * 9)"), "exception", 5, "1,024"
    ),
    "fails on one option": (
        DRAW + "def key(k): snail.choose('?', list('abcde'), got)\ndef got(n): assert n != 3",
        *("exception", 4, "AssertionError"),
    ),
    "long option": (DRAW + "def key(k): snail.choose('?', ['w' * 40], print)", "fit", 3, "choose"),
    "long prompt": (DRAW + "def key(k): snail.ask('w' * 40, print)", "fit", 3, "ask() cuts"),
    "long about": (GAME % "about='long words ' * 30", "fit", 3, "card is too full"),
    "fails in the second game": (
        DRAW + "n = []\ndef new():\n n.append(1)\n assert len(n) < 2\n"
        "game = snail.game('Go', new)\ndef key(k): game.over()",
        *("exception", 6, "AssertionError"),
    ),
    "fails with an option": (
        GAME % "options={'Pace': ('slow', 'fast')}"
        + "def key(k):\n assert game.options['Pace'] == 'slow'\n game.over()",
        *("exception", 5, "AssertionError"),
    ),
    "fails later": (DRAW + "snail.after(lambda: 1 / 0, 300)", "exception", 3, "ZeroDivision"),
    "recurses in a callback": (
        DRAW + "def down(n=60):\n return n and down(n - 1)\nsnail.after(down)",
        *("stack", 4, "too deep"),
    ),
    "bad tune": (DRAW + "def key(k): snail.play('a:d=4:x')", "exception", 3, "ValueError"),
    "draw beeps": ("def draw(): snail.tone(440, 9)", "draw", 2, "changes the sound"),
    "draw remembers": ("def draw(): snail.remember()['a'] = 1", "draw", 2, "what is remembered"),
    "wrong arguments": (DRAW + "snail.tone(440)", "exception", 3, "TypeError"),
    "wrong hook": (DRAW + "def key(): pass", "exception", 3, "TypeError"),
}  # fmt: skip


@pytest.mark.parametrize("name", BROKEN)
def test_it_finds_what_lies_behind_dialogs_and_tasks(lint_app, name):
    source, rule, line, words = BROKEN[name]
    (finding,) = lint_app(source).findings
    assert (finding.rule, finding.line, finding.replayed) == (rule, line, True)
    assert words in finding.message


def test_a_failure_that_needs_typing_comes_with_python_that_raises_it(lint_app):
    report = lint_app(ASK % ("", "assert len(text or '') < 20"))
    assert "needs typing" in report.text()
    with pytest.raises(BoardFault, match="AssertionError"):
        exec(report.findings[0].reproduction(report.path))


def test_a_users_long_text_may_be_cut_and_what_is_remembered_is_played_from(lint_app):
    report = lint_app(LIST, ["oled", "eink29"])
    assert report.ok, report.text()
    assert max(len(text) for _, text in report.saves.entries) > 50
    assert report.memory["played"].held > report.memory["empty"].held
    assert "remembered: " in report.text()


def test_the_authors_own_long_text_is_still_found_beside_a_users(lint_app):
    (finding,) = lint_app(LIST + "    snail.status('w' * 40)").findings
    assert "status() cuts 'www" in finding.message


def test_a_line_from_a_data_file_may_be_cut(write_app):
    path = write_app("name = snail.open(snail.own('a.txt')).read()\ndef draw(): snail.row(name)")
    path.with_suffix("").mkdir()
    (path.with_suffix("") / "a.txt").write_text("A name that is far longer than any row")
    assert lint(path, ["oled"]).ok


SOUND = {
    "shows a whole answer": "t = ['']\ndef key(k): snail.ask('?', t.append)\n"
    "def draw(): snail.title(t[-1] or '')",
    "chains after": DRAW + "def again(): snail.after(again)\nagain()",
    "never frees its pins": DRAW + "import board, analogio, busio, pwmio\n"
    "a = analogio.AnalogIn(board.A0), pwmio.PWMOut(board.GP15), busio.UART(board.GP0, board.GP1)",
}


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_app_passes(lint_app, name):
    report = lint_app(SOUND[name])
    assert report.ok and not report.warnings, report.text()


FLAPPY = """
    field = snail.surface()
    wide, high = field.width, field.height
    bird = field.image(("###.", "####", "###."), wide // 8, high // 8)
    pipe = field.image(("##",) * 16, wide // 4, high // 2)
    x = 0
    snail.every(40)
    def tick():
        global x
        x = (x - 3) % wide
    def draw():
        snail.status(str(x))
        field.put("bird", bird, 9, x % high)
        for n in range(6):
            field.put(n, pipe, (x + n // 2 * wide // 3) % wide, n % 2 * (high - pipe.height))
        snail.board(field)
"""


def test_the_firmwares_picture_never_fails_an_app(lint_app, monkeypatch):
    report = lint_app(FLAPPY, ["eink42"])
    assert report.ok and not report.warnings, report.text()
    monkeypatch.setitem(scenario._FREE_HEAP, (300, 400), report.heap.used.whole - 100)
    report = lint_app(FLAPPY, ["eink42"])
    assert report.ok and "with the firmware's picture" in report.warnings[0][1]


def lint_with_module(write_app, source):
    path = write_app("from rules import draw")
    path.with_suffix("").mkdir()
    (path.with_suffix("") / "rules.py").write_text("import snail\n" + source)
    return lint(path, ["oled"])


@pytest.mark.parametrize(
    ("source", "place"),
    [
        ("def draw():\n 1 / 0", "3: exception"),
        ("def draw():\n snail.row('w' * 40)", "3: fit"),
        ("import itertools", "2: board"),
        ("log = []\ndef draw(): log.append(1)", "3: draw: draw() changes rules.log"),
    ],
)
def test_a_module_in_the_apps_folder_is_judged_too(write_app, source, place):
    assert f"rules.py:{place}" in lint_with_module(write_app, source).text()


def test_a_modules_memory_is_the_apps(write_app):
    (finding,) = lint_with_module(write_app, DRAW + "kept = [0] * 9000").findings
    assert finding.rule == "memory"


def test_what_a_module_is_lent_by_the_app_counts_once(write_app):
    path = write_app(DRAW + "import rules\nkept = [0] * 5000\ndef key(k): rules.look(kept)")
    path.with_suffix("").mkdir()
    (path.with_suffix("") / "rules.py").write_text("def look(at): pass")
    assert lint(path, ["oled"]).memory["empty"].peak < 22_000


def lint_under(write_app, comment, source):
    path = write_app(source)
    path.write_text(comment + "\n" + path.read_text())
    return lint(path, ["oled"])


def test_a_leading_comment_waives_the_rules_that_it_names_and_no_other(write_app):
    source = "import random\ndef draw(): snail.row('w' * 40 + str(random.random())[:0])"
    report = lint_under(write_app, "# name: A\n# waive: fit (the names are long)", source)
    assert [it.rule for it in report.findings] == ["draw"]
    assert "waived fit: row() cuts" in report.text()
    report = lint_under(write_app, "# waive: fit, draw", source)
    assert report.ok and len(report.data()["waived"]) == 2 and not report.warnings


@pytest.mark.parametrize(
    ("comment", "words"),
    [
        ("# waive: fits", "no rule 'fits'"),
        ("# waive: exception", "cannot be waived"),
        ("x = 1\n# waive: fit", "before the first line of code"),
    ],
)
def test_a_waiver_that_does_nothing_says_so(write_app, comment, words):
    report = lint_under(write_app, comment, "def draw(): snail.row('w' * 40)")
    assert not report.ok and words in report.warnings[0][1]


@pytest.mark.parametrize("function", [(heap, "_slots"), (screens, "kinds"), (runs, "damaged")])
def test_an_error_of_the_linters_own_fails_and_is_not_blamed_on_the_app(
    lint_app, monkeypatch, function
):
    monkeypatch.setattr(*function, None)
    (finding,) = lint_app(DRAW + "snail.save('1')").findings
    assert finding.rule == "internal" and "not callable" in finding.message


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("import board, busio\nbusio.I2C(board.GP1, board.GP0)", "no device on I2C"),
        ("import board\nimport rotaryio", "simulator has no rotaryio"),
        ("import microcontroller\ndef key(k): microcontroller.reset()", "restarts the board"),
        ("import supervisor\ndef key(k): supervisor.reload()", "restarts the board"),
    ],
)
def test_what_takes_a_real_board_ends_the_play_with_a_warning(lint_app, code, reason):
    report = lint_app(f"{code}\n{DRAW}")
    assert report.ok and [(line, reason in text) for line, text in report.warnings] == [(3, True)]


def test_an_app_may_read_the_chips_temperature(lint_app):
    source = "from microcontroller import cpu\ndef draw(): snail.text('%.1f' % cpu.temperature)"
    report = lint_app(source)
    assert report.ok and not report.warnings


def test_releasing_the_display_is_named(lint_app):
    (finding,) = lint_app("import displayio\ndisplayio.release_displays()\n" + DRAW).findings
    assert (finding.rule, finding.line) == ("module", 3)
