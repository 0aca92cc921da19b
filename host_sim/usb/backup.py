"""A backup of saves: a JSON file that people can read, edit and share."""

import json
from collections.abc import Mapping
from pathlib import Path

from host_sim.errors import UserError
from snail.saves.layout import LARGEST_BLOB

_KIND = "snailbox_saves"
_VERSION = 1


def key_name(name: str) -> str:
    """A name as saves are kept under it: no .py, and ASCII letters in lower case."""
    return name.encode(errors="replace").lower().decode().removesuffix(".py")


def write(path: Path, blobs: Mapping[str, str]) -> None:
    text = json.dumps({_KIND: _VERSION, "saves": dict(blobs)}, indent=2, ensure_ascii=False)
    draft = path.with_name(f".{path.name}.part")
    draft.write_text(text + "\n", encoding="utf-8")
    draft.replace(path)


def read(path: Path) -> dict[str, str]:
    if not path.is_file():
        raise UserError(f"There is no file {path}. Name one made by `snail saves backup`.")
    try:
        found = json.loads(path.read_bytes())
        version, saves = found[_KIND], found["saves"]
        if version != _VERSION:
            raise UserError(f"{path} is from a newer Snailbox. Update this one to read it.")
        blobs = {name.encode().lower().decode(): blob.encode() for name, blob in saves.items()}
    except (ValueError, LookupError, TypeError, AttributeError):
        raise UserError(f"{path} is damaged, or was not made by `snail saves backup`.") from None
    for name, blob in blobs.items():
        if not 0 < len(name) <= 255:
            raise UserError(f"In {path}, {name!r} is not an app's name. Use its file's, less .py.")
        if len(blob) > LARGEST_BLOB:
            raise UserError(f"In {path}, the save of {name} is over 1,024 bytes. Shorten it.")
    return {name: blob.decode() for name, blob in blobs.items()}
