"""Compiles the library to the .mpy files that CircuitPython loads.

The compiler is MicroPython's `mpy-cross`, since CircuitPython's own is not on PyPI. The two write
the same bytecode. Only the first byte of a file differs, and it is corrected here.
"""

import functools
import hashlib
import re
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path

from host_sim.drive import cache
from host_sim.errors import UserError

SAME_FORMAT = (9, 10)
"""The major versions of CircuitPython that are known to load the bundled compiler's format, 6."""

_SMALLEST = "-O3"
"""It leaves out line numbers, which would take 5 KB of a board's RAM and 14 KB of its drive."""
_TYPING_PREAMBLE = re.compile(rb"(?m)^(from __future__ import annotations|TYPE_CHECKING = False)\b")
_TYPING_BLOCK = re.compile(rb"(?m)^( *if (?:not )?)TYPE_CHECKING:")


class Compiler:
    def __init__(self, program: Path, is_micropythons: bool = False) -> None:
        self._program = program.absolute()
        self._is_micropythons = is_micropythons
        try:
            self._fingerprint = hashlib.sha256(program.read_bytes()).digest()
        except OSError as error:
            raise UserError(f"{program} cannot be read: {error.strerror}.") from None

    def compile_files(self, files: Mapping[str, bytes]) -> dict[str, bytes]:
        """The same files, with an .mpy in place of each .py under lib/."""
        result = {}
        for name, data in files.items():
            if name.startswith("lib/") and name.endswith(".py"):
                result[name.removesuffix(".py") + ".mpy"] = self.compile(name, data)
            else:
                result[name] = data
        return result

    def compile(self, name: str, source: bytes) -> bytes:
        """`name` is the file's path on the drive."""
        source = without_typing(source)
        key = b"\0".join((self._fingerprint, _SMALLEST.encode(), _shown(name).encode(), source))
        code = cache.remembered(key, lambda: self.run(name, source))
        if self._is_micropythons:
            return b"C" + code[1:]
        if not code.startswith(b"C"):
            raise UserError(
                f"{self._program} is MicroPython's, whose output CircuitPython cannot load. Leave "
                "--mpy-cross out, or give the one that Adafruit publishes for your CircuitPython."
            )
        return code

    def run(self, name: str, source: bytes) -> bytes:
        """What the program itself writes for this source."""
        with tempfile.TemporaryDirectory() as scratch:
            module, output = Path(scratch, "module.py"), Path(scratch, "module.mpy")
            module.write_bytes(source)
            command: list[str | Path] = [self._program, _SMALLEST, "-s", _shown(name)]
            command += ["-o", output, module]
            try:
                subprocess.run(command, check=True, capture_output=True, timeout=60)
                return output.read_bytes()
            except subprocess.CalledProcessError as error:
                cause = error.stderr.decode(errors="replace").replace(str(module), name).strip()
            except (OSError, subprocess.TimeoutExpired) as error:
                cause = str(error)
        raise UserError(f"{self._program} could not compile {name}: {cause}")


def _shown(name: str) -> str:
    """What tracebacks call a file. A library goes by its dotted name, which is in RAM anyway."""
    if not name.startswith("lib/"):
        return name
    return name.removeprefix("lib/").removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def without_typing(source: bytes) -> bytes:
    """Spell `TYPE_CHECKING` as `False`, so that the compiler drops the blocks that it guards.

    Their names would otherwise take RAM on the board.
    """
    blocks = len(_TYPING_BLOCK.findall(source))
    if source.count(b"TYPE_CHECKING") > blocks + 1:  # it is also used in some other way
        return source
    return _TYPING_BLOCK.sub(rb"\1False:", _TYPING_PREAMBLE.sub(b"pass", source))


@functools.cache
def bundled() -> Compiler | None:
    """The compiler that was installed with Snailbox, or None if none runs on this PC."""
    try:
        import mpy_cross

        mpy_cross.fix_perms()
        compiler = Compiler(Path(mpy_cross.mpy_cross), is_micropythons=True)
        compiler.run("empty.py", b"")
    except (ImportError, SystemExit, UserError):  # it exits if its wheel holds no program
        return None
    return compiler


def choose(
    source: bool = False, mpy_cross: Path | None = None, circuitpython: int = 10
) -> tuple[Compiler | None, str]:
    """The compiler that the options ask for, or None for source; and what to tell the user."""
    if source and mpy_cross:
        raise UserError("Give --source or --mpy-cross, not both.")
    if source:
        return None, ""
    if mpy_cross:
        return Compiler(mpy_cross), ""
    if circuitpython not in SAME_FORMAT:
        cause = f"The .mpy format of CircuitPython {circuitpython} is not known"
    elif compiler := bundled():
        return compiler, ""
    else:
        cause = "The mpy-cross package is not installed, or does not run on this PC"
    return None, (
        f"{cause}, so lib/ is left as source, which is larger and starts more slowly. "
        "To compile it, give --mpy-cross the one that Adafruit publishes for your CircuitPython."
    )
