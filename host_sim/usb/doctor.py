"""Looks over a board's drive for whatever would stop Snailbox or lose saves. It writes nothing."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import snail
from host_sim.devices.check import check_settings
from host_sim.drive import build, compiler, record, settings
from host_sim.errors import UserError
from host_sim.usb import space
from host_sim.usb.board import Board
from host_sim.usb.change import NOTE, STAGE
from host_sim.usb.drive import RESTART, Drive
from host_sim.usb.output import count, listed
from host_sim.usb.saves import Saves
from snail.hardware.settings import MISNAMED
from snail.saves.transfer import by_app
from snail.shell.catalog import header
from snail.shell.source import DEFLATED

_INSTALL = "Run `snail install`."
_TRASH = (".Trashes/", ".Trash-", "$RECYCLE.BIN/")
# In source the version is in quotes. In an .mpy it is a constant that ends in a zero byte.
_VERSION = re.compile(rb'(?:__version__ = "|[\x05-\x20])(\d+\.\d+\.\d+[\w.]*)["\0]')


class Finding(NamedTuple):
    text: str
    fix: str = ""
    """What to do about it. A finding with no fix is not a problem."""


def examine(board: Board) -> Iterator[tuple[str, list[Finding]]]:
    """Each subject, with its problems, or else with one finding that says that all is well."""
    checks = {
        "board": _board,
        "firmware": _firmware,
        "settings": _settings,
        "apps": _apps,
        "saves": _saves,
        "space": _space,
    }
    for subject, check in checks.items():
        try:
            findings = list(check(board))
        except OSError as error:
            findings = [Finding(f"The drive cannot be read: {error}.", "Run a disk check.")]
        yield subject, [finding for finding in findings if finding.fix] or findings


def _board(board: Board) -> Iterator[Finding]:
    drive = board.drive
    yield Finding(str(board))
    if drive.is_read_only():
        yield Finding("The drive is read-only.", f"{RESTART}. If it stays so, run a disk check.")
    printed = (drive.read("boot_out.txt") or b"").decode(errors="replace")
    if "Traceback" in printed:
        yield Finding(
            f"boot.py failed when the board last started: {printed.strip().splitlines()[-1]}",
            f"{_INSTALL} {RESTART}.",
        )


def _firmware(board: Board) -> Iterator[Finding]:
    drive = board.drive
    if drive.read("code.py") == NOTE or drive.is_folder(STAGE):
        yield Finding("An install or a push was cut short.", _INSTALL)
        return
    library = drive.names("lib/snail")
    if not library:
        yield Finding("Snailbox is not on this drive.", _INSTALL)
        return
    if drive.read("code.txt") is not None:
        yield Finding("CircuitPython runs code.txt instead of code.py.", _INSTALL)
    modules = drive.names("lib")
    for name in modules:
        if name.lower() in ("lib/snail.py", "lib/snail.mpy"):
            yield Finding(f"{name} hides Snailbox itself.", "Rename or delete it.")
    compiled = [name for name in modules if name.endswith(".mpy") and _is_ours(name)]
    if hiding := [name for name in map(_source_name, compiled) if name in modules]:
        yield Finding(f"A .py hides the .mpy of the same name: {listed(hiding)}.", _INSTALL)
    if foreign := [name for name in library if _is_micropythons(drive, name)]:
        yield Finding(f"Compiled for MicroPython, not CircuitPython: {listed(foreign)}.", _INSTALL)
    version = installed_version(drive)
    if version and version != snail.__version__:
        yield Finding(
            f"The board has Snailbox {version}, and this PC has {snail.__version__}.",
            "Run `snail install` to give the board this PC's. Saves and apps are kept.",
        )
        return
    is_known_format = board.major_version in compiler.SAME_FORMAT
    if not is_known_format and (drive.read(build.COMPILED_MARK) or b"").startswith(b"C\x06"):
        yield Finding(
            f"lib/ is compiled for CircuitPython 9 and 10, which {board.version} may not load.",
            _INSTALL,
        )
    yield from _files_of_this_release(board)
    yield Finding(f"Snailbox {snail.__version__}, {'compiled' if compiled else 'as source'}")


def installed_version(drive: Drive) -> str:
    """The version of the Snailbox that the board would run, or "" if that cannot be told."""
    module = drive.read("lib/snail/__init__.py") or drive.read(build.COMPILED_MARK) or b""
    found = _VERSION.search(module)
    return found[1].decode() if found else ""


def _compiled_name(name: str) -> str:
    return re.sub(r"^(lib/.*)\.py$", r"\1.mpy", name)


def _source_name(name: str) -> str:
    return name.removesuffix(".mpy") + ".py"


def _is_ours(compiled: str) -> bool:
    return compiled.startswith("lib/snail/") or _source_name(compiled) in build.firmware()


def _is_micropythons(drive: Drive, name: str) -> bool:
    return name.endswith(".mpy") and (drive.read(name) or b"").startswith(b"M")


def _files_of_this_release(board: Board) -> Iterator[Finding]:
    drive, shipped = board.drive, record.Shipped(board.drive.read)
    missing, changed = [], []
    for source_name in space.files_for(board, board.panel, build.firmware()):
        name = source_name if drive.read(source_name) is not None else _compiled_name(source_name)
        data = drive.read(name)
        if data is None:
            missing.append(name if drive.read(build.COMPILED_MARK) else source_name)
        elif not shipped.includes(name, data):
            changed.append(name)
    if missing:
        yield Finding(f"Missing for the {board.panel} panel: {listed(missing)}.", _INSTALL)
    if changed:
        yield Finding(
            f"Edited or damaged: {listed(changed)}.",
            "Run `snail install`, which keeps a backup of each.",
        )


def _settings(board: Board) -> Iterator[Finding]:
    drive = board.drive
    toml = drive.read("settings.toml") or b""
    for problem in check_settings(toml, board.board_id):
        yield Finding(
            problem, "Edit settings.toml. `snail panels` lists the panels and their pins."
        )
    for name in drive.names(""):
        if name.lower() in MISNAMED:
            yield Finding(f"{name} is misnamed.", "Move its lines to settings.toml, and delete it.")
    for key in settings.unreadable_wifi_keys(toml):
        yield Finding(f"CircuitPython cannot read {key}.", f'Write it as {key} = "...".')
    start = settings.read(toml).get("SNAIL_START", "")
    if start and start.lower() not in _names_of_apps(drive):
        yield Finding(f"SNAIL_START names {start}, which is not in apps/.", "Edit settings.toml.")
    yield Finding(f"the {board.panel} panel" + (f", starting in {start}" if start else ""))


def _names_of_apps(drive: Drive) -> set[str]:
    """Each name by which the launcher finds an entry, in lower case."""
    names = {"settings"}
    for path in drive.names("apps"):
        if re.fullmatch(r"(?i)apps/[^/]+\.py", path):
            file = path.removeprefix("apps/")
            names |= {file, file[: -len(".py")], header(drive.read(path) or b"").get(b"name", "")}
    return {name.lower() for name in names}


def _apps(board: Board) -> Iterator[Finding]:
    files = [name for name in board.drive.names("apps") if re.fullmatch(r"apps/[^./][^/]*", name)]
    apps = [name for name in files if name.lower().endswith(".py")]
    for name in files:
        if name.lower().endswith(".py.txt"):
            yield Finding(f"{name} ends in .txt, so it cannot run.", "Rename it to end in .py.")
    checker = compiler.bundled()
    # The modules in the apps' folders are compiled on the board too.
    modules = [
        it for it in board.drive.names("apps") if re.fullmatch(r"apps(/[^./][^/]*){2,}\.py", it)
    ]
    for name in apps + modules:
        try:
            source = (board.drive.read(name) or b"").removeprefix(b"\xef\xbb\xbf")
            if checker and DEFLATED not in source:
                checker.run(name, source)
        except UserError as error:
            line = re.search(r", line \d+", str(error))
            yield Finding(
                f"{name}{line[0] if line else ''} does not compile.",
                "`snail lint` on that app says why.",
            )
    for name in apps:
        folder = name[: -len(".py")]
        if b"snail.own(" in (board.drive.read(name) or b"") and not board.drive.is_folder(folder):
            yield Finding(
                f"{name} reads its folder, and there is no {folder}/.",
                "Copy that folder too, or use `snail push`.",
            )
    yield Finding(count(len(apps), "app"))


def _saves(board: Board) -> Iterator[Finding]:
    try:
        saves = Saves.of_board(board)
    except UserError as error:
        yield Finding(str(error), "Do not install this older one over it.")
        return
    for warning in saves.warnings:
        yield Finding(warning, f"{RESTART}. `snail saves restore` brings back a backup.")
    if saves.is_out_of_sight:
        yield Finding("on the board's CPSAVES drive, which is not mounted")
    elif space.still_needed_for_saves(board):
        yield Finding("no save files yet; the board makes them when it is next plugged in")
    else:
        yield Finding(f"{count(len(by_app(saves.blobs)), 'save')} on the drive")


def _space(board: Board) -> Iterator[Finding]:
    drive = board.drive
    free, cluster = drive.space()
    everything = drive.names("")
    twins = [name for name in everything if "/._" in f"/{name}"]
    trash = [name for name in everything if name.startswith(_TRASH) and "/" in name]

    def kilobytes(names: list[str]) -> int:
        sizes = [len(drive.read(name) or b"") for name in names]
        return -(-sum(size + -size % cluster for size in sizes) // 1024)

    if twins:
        yield Finding(
            f"macOS has left {count(len(twins), '._ file')}, taking {kilobytes(twins)} KB: "
            f"{listed(twins)}.",
            "Delete them: on a Mac, run `dot_clean -m` on the drive.",
        )
    if trash and kilobytes(trash):
        yield Finding(f"The drive's trash takes {kilobytes(trash)} KB.", "Empty the trash.")
    needed = space.still_needed_for_saves(board)
    if free < needed:
        yield Finding(
            f"The board needs {-(-needed // 1024)} KB to make its save files, and "
            f"{free // 1024} KB is free.",
            "Delete files from the drive, and empty the trash.",
        )
    elif free < 4 * cluster:
        yield Finding("The drive is full.", "Delete files from it, and empty the trash.")
    yield Finding(f"{free // 1024} KB free")
