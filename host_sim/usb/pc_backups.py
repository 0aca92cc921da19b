"""Where the PC keeps what a command replaces, when the drive cannot keep it."""

import itertools
import time
from pathlib import Path

from host_sim.drive.folder import data_folder


def new_folder() -> Path:
    """An empty folder that is named after the date and time."""
    parent = data_folder() / "backups"
    parent.mkdir(parents=True, exist_ok=True)
    now = time.strftime("%Y-%m-%d-%H%M%S")
    paths = itertools.chain([parent / now], (parent / f"{now}-{n}" for n in itertools.count(2)))
    path = next(path for path in paths if not path.exists())
    path.mkdir()
    return path
