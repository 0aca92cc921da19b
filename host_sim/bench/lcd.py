"""Whole frames on a colour screen, which need the PicoSystem's own build of CircuitPython."""

from collections import defaultdict
from itertools import cycle
from pathlib import Path

from host_sim.bench.stopwatch import Figures, NotMeasured, Setup, program, with_code_py
from host_sim.drive.loaded import LoadedDrive
from host_sim.emulator import uf2
from host_sim.emulator.board import Board

_PATIENCE_MS = 30_000


def picosystem(setup: Setup) -> Figures:
    """The programs time themselves, since the PicoSystem has no spare pins to pulse."""
    if not _firmware(setup).is_file():
        setup.on_finding(
            "The lcd rows need the PicoSystem's UF2, as picosystem.uf2 beside this one."
        )
        return
    yield from _frames(setup)
    yield "lcd-breakout", _played(setup, "breakout")
    yield "lcd-trail", _played(setup, "trail")


def _firmware(setup: Setup) -> Path:
    return setup.firmware.with_name("picosystem.uf2")


def _board(setup: Setup, code: bytes, lines: list[str], app: str | None = None) -> Board:
    drive = LoadedDrive(
        app,
        "picosystem",
        files={"code.py": code},
        precompiled=setup.precompiled,
        mpy_cross=setup.mpy_cross,
        megabytes=uf2.read(_firmware(setup)).drive_megabytes,
    )
    board = Board(_firmware(setup), drive, lines.append)
    board.chip.on_step = lambda: setup.on_progress(board.chip.now)
    return board


def _played(setup: Setup, app: str) -> list[float]:
    """RIGHT is held and OK is tapped, with rests in which a card can come and go."""
    lines: list[str] = []
    board = _board(setup, with_code_py(program("lcd_games")), lines, app)
    script = cycle([({"right", "ok"}, 200), ({"right"}, 600)] * 8 + [(set[str](), 1000)])
    while not (found := [line for line in lines if line.startswith("gaps ")]):
        if board.chip.now > 4 * _PATIENCE_MS:
            raise NotMeasured("\n".join(lines[-12:]).strip())
        buttons, ms = next(script)
        board.rig.pressed.clear()
        board.rig.pressed.update(buttons)
        board.run(ms)
    return [float(gap) for gap in found[0].split()[1:]]


def _frames(setup: Setup) -> Figures:
    lines: list[str] = []
    board = _board(setup, program("lcd_frames"), lines)
    board.run(_PATIENCE_MS, lambda: bool(lines) and lines[-1].startswith(("done", "Code done")))
    if "done" not in lines:
        raise NotMeasured("\n".join(lines[-12:]).strip())
    samples = defaultdict(list)
    for line in lines:
        if line.startswith("lcd-"):
            row, ms = line.split()
            samples[row].append(float(ms))
    yield from samples.items()
