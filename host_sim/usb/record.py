"""Remembers which files the tools put on a drive, to tell them from the user's."""

import json
from collections.abc import Mapping

from host_sim.drive.folder import MANIFEST, digest
from host_sim.usb.drive import Drive

INSTALLED = MANIFEST
PUSHED = ".snail-pushed.json"


class Record:
    def __init__(self, drive: Drive, path: str) -> None:
        """One that is missing or damaged is empty, so that every file counts as the user's."""
        try:
            found = json.loads(drive.read(path) or b"")
        except ValueError:
            found = None
        listed = found.items() if isinstance(found, dict) else ()
        self.digests: dict[str, str] = {name: known for name, known in listed if _is_inside(name)}

    def matches(self, name: str, data: bytes | None) -> bool:
        """Whether a file is as it was left. One that was never there must still not be."""
        return self.digests.get(name) == (None if data is None else digest(data))


def _is_inside(name: str) -> bool:
    return not {"", ".", ".."} & set(name.split("/")) and not {"\\", ":"} & set(name)


def encode(files: Mapping[str, bytes], earlier: Record | None = None) -> bytes:
    digests = {name: digest(data) for name, data in files.items()}
    known = earlier.digests if earlier else {}
    return json.dumps(known | digests, indent=0, sort_keys=True).encode()
