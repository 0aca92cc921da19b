"""The files of a complete CIRCUITPY drive."""

import functools
import importlib.metadata
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path

import snail
from host_sim.devices.catalog import handheld
from host_sim.drive import settings
from host_sim.drive.strip import strip_cached
from host_sim.errors import UserError

Files = dict[str, bytes]
"""By their paths on the drive, such as "apps/billy.py"."""

LIBRARY = Path(snail.__file__).parent
_CHECKOUT = LIBRARY.parents[1]
ROOT = _CHECKOUT if LIBRARY.parent.name == "lib" else Path(__file__).parents[1] / "bundled"
"""Where code.py, boot.py and apps/ are: in the checkout, or inside the installed package."""

_ADAFRUIT = {
    "adafruit-circuitpython-displayio-ssd1306": ["adafruit_displayio_ssd1306.py"],
    "adafruit-circuitpython-framebuf": ["adafruit_framebuf.py"],
    "adafruit-circuitpython-epd": [
        f"adafruit_epd/{name}.py"
        for name in ("__init__", "epd", "mcp_sram", "ssd1680", "ssd1680b", "ssd1681", "ssd1683")
    ],
}


def read_tree(folder: Path, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    """Every file under `folder`, but for those in hidden folders and Python's caches."""
    for path in sorted(folder.iterdir()):
        if path.is_file():
            yield prefix + path.name, path.read_bytes()
        elif path.is_dir() and not path.name.startswith((".", "__pycache__")):
            yield from read_tree(path, f"{prefix}{path.name}/")


@functools.cache
def firmware() -> Mapping[str, bytes]:
    """code.py, boot.py and lib/, stripped so that a board compiles them sooner."""
    files = dict(read_tree(LIBRARY, "lib/snail/"))
    del files["lib/snail/py.typed"]
    for name, paths in _ADAFRUIT.items():
        package = importlib.metadata.distribution(name)
        files |= {
            f"lib/{path}": Path(str(package.locate_file(path))).read_bytes() for path in paths
        }
        licence = next(file for file in package.files or () if file.name.startswith("LICENSE"))
        files[f"lib/licenses/{name}.txt"] = licence.read_binary()
    files = {
        path: strip_cached(data) if path.endswith(".py") else data for path, data in files.items()
    }
    return files | {name: (ROOT / name).read_bytes() for name in ("boot.py", "code.py")}


def bundled_apps() -> Files:
    """The apps and their pictures, as written: people read and change them on the drive."""
    return dict(read_tree(ROOT / "apps", "apps/"))


def build(panel: str = "oled", mpy_cross: Path | None = None) -> Files:
    handheld(panel)
    files = {**firmware(), **bundled_apps(), "settings.toml": settings.starter(panel)}
    return _compiled(files, mpy_cross) if mpy_cross else files


def write(files: Mapping[str, bytes], folder: Path) -> None:
    for name, data in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def _compiled(files: Files, mpy_cross: Path) -> Files:
    """The same drive, with lib/ as .mpy files."""
    compiled = {}
    with tempfile.TemporaryDirectory() as scratch:
        source, output = Path(scratch, "module.py"), Path(scratch, "module.mpy")
        for name, data in files.items():
            if not (name.startswith("lib/") and name.endswith(".py")):
                compiled[name] = data
                continue
            source.write_bytes(data)
            try:
                command: list[str | Path] = [mpy_cross.absolute(), "-s", name, "-o", output, source]
                subprocess.run(command, check=True, capture_output=True)
            except (OSError, subprocess.CalledProcessError) as error:
                raise UserError(f"{mpy_cross} could not compile {name}: {error}") from None
            compiled[name.removesuffix(".py") + ".mpy"] = code = output.read_bytes()
            if not code.startswith(b"C"):
                raise UserError(
                    f"{mpy_cross} is MicroPython's, whose output CircuitPython cannot load. "
                    "Use the mpy-cross that Adafruit publishes for your CircuitPython version."
                )
    return compiled
