"""What release 1.0.0 left on people's drives, frozen in 1.0.0.tar.xz. Never make it again.

The real 1.0.0 wrote all of it, in the simulator:

- board/: `snail install --panel eink29`, `snail new dice`, `snail push dice.py`, then some play.
  Its .nvm.bin is the board's journal.
- simulator/ and built/: a `--drive` folder and a `snail build` folder, each after some play.
- backup.json: from `snail saves backup`, part of the way through the play on board/.
- expected.json: the saves of those three drives; each app's text after each of some keys; and the
  sizes of Adafruit's files, which are left out of the archive.
"""

import json
import tarfile
from pathlib import Path

import pytest

from host_sim.drive import record


@pytest.fixture(scope="session")
def frozen():
    with tarfile.open(Path(__file__).with_name("1.0.0.tar.xz")) as archive:
        return {member.name: archive.extractfile(member).read() for member in archive}


@pytest.fixture(scope="session")
def expected(frozen):
    return json.loads(frozen["expected.json"])


@pytest.fixture(scope="session")
def old_drive(frozen, expected):
    """Gives the files of one drive, with fillers of the right size for Adafruit's."""

    def files_of(folder):
        files = {
            name.partition("/")[2]: data
            for name, data in frozen.items()
            if name.startswith(f"{folder}/")
        }
        if record.INSTALLED in files:
            fillers = {name: b"#" * size for name, size in expected["adafruit"].items()}
            digests = json.loads(files[record.INSTALLED]) | record.digests_of(fillers)
            files |= fillers | {record.INSTALLED: json.dumps(digests, indent=0).encode()}
        return files

    return files_of


@pytest.fixture(autouse=True)
def pc_data(monkeypatch, tmp_path):
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data")
