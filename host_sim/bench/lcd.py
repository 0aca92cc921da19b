"""Whole frames on a colour screen, which need the PicoSystem's own build of CircuitPython."""

from collections import defaultdict

from host_sim.bench.stopwatch import Figures, NotMeasured, Setup, program
from host_sim.drive.loaded import LoadedDrive
from host_sim.emulator import uf2
from host_sim.emulator.board import Board

_PATIENCE_MS = 30_000


def picosystem(setup: Setup) -> Figures:
    """The program times itself, since the PicoSystem has no spare pins to pulse."""
    firmware = setup.firmware.with_name("picosystem.uf2")
    if not firmware.is_file():
        setup.on_finding(
            "The lcd rows need the PicoSystem's UF2, as picosystem.uf2 beside this one."
        )
        return
    drive = LoadedDrive(
        panel="picosystem",
        files={"code.py": program("lcd_frames")},
        precompiled=setup.precompiled,
        mpy_cross=setup.mpy_cross,
        megabytes=uf2.read(firmware).drive_megabytes,
    )
    lines: list[str] = []
    board = Board(firmware, drive, lines.append)
    board.chip.on_step = lambda: setup.on_progress(board.chip.now)
    board.run(_PATIENCE_MS, lambda: bool(lines) and lines[-1].startswith(("done", "Code done")))
    if "done" not in lines:
        raise NotMeasured("\n".join(lines[-12:]).strip())
    samples = defaultdict(list)
    for line in lines:
        if line.startswith("lcd-"):
            row, ms = line.split()
            samples[row].append(float(ms))
    yield from samples.items()
