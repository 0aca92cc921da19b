"""Finds the CircuitPython libraries that an app imports, so that they can go to the drive too."""

import ast
import functools
import importlib.metadata
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from host_sim.drive import build
from host_sim.drive.build import Files

Shelf = Callable[[str], Files]
"""Gives a library's files by their paths on the drive; none if it does not have that library."""

# The first two are built into CircuitPython, and the last is only for type checkers.
_NEVER_COPIED = {"adafruit_bus_device", "adafruit_pixelbuf", "circuitpython_typing"}


def name_of(path: str) -> str:
    """The library that a file such as lib/neopixel.mpy or lib/adafruit_motor/servo.py is of."""
    return path.split("/")[1].partition(".")[0]


def of_the_firmware() -> set[str]:
    return {name_of(path) for path in build.firmware() if path.startswith("lib/")}


def needed(app: Files, shelves: Sequence[Shelf]) -> Files:
    """What an app's files import, directly or not, each from the first shelf that has it."""
    files: Files = {}
    seen = {*sys.stdlib_module_names, *_NEVER_COPIED, *of_the_firmware()}
    seen |= {path.split("/")[2].removesuffix(".py") for path in app if _is_own_module(path)}
    waiting = [data for path, data in app.items() if path.lower().endswith(".py")]
    while waiting:
        for name in sorted(set(_imports(waiting.pop())) - seen):
            seen.add(name)
            found = next(filter(None, (shelf(name) for shelf in shelves)), {})
            files |= found
            waiting += [data for path, data in found.items() if path.endswith(".py")]
    return files


def _is_own_module(path: str) -> bool:
    return path.count("/") > 1 and path.endswith(".py")


def _imports(source: bytes) -> Iterator[str]:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return  # running it will say what is wrong
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0]


def in_folder(folder: Path) -> Shelf:
    def shelf(name: str) -> Files:
        if (folder / name).is_dir():
            return dict(build.read_tree(folder / name, f"lib/{name}/"))
        for file in folder / f"{name}.py", folder / f"{name}.mpy":
            if file.is_file():
                return {f"lib/{file.name}": file.read_bytes()}
        return {}

    return shelf


def installed(name: str) -> Files:
    """The shelf of what pip has installed with "circuitpython" in its name."""
    return {f"lib/{path}": file.read_bytes() for path, file in _installed().get(name, {}).items()}


@functools.cache
def _installed() -> dict[str, dict[str, Path]]:
    found: dict[str, dict[str, Path]] = {}
    for package in importlib.metadata.distributions():
        if "circuitpython" in (package.name or "").lower():
            for file in package.files or ():
                if file.suffix == ".py":
                    library = found.setdefault(name_of(f"lib/{file}"), {})
                    library[str(file)] = Path(str(file.locate()))
    return found
