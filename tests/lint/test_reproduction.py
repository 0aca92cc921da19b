"""What a report says to run does end in the failure."""

import json
import shlex

import pytest

from host_sim import script
from host_sim.lint.quick_run import QuickRun
from host_sim.lint.sandbox import Subject
from host_sim.lint.scenario import Scenario, looks
from host_sim.testing import BoardFault

BY_LUCK = """
    import random
    streak = 0
    def key(k):
        global streak
        if k == "ok":
            streak = streak + 1 if random.randrange(2) else 0
            assert streak < 3, "three in a row"
    def draw(): snail.text(str(streak))
"""
BY_TIMING = """
    ticks = 0
    def start(): snail.every(33)
    def tick():
        global ticks
        ticks += 1
    def key(k): assert not (k == "up" and ticks % 7 == 6), "on the beat"
    def draw(): snail.text(str(ticks))
"""
BY_HOLDING = """
    ticks = 0
    def start(): snail.every(50)
    def tick():
        global ticks
        ticks = ticks + 1 if any(map(snail.held, ("up", "down", "left", "right", "ok"))) else 0
        assert ticks < 3, "held"
    def draw(): snail.text(str(snail.now()))
"""
BY_REOPENING = """
    def start(): assert snail.load() != "closed", "opened again"
    def stop(): snail.save("closed")
    def draw(): pass
"""


@pytest.mark.parametrize("panel", ["oled", "eink29"])
@pytest.mark.parametrize(
    "source", [BY_LUCK, BY_TIMING, BY_HOLDING, BY_REOPENING], ids=["luck", "beat", "hold", "reopen"]
)
def test_the_command_for_an_exception_raises_it(lint_app, snail_command, source, panel):
    report = lint_app(source, [panel])
    (finding,) = report.findings
    command = shlex.split(report.text().splitlines()[-1])
    code, _, errors = snail_command(*command[1:])
    assert code == 1
    assert f'probe.py", line {finding.line}' in errors
    assert finding.message in errors
    assert len(finding.scenario.steps) <= 8


def test_the_command_for_a_misfit_shows_it(lint_app, snail_command):
    report = lint_app("""
        word = ""
        def key(k):
            global word
            word += "wwwwwwwwww" * (k == "right")
        def draw(): snail.status(word)
    """)
    assert report.findings[0].keys == "right,right,right"
    _, screen, _ = snail_command(*shlex.split(report.text().splitlines()[-1])[1:])
    assert screen.endswith("w\u2026\n")


def test_a_failure_on_a_damaged_save_comes_with_python_that_raises_it(lint_app):
    report = lint_app("""
        def start(): a, b = map(int, (snail.load() or "1 2").split())
        def stop(): snail.save("10 20")
        def draw(): pass
    """)
    (finding,) = report.findings
    assert "needs this save" in report.text()
    with pytest.raises(BoardFault, match="ValueError"):
        exec(finding.reproduction(report.path))


def test_a_misfit_in_large_text_comes_with_python_that_shows_it(lint_app, capsys):
    report = lint_app("def draw():\n for n in range(9): snail.row('w' * 19, n == 0)")
    (finding,) = report.findings
    assert finding.panels == ["oled with large text"]
    exec(finding.reproduction(report.path))
    assert "w\u2026" in capsys.readouterr().out


def test_an_app_that_lists_files_is_given_one(lint_app):
    report = lint_app("def draw(): assert 'sample.txt' not in snail.files()")
    with pytest.raises(BoardFault, match="AssertionError"):
        exec(report.findings[0].reproduction(report.path))


@pytest.mark.parametrize("panel", ["oled", "eink29"])
def test_a_quick_run_gives_an_app_the_simulators_keys_and_random_numbers(write_app, boot, panel):
    path = write_app("""
        import random
        log = snail.load()
        def key(k):
            global log
            log = str(hash((log, k, random.random())) % 10**9)
            snail.save(log)
        def draw(): snail.text(log)
    """)
    run = QuickRun(Subject(path), Scenario(looks([panel])[0], 4))
    run.run(lambda: len(run.played) >= 120)
    assert {"hold", "wait", "back"} <= {str(step).split(":")[0] for step in run.played}
    sim = boot(path, panel, seed=4)
    for step in script.parse(",".join(map(str, run.played))):
        step(sim)
    assert sim.shell.saver.get("probe") == run.device.blob != ""


def test_the_command_exits_with_the_verdict_and_prints_json(write_app, snail_command):
    good = write_app("def draw(): pass")
    bad = good.with_name("bad.py")
    bad.write_text("def draw(): pass\ndef key(k): assert k != 'up'\n")
    code, output, _ = snail_command("lint", good, "--panel", "eink29")
    assert code == 0
    assert "fit to ship" in output

    code, output, _ = snail_command("lint", good, bad, "--panel", "oled", "--json")
    first, second = json.loads(output)
    assert (code, first["ok"], second["ok"]) == (1, True, False)
    assert second["findings"][0]["trial"]["keys"] == "up"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["nothing"], "no app nothing"), (["billy", "--panel", "x"], "no panel")],
)
def test_a_mistake_in_the_command_is_named(snail_command, arguments, cause):
    code, _, errors = snail_command("lint", *arguments)
    assert code == 1
    assert cause in errors


def test_an_apps_text_cannot_act_on_the_terminal(write_app, snail_command):
    path = write_app("def draw(): raise ValueError('\\x1b[2J\\x9b\\u202e')")
    path = path.rename(path.with_name("a\u202e[b].py"))
    code, output, errors = snail_command("lint", path, "--panel", "oled")
    assert code == 1
    assert "ValueError: \\x1b[2J" in output
    assert not set("\x1b\x9b\u202e") & set(output + errors)
