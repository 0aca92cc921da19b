"""Apps that misbehave, on real CircuitPython."""

import pytest

from host_sim.emulator import BoardFault

MISBEHAVING = {
    "a_syntax": ("def draw(:\n    pass", 2, "SyntaxError"),
    "b_memory": ("kept = []\ndef draw():\n    while True: kept.append(bytes(900))", 4, "Memory"),
    "c_deep": ("def draw():\n    draw()", 3, "recursion"),
    "d_exit": ("import sys\ndef draw():\n    sys.exit()", 4, "sys.exit()"),
}


def test_each_fault_names_its_file_and_line_and_the_next_app_runs(emulate):
    files = {
        f"apps/{name}.py": f"# name: !{name}\n{source}\n"
        for name, (source, _, _) in MISBEHAVING.items()
    }
    files["apps/e_sound.py"] = "# name: !e\nimport snail\ndef draw(): snail.text('sound')\n"
    board = emulate(files=files, strict=False)
    for name, (_, line, cause) in MISBEHAVING.items():
        board.press("ok")
        assert board.lines[0] == f"{name}.py line {line}"
        assert cause in board.text
        assert f'File "apps/{name}.py", line {line}' in board.console
        board.press("back", "down")
    board.press("ok")
    assert board.text == "sound"
    assert len(board.faults) == len(MISBEHAVING)


def test_the_watchdog_ends_an_endless_loop_and_the_app_is_not_reopened(emulate):
    # Sleeping in the loop starves the watchdog just as spinning would, in less of the PC's time.
    source = "import time\ndef draw(): pass\ndef key(k):\n    while True: time.sleep(1)\n"
    board = emulate("stuck", files={"apps/stuck.py": source}, strict=False)
    pressed = board.now
    board.press("ok")
    assert board.now - pressed > 8000
    assert board.lines[0] == "stuck.py" and "watchdog" in board.text
    board.press("back")
    board.wait(500)
    assert (board.app, len(board.faults)) == ("", 1)


def test_ctrl_c_reaches_the_repl_and_no_reset_follows(emulate):
    board = emulate("billy")
    board.ctrl_c()
    assert "KeyboardInterrupt" in board.console
    board.type("\r")
    board.wait(300)
    board.type("import time; kept = 6 * 7; time.sleep(20); print('kept', kept)\r")
    board.run(21_000, lambda: "kept 42" in board.console)
    assert "kept 42" in board.console


def test_a_firmware_that_stops_is_a_fault(emulate):
    with pytest.raises(BoardFault, match="SNAIL_PIN_SCK"):
        emulate(settings={"SNAIL_PIN_SCK": "GP99"})


def test_what_an_app_does_to_modules_and_errors_stays_its_own(emulate):
    apps = {
        "a": ("import snail\nsnail.status = snail.extra = 1\ndel snail.rule", ""),
        "b": ("from snail.shell.launcher import Launcher\nLauncher.draw = 1", ""),
        "c": ("import builtins\ndef stop(): builtins.len = builtins.setattr = 1", ""),
        "d": ("import random\nrandom.choice = 'rock'", "can't set attribute"),
        "e": ("class HardwareError(Exception): pass\nraise HardwareError('x')", "HardwareError"),
        "f": ("class E(Exception): __str__ = __repr__ = None\nraise E", "__str__()"),
        "g": ("raise KeyboardInterrupt", "KeyboardInterrupt"),
        "h": ("start = 0", "start() is a hook"),
        "i": ("import helper", "KeyboardInterrupt"),
    }
    files = {f"apps/{n}.py": f"# name: !{n}\n{it[0]}\ndef draw(): pass" for n, it in apps.items()}
    others = {"snail.py": "x = 1", "apps/i/helper.py": "raise KeyboardInterrupt"}
    board = emulate(files=files | others, strict=False)
    assert board.lines[0] == "Misplaced file"
    board.press("back")
    for _, cause in apps.values():
        board.press("ok")
        assert cause in " ".join(board.lines)
        board.press("back", "down")
        assert board.lines[0].startswith("Snailbox")
    assert len(board.faults) == 6


def test_a_reload_gets_past_a_stop_that_fails(emulate):
    # The reload comes between two hooks, as it must for stop() to be run.
    reload = "snail.shell.observer = lambda *_: supervisor.reload()"
    source = f"import snail.shell, supervisor\ndef draw(): pass\ndef key(k): {reload}\n"
    board = emulate("a", files={"apps/a.py": source + "def stop(): 1 / 0"}, strict=False)
    board.press("ok")
    board.wait(3000)
    assert 'File "apps/a.py", line 4' in board.console
    assert board.running and board.lines[0].startswith("Snailbox")
