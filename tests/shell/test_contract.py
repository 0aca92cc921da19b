"""The hooks and the calls that are not about drawing."""

import pytest

LOGGER = """
log = []
def start(): log.append("start")
def key(k):
    log.append(k)
    return k == "back" and len(log) < 4
def stop(): snail.save(" ".join(log + ["stop"]))
def draw(): snail.text(" ".join(log))
"""


def test_back_closes_unless_key_returns_true_and_stop_runs_first(run_app):
    sim = run_app(LOGGER)
    sim.press("up", "back")
    assert sim.app == "probe"
    sim.press("back")
    assert (sim.app, sim.blob("probe")) == ("", "start up back back stop")


def test_holding_back_for_a_second_always_closes(run_app):
    sim = run_app("def key(k): return True\ndef draw(): pass")
    sim.hold("back", 900)
    assert sim.app == "probe"
    sim.hold("back", 1100)
    assert sim.app == ""


def test_an_app_is_loaded_afresh_and_its_objects_and_modules_are_let_go(run_app):
    sim = run_app("import helper\n" + LOGGER, files={"lib/helper.py": ""})
    first = sim.globals
    sim.hold("back", 1100)
    assert first == {}
    assert "helper" not in sim.machine.runtime.modules
    sim.press("ok")
    assert sim.lines == ["start"]


def test_ticks_keep_time_and_a_new_period_cancels_the_pending_one(run_app):
    sim = run_app("""
        times = []
        def start(): snail.every(100)
        def tick(): times.append(snail.now())
        def key(k): snail.every(300 if k == "up" else 0)
        def draw(): pass
    """)
    sim.wait(350)
    sim.press("up")
    sim.wait(600)
    sim.press("down")
    sim.wait(2000)
    assert [round(at, -1) for at in sim.globals["times"]] == [100, 200, 300, 660, 960]


def test_now_counts_from_the_opening_and_survives_the_wrap_of_the_ticks(run_app):
    sim = run_app("def draw(): snail.text(str(snail.now() // 1000))")
    sim.wait(30_000)
    sim.press("back", "ok")
    sim.wait(70_000)
    sim.press("up")
    assert sim.lines == ["70"]


def test_held_is_true_while_down_and_for_one_tick_after_a_tap(run_app):
    sim = run_app("""
        seen = []
        def start(): snail.every(200)
        def tick(): seen.append(int(snail.held("ok")))
        def draw(): pass
    """)
    sim.press("ok")
    sim.wait(400)
    sim.hold("ok", 400)
    sim.wait(400)
    assert sim.globals["seen"] == [1, 0, 1, 1, 1, 0]


def test_a_hint_stays_until_replaced_and_centring_does_not(run_app):
    sim = run_app("""
        first = True
        def start(): snail.hint(ok="go")
        def key(k):
            global first
            first = False
            if k == "down": snail.hint("")
        def draw():
            if first: snail.center(True)
            snail.text("x")
    """)
    assert sim.shell.screen.marks[0][0] > 50
    sim.press("up")
    assert (sim.lines, sim.shell.screen.marks[0][0]) == (["x", "OK go"], 2)
    sim.press("down")
    assert sim.lines == ["x"]


def test_no_tick_hint_or_ink_mode_is_left_for_the_next_app(run_app):
    next_app = "import snail\nn = 0\ndef key(k):\n global n\n n += 1\ndef tick(): 1 / 0\n"
    sim = run_app(
        'snail.every(50); snail.hint("left over"); snail.ink("clean")\ndef draw(): pass',
        "eink29",
        {"apps/probe2.py": next_app + "def draw(): snail.text(str(n))"},
    )
    sim.press("back", "down", "ok", "up")
    sim.wait(1000)
    assert sim.lines == ["1"]
    assert sim.rig.panel.refreshes[-4:] == ["partial"] * 4


@pytest.mark.parametrize(("panel", "compact"), [("oled", "True"), ("eink29", "False")])
def test_compact(run_app, panel, compact):
    assert run_app("def draw(): snail.text(str(snail.compact))", panel).lines == [compact]


def test_files_and_open_read_the_drive(run_app):
    sim = run_app(
        """
        def draw():
            snail.text(" ".join(snail.files("notes") + snail.files("/nowhere")))
            with snail.open("notes/b.txt") as text, snail.open("/notes/a.txt", "rb") as data:
                snail.text(text.read() + str(len(data.read())))
        """,
        files={"notes/b.txt": "é", "notes/a.txt": "é", "notes/._a.txt": ""},
    )
    assert sim.lines == ["a.txt b.txt", "é2"]
