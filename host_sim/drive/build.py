"""The files of a complete CIRCUITPY drive."""

import functools
import importlib.metadata
from collections.abc import Iterator, Mapping
from pathlib import Path

import snail
from host_sim.devices.catalog import handheld
from host_sim.drive import compiler, settings

Files = dict[str, bytes]
"""By their paths on the drive, such as "apps/billy.py"."""

LIBRARY = Path(snail.__file__).parent
_CHECKOUT = LIBRARY.parents[1]
ROOT = _CHECKOUT if LIBRARY.parent.name == "lib" else Path(__file__).parents[1] / "bundled"
"""Where code.py, boot.py and apps/ are: in the checkout, or inside the installed package."""

STARTERS = ("boot.py", "code.py")
"""The files that CircuitPython runs by itself, in that order."""

COMPILED_MARK = "lib/snail/__init__.mpy"
"""A drive that has this file is precompiled."""

PC_ONLY = {"lib/snail/py.typed", "lib/snail/saves/transfer.py"}
"""The files of the library that a board never opens."""

REPLIES_SUFFIX = ".replies.json"
"""Ends the name of an app's recorded replies, which only the tools read."""

_LICENCES = "lib/licenses/adafruit.txt"
_ADAFRUIT = {
    "adafruit-circuitpython-connectionmanager": ["adafruit_connection_manager.py"],
    "adafruit-circuitpython-displayio-ssd1306": ["adafruit_displayio_ssd1306.py"],
    "adafruit-circuitpython-framebuf": ["adafruit_framebuf.py"],
    "adafruit-circuitpython-requests": ["adafruit_requests.py"],
    "adafruit-circuitpython-miniqr": ["adafruit_miniqr.py"],
    "adafruit-circuitpython-epd": [
        f"adafruit_epd/{name}.py"
        for name in ("__init__", "epd", "mcp_sram", "ssd1680", "ssd1680b", "ssd1681", "ssd1683")
    ],
}


def is_firmware(name: str) -> bool:
    return name.startswith("lib/") or name in STARTERS


def walk(folder: Path, prefix: str = "") -> Iterator[tuple[str, Path]]:
    """Every file under `folder`, except those in hidden folders and Python's caches."""
    for path in sorted(folder.iterdir()):
        if path.is_file():
            yield prefix + path.name, path
        elif path.is_dir() and not path.name.startswith((".", "__pycache__")):
            yield from walk(path, f"{prefix}{path.name}/")


def read_tree(folder: Path, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    return ((name, path.read_bytes()) for name, path in walk(folder, prefix))


@functools.cache
def firmware() -> Mapping[str, bytes]:
    """code.py, boot.py and lib/, as source."""
    files = {name: data for name, data in read_tree(LIBRARY, "lib/snail/") if name not in PC_ONLY}
    licences = {}
    for name, paths in _ADAFRUIT.items():
        package = importlib.metadata.distribution(name)
        files |= {
            f"lib/{path}": Path(str(package.locate_file(path))).read_bytes() for path in paths
        }
        licence = next(file for file in package.files or () if file.name.startswith("LICENSE"))
        licences[name] = licence.read_text(encoding="utf-8")
    files[_LICENCES] = _merged(licences).encode()
    return files | {name: (ROOT / name).read_bytes() for name in STARTERS}


def _merged(licences: Mapping[str, str]) -> str:
    """Each library's copyright notice, above the terms. Terms that several share stand once."""
    notices: dict[str, list[str]] = {}
    for name, text in licences.items():
        notice, start, rest = text.partition("Permission is hereby granted")
        terms = " ".join((start + rest).split())
        notices.setdefault(terms, []).append(f"{name}: {' '.join(notice.split())}")
    return "\n".join("\n".join([*its, "", terms, ""]) for terms, its in notices.items())


def bundled_apps() -> Files:
    """The apps and their pictures, as written: people read and change them on the drive."""
    files = read_tree(ROOT / "apps", "apps/")
    return {name: data for name, data in files if not name.endswith(REPLIES_SUFFIX)}


def build(panel: str = "oled", mpy_cross: Path | None = None) -> Files:
    """A whole drive, as source unless `mpy_cross` is given. See `Compiler.compile_files`."""
    handheld(panel)
    files = {**firmware(), **bundled_apps(), "settings.toml": settings.starter(panel)}
    return compiler.Compiler(mpy_cross).compile_files(files) if mpy_cross else files


def release(
    panel: str = "oled",
    source: bool = False,
    mpy_cross: Path | None = None,
    circuitpython: int = 10,
) -> tuple[Files, str]:
    """A whole drive as a board gets it, and a note for the user if it could not be compiled."""
    chosen, note = compiler.choose(source, mpy_cross, circuitpython)
    files = build(panel)
    return chosen.compile_files(files) if chosen else files, note


def write(files: Mapping[str, bytes], folder: Path) -> None:
    for name, data in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
