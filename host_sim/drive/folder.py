"""A folder that stands for the simulated board's drive and flash between runs."""

from collections.abc import Mapping
from pathlib import Path

import platformdirs

from host_sim.drive import build, names, record
from host_sim.drive.build import Files
from host_sim.errors import UserError

NVM = ".nvm.bin"

MOST_BYTES = 8 << 20
MOST_FILES = 2000


def data_folder() -> Path:
    """Where Snailbox keeps the user's things on this PC."""
    return platformdirs.user_data_path("snailbox", appauthor=False)


def default_path() -> Path:
    return data_folder() / "drive"


class DriveFolder:
    def __init__(self, path: Path, panel: str) -> None:
        """Fill the folder if it is new, or bring up to date what the simulator put there before.

        A folder from `snail build`, and a precompiled one from `snail install`, is left as it is.
        """
        if path.exists() and not path.is_dir():
            raise UserError(f"{path} is a file. Give --drive a folder.")
        self.path = path
        if path.is_dir():
            self._paths()  # refuses an unfit folder before anything is written to it
        is_ours = (path / record.INSTALLED).exists() or not (path / "code.py").exists()
        if is_ours and not (path / build.COMPILED_MARK).exists():
            self._update(build.build(panel))

    def _update(self, ours: Files) -> None:
        """A file that the user has changed or deleted stays so, and so do the settings."""
        shipped = record.Shipped(self._read)
        before, after = shipped.installed, record.digests_of(ours)
        after["settings.toml"] = before.get("settings.toml", after["settings.toml"])
        if after == before:
            return
        for name in shipped.names() | after.keys():
            present = self._read(name)
            is_new = present is None and not shipped.was_deleted(name, present)
            is_outdated = name != "settings.toml" and shipped.includes(name, present)
            if (is_new or is_outdated) and present != ours.get(name):
                self.put(name, ours.get(name))
        self.put(record.INSTALLED, record.encode(after))

    def _read(self, name: str) -> bytes | None:
        return (self.path / name).read_bytes() if (self.path / name).is_file() else None

    def _paths(self) -> dict[str, Path]:
        """The folder's files, by their paths on the drive. Raises if no drive can hold them."""
        paths, size = {}, 0
        for name, path in build.walk(self.path):
            paths[name] = path
            size += path.stat().st_size
            if size > MOST_BYTES or len(paths) > MOST_FILES:
                excess = f"{MOST_BYTES >> 20} MB" if size > MOST_BYTES else f"{MOST_FILES:,} files"
                raise UserError(
                    f"{self.path} cannot be a drive: it holds over {excess}. "
                    "Move some out, or name another folder."
                )
        names.check(paths, self.path)
        return paths

    def files(self) -> Files:
        unseen = NVM, record.INSTALLED
        return {name: it.read_bytes() for name, it in self._paths().items() if name not in unseen}

    def nvm(self) -> bytes | None:
        return self._read(NVM)

    def put(self, name: str, data: bytes | None) -> None:
        """Replace a file in one step, or delete it if `data` is None."""
        path = self.path / name
        if data is None:
            path.unlink(missing_ok=True)
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".{path.name}.part")
        draft.write_bytes(data)
        draft.replace(path)

    def keep(self, before: Mapping[str, bytes], after: Mapping[str, bytes], nvm: bytes) -> None:
        """Write what the board has changed. The journal goes last, as it does on a board."""
        for name in before.keys() | after.keys():
            if before.get(name) != after.get(name):
                self.put(name, after.get(name))
        if nvm and nvm != self.nvm():
            self.put(NVM, nvm)
