"""An app as a user names it: one that is bundled, or a file with its folder and pictures."""

import re
from pathlib import Path

from host_sim.drive import libraries
from host_sim.drive.build import ROOT, Files, walk
from host_sim.drive.folder import MOST_BYTES, MOST_FILES
from host_sim.errors import UserError

_MADE_BY_WINDOWS = ("desktop.ini", "thumbs.db")


def is_path(app: str | Path) -> bool:
    return isinstance(app, Path) or Path(app).is_file() or "/" in app or "\\" in app


def locate(app: str | Path) -> Path:
    """The file that `app` stands for: itself, itself with .py, or a bundled app."""
    bundled = {path.stem: path for path in sorted((ROOT / "apps").glob("*.py"))}
    for path in Path(app), Path(f"{app}.py"):
        if path.is_file():
            if path.suffix.lower() != ".py":
                raise UserError(f"{path} is not an app: an app's name ends in .py.")
            return path
    name = str(app).lower().removesuffix(".py")
    if name not in bundled:
        raise UserError(f"There is no app {app}. Give a .py file, or one of {', '.join(bundled)}.")
    return bundled[name]


def _names_picture(source: bytes, picture: Path) -> bool:
    """Whether an app with this source may show a file such as art/cat-52.pbm."""
    base, _, size = picture.stem.rpartition("-")
    name = base if base and size.isdigit() else picture.stem
    # A name such as "die3" may be built at run time, from "die".
    word = re.escape(name.rstrip("0123456789-_").lower().encode(errors="replace"))
    pattern = rb"(?<![a-z])%s(?![a-z])" % word
    if len(word) == 1:  # too common as a variable, so it must be in quotes or have its number
        pattern = rb"[\"']%s[_-]?[\"'%%{]|(?<![a-z])%s[_-]?\d" % (word, word)
    return bool(re.search(pattern, re.sub(rb"\\[nt]", b" ", source.lower())))


def _own_files(folder: Path) -> Files:
    """What an app's folder holds, less what editors and operating systems leave there."""
    files: Files = {}
    size = 0
    for name, path in walk(folder, f"apps/{folder.name}/") if folder.is_dir() else ():
        if path.name[0] in ".~#$" or path.name[-1] == "~" or path.name.lower() in _MADE_BY_WINDOWS:
            continue
        size += path.stat().st_size
        if size > MOST_BYTES or len(files) >= MOST_FILES:
            raise UserError(
                f"{folder} has the app's name, so it goes to the board with the app. But it holds "
                f"over {MOST_BYTES >> 20} MB or {MOST_FILES:,} files. Move some out, or rename it."
            )
        files[name] = path.read_bytes()
    return files


def files_of(path: Path, board: Path | None = None) -> Files:
    """An app's file and folder, the pictures in art/ that its code names, and its libraries.

    Those come from lib/ beside it, or from pip, or else from the drive of `board`.
    """
    files = {f"apps/{path.name}": path.read_bytes()}
    if path.stem.lower() != "art":  # that folder is every app's
        files |= _own_files(path.with_suffix(""))
    source = b"".join(data for name, data in files.items() if name.lower().endswith(".py"))
    beside = path.absolute().parent
    # On a drive, lib/ lies beside apps/.
    folders = [beside / "lib"] + [beside.parent / "lib"] * (beside.name == "apps")
    shelves = [*map(libraries.in_folder, folders), libraries.installed]
    shelves += [libraries.in_folder(board / "lib")] if board else []
    files |= libraries.needed(files, shelves)
    for picture in sorted((path.parent / "art").glob("*.[pP][bB][mM]")):
        if not picture.name.startswith(".") and _names_picture(source, picture):
            files[f"apps/art/{picture.name}"] = picture.read_bytes()
    return files
