"""`snail lint`: plays an app without a screen, and fails it for what would fail on a board."""

from collections.abc import Sequence
from pathlib import Path

from host_sim.lint.report import Report
from host_sim.lint.runs import Linter, Progress

__all__ = ["Report", "lint"]


def lint(
    path: Path,
    panels: Sequence[str] | None = None,
    progress: Progress = lambda doing, share: None,
    firmware: Path | None = None,
    board: Path | None = None,
    replies: Path | None = None,
) -> Report:
    """Judge the app in `path` on these panels, or on all. `firmware` is a UF2 to measure on.

    `board` is a drive whose libraries the app may import. `replies` is a file of recorded ones.
    """
    return Linter(path, panels, progress, board, replies).run(firmware)
