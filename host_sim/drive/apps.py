"""An app as a user names it: one that is bundled, or a file with its pictures."""

from pathlib import Path

from host_sim.drive.build import ROOT, Files
from host_sim.errors import UserError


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
    return name.rstrip("0123456789-_").lower().encode(errors="replace") in source.lower()


def files_of(path: Path) -> Files:
    """An app's file, and those pictures in the art/ folder beside it that its source names."""
    source = path.read_bytes()
    files = {f"apps/{path.name}": source}
    for picture in sorted((path.parent / "art").glob("*.[pP][bB][mM]")):
        if not picture.name.startswith(".") and _names_picture(source, picture):
            files[f"apps/art/{picture.name}"] = picture.read_bytes()
    return files
