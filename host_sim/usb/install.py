"""Works out what installing the firmware changes on a board."""

from collections.abc import Mapping

from host_sim.devices.catalog import HANDHELDS, handheld
from host_sim.drive import settings
from host_sim.errors import UserError
from host_sim.usb import record
from host_sim.usb.board import Board
from host_sim.usb.change import NOTE, Change, is_firmware
from host_sim.usb.record import Record
from snail.hardware import HardwareError
from snail.hardware.settings import parse
from snail.saves.layout import COPIES

_SAVES = 180 * 1024  # what the board needs free to make its two copies


def plan(board: Board, build: Mapping[str, bytes], panel: str | None = None) -> Change:
    """`build` is a whole drive, as `host_sim.drive.build.build` makes it."""
    drive = board.drive
    ours = {name: data for name, data in build.items() if name != "settings.toml"}
    before = Record(drive, record.INSTALLED)
    change = Change(drive)
    _plan_firmware(change, ours, before)
    _plan_apps(change, ours, before)
    _plan_settings(change, board, panel)
    change.put(record.INSTALLED, record.encode(ours))
    if any(drive.read(path.lstrip("/")) is None for path in COPIES):
        change.reserve = _SAVES
    return change


def _plan_firmware(change: Change, ours: Mapping[str, bytes], before: Record) -> None:
    """The firmware is always made whole. Whatever of the user's is in its way is backed up."""
    drive = change.drive
    names = {name for name in (*ours, *before.digests) if is_firmware(name)}
    names |= set(drive.names("lib/snail"))
    # CircuitPython prefers a .py to a .mpy of the same name, and code.txt to code.py.
    names |= {name.removesuffix(".mpy") + ".py" for name in ours if name.endswith(".mpy")}
    names.add("code.txt")
    for name in sorted(names):
        present = drive.read(name)
        is_litter = "/._" in name or name.endswith(("/.DS_Store", ".pyc"))
        # With no record, or with an install cut short, a library file cannot be told from an edit.
        unrecorded = not before.digests or drive.read("code.py") == NOTE
        is_ours = present == NOTE or name.startswith("lib/snail/") and unrecorded
        back_up = not (is_litter or is_ours or before.matches(name, present))
        change.put(name, ours.get(name), back_up)


def _plan_apps(change: Change, ours: Mapping[str, bytes], before: Record) -> None:
    """A bundled app or picture that the user has changed or deleted stays so."""
    kept = []
    for name in sorted(name for name in {*ours, *before.digests} if not is_firmware(name)):
        present = change.drive.read(name)
        if name == "settings.toml" or present == ours.get(name):
            continue
        if before.matches(name, present):
            change.put(name, ours.get(name))
        elif name in ours and present is not None:
            kept.append(name)
    if kept:
        change.notes.append(
            f"Kept your own {', '.join(kept)}. `snail push NAME` brings back a bundled app."
        )


def _plan_settings(change: Change, board: Board, panel: str | None) -> None:
    data = change.drive.read("settings.toml") or b""
    own = board.own_panel
    if panel:
        handheld(panel)
        panel = panel.lower()
        if not board.takes(panel):
            fix = f"Leave --panel out, or give {own}" if own else "Name the panel that you wired"
            raise UserError(f"{panel} is not a panel for a {board.name}. {fix}.")
    if not data.strip():
        data = settings.starter(panel if panel and panel != own else "oled")
    if panel and panel != board.panel_with(data):
        data = settings.changed(data, {"SNAIL_PANEL": panel})
    try:
        keys = parse(data)
    except HardwareError as error:
        raise UserError(f"On {change.drive.path}, {error}. Nothing was changed.") from None
    change.put("settings.toml", data)

    chosen = board.panel_with(data)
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
