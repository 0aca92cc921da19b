"""A folder that stands for the simulated board's drive and flash between runs."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path

import platformdirs

from host_sim.drive import build
from host_sim.drive.build import Files
from host_sim.errors import UserError

NVM = ".nvm.bin"
MANIFEST = ".snail.json"


def default_path() -> Path:
    return platformdirs.user_data_path("snailbox", appauthor=False) / "drive"


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


class DriveFolder:
    def __init__(self, path: Path, panel: str) -> None:
        """Fill the folder if it is new, and bring what we put there before up to date."""
        if path.exists() and not path.is_dir():
            raise UserError(f"{path} is a file. Give --drive a folder.")
        self.path = path
        if (path / MANIFEST).exists() or not (path / "code.py").exists():
            self._update(build.build(panel))

    def _update(self, ours: Files) -> None:
        """A file that the user has changed or deleted stays so, and so do the settings."""
        try:
            before = json.loads((self.path / MANIFEST).read_text())
        except (OSError, ValueError):
            before = {}
        after = {name: digest(data) for name, data in ours.items()}
        after["settings.toml"] = before.get("settings.toml", after["settings.toml"])
        for name in before.keys() | after.keys():
            if before.get(name) != after.get(name):
                path = self.path / name
                present = digest(path.read_bytes()) if path.is_file() else None
                if present == before.get(name):
                    self.put(name, ours.get(name))
        if after != before:
            self.put(MANIFEST, json.dumps(after, indent=0).encode())

    def files(self) -> Files:
        found = dict(build.read_tree(self.path))
        return {name: data for name, data in found.items() if name not in (NVM, MANIFEST)}

    def nvm(self) -> bytes | None:
        return (self.path / NVM).read_bytes() if (self.path / NVM).is_file() else None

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
