"""Works out what installing the firmware changes on a board, or building it in a folder."""

from collections.abc import Mapping

from host_sim.devices.catalog import HANDHELDS, handheld
from host_sim.drive import record, settings
from host_sim.drive.build import COMPILED_MARK, Files, is_firmware
from host_sim.drive.record import Shipped
from host_sim.errors import UserError
from host_sim.usb import space
from host_sim.usb.board import Board
from host_sim.usb.change import NOTE, Change
from host_sim.usb.drive import Drive, is_litter
from snail.hardware import HardwareError
from snail.hardware.settings import parse


def plan(board: Board, build: Mapping[str, bytes], panel: str | None = None) -> Change:
    """`build` is a whole drive, as `host_sim.drive.build.build` makes it, compiled or not."""
    change = Change(board.drive)
    fitted = _plan_settings(change, board, panel)
    everything = {name: data for name, data in build.items() if name != "settings.toml"}
    ours = space.files_for(board, fitted, everything)
    if len(ours) < len(everything):
        change.notes.append(
            f"This drive is small, so it has only what the {fitted} panel needs. "
            "To change the panel, install again with --panel."
        )
    shipped = Shipped(board.drive.read)
    _plan_firmware(change, ours, shipped)
    _plan_apps(change, ours, shipped)
    is_small = space.is_small(board)
    change.put(record.INSTALLED, None if is_small else record.encode(record.digests_of(ours)))
    change.put(record.GZIPPED, record.gzipped(ours) if is_small else None)
    change.reserve = space.still_needed_for_saves(board)
    if is_small and COMPILED_MARK not in ours:
        change.if_too_full = (
            "Source is too large for so small a drive. Leave --source out, or give --mpy-cross."
        )
    elif is_small and space.has_large_save_files(board):
        change.if_too_full += (
            " Its save files are 100 KB larger than new ones would be: run `snail saves backup "
            "FILE --sync`, delete the saves folder, install, then run `snail saves restore FILE`."
        )
    return change


def plan_folder(folder: Drive, build: Mapping[str, bytes], panel: str | None) -> Change:
    """Make a folder hold all of `build`. Its settings stay, and other changes are backed up."""
    change, shipped = Change(folder), Shipped(folder.read)
    ours = dict(build)
    toml = ours.pop("settings.toml")
    if (present := folder.read("settings.toml")) is not None:
        toml = _with_panel(change, present, panel.lower()) if panel else present
    change.put("settings.toml", toml)
    _plan_firmware(change, ours | {record.BUILT: record.encode(record.digests_of(ours))}, shipped)
    for name, data in ours.items():
        if not is_firmware(name):
            change.put(name, data, back_up=not shipped.includes(name, folder.read(name)))
    return change


def _plan_firmware(change: Change, ours: Files, shipped: Shipped) -> None:
    """The firmware is always made whole. Whatever of the user's is in its way is backed up."""
    drive = change.drive
    # CircuitPython prefers a .py to a .mpy of the same name, and code.txt to code.py.
    firmware = list(filter(is_firmware, ours))
    hiding = {name.removesuffix(".mpy") + ".py" for name in firmware if name.endswith(".mpy")}
    in_the_way = {*firmware, *drive.names("lib/snail"), *hiding, "code.txt"}
    spelling = {name.lower(): name for name in ours}  # FAT ignores case
    for name in sorted({_spelled(drive, name, spelling) for name in in_the_way}):
        present = drive.read(name)
        is_users = not (present == NOTE or is_litter(name) or shipped.includes(name, present))
        change.put(name, ours.get(name), back_up=is_users)
    for name in sorted(filter(is_firmware, shipped.names() - in_the_way)):
        if shipped.includes(name, drive.read(name)):  # a library that is no longer needed
            change.put(name, None)


def _spelled(drive: Drive, name: str, spelling: Mapping[str, str]) -> str:
    """Our own spelling of a file's name, if the drive takes that for the same file."""
    ours = spelling.get(name.lower(), name)
    return ours if ours == name or drive.read(ours) == drive.read(name) else name


def _plan_apps(change: Change, ours: Files, shipped: Shipped) -> None:
    """A bundled app or picture that the user has changed or deleted stays so."""
    kept = []
    for name in sorted(name for name in {*ours, *shipped.names()} if name.startswith("apps/")):
        present = change.drive.read(name)
        if present == ours.get(name) or shipped.was_deleted(name, present):
            continue
        if present is None or shipped.includes(name, present):
            change.put(name, ours.get(name))
        elif name in ours:
            kept.append(name)
    if kept:
        change.notes.append(
            f"Kept your own {', '.join(kept)}. `snail push NAME` brings back a bundled app."
        )


def _with_panel(change: Change, toml: bytes, panel: str) -> bytes:
    before = settings.read(toml).get("SNAIL_PANEL", panel)
    if before.lower() != panel:
        change.notes.append(f"In settings.toml, SNAIL_PANEL was {before} and is now {panel}.")
    return settings.changed(toml, {"SNAIL_PANEL": panel})


def _plan_settings(change: Change, board: Board, panel: str | None) -> str:
    """Returns the panel that the board will then drive."""
    toml = change.drive.read("settings.toml") or b""
    own = board.own_panel
    if panel:
        handheld(panel)
        panel = panel.lower()
        if not board.takes(panel):
            fix = f"Leave --panel out, or give {own}" if own else "Name the panel that you wired"
            raise UserError(f"{panel} is not a panel for a {board.name}. {fix}.")
    if not toml.strip():
        toml = settings.starter(panel if panel and panel != own else "oled")
    if panel and panel != board.panel_with(toml):
        toml = _with_panel(change, toml, panel)
    try:
        keys = parse(toml)
    except HardwareError as error:
        raise UserError(f"On {change.drive.path}, {error}. Nothing was changed.") from None
    change.put("settings.toml", toml)

    chosen = board.panel_with(toml)
    if chosen not in HANDHELDS or own and not board.takes(chosen):
        change.notes.append(
            f"settings.toml sets the panel to {chosen}. If that is wrong, install again with "
            f"--panel {own or 'P'}."
        )
    if not (own or board.is_pico or any(key.startswith("SNAIL_PIN_") for key in keys)):
        change.notes.append(
            "The default wiring is a Pico's. Name this board's pins in settings.toml, as in "
            'SNAIL_PIN_OK = "D5".'
        )
    return chosen
