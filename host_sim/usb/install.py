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
        panel = panel.lower()
        _check_fits(board, panel)
    if not data.strip():
        data = _starter(own) if own and panel in (None, own) else settings.starter(panel or "oled")
    named = settings.read(data).get("SNAIL_PANEL", "").lower()
    if panel and panel != (named or own):
        data = settings.changed(data, {"SNAIL_PANEL": panel})
    try:
        keys = parse(data)
    except HardwareError as error:
        raise UserError(f"On {change.drive.path}, {error}. Nothing was changed.") from None
    change.put("settings.toml", data)

    named = keys.get("SNAIL_PANEL", "").lower()
    if named and named not in HANDHELDS:
        change.notes.append(f"settings.toml names no known panel: {named}. Choose with --panel.")
    elif own and named not in ("", own):
        change.notes.append(f"settings.toml sets the panel to {named}; this board's own is {own}.")
    if not (own or board.is_pico or any(key.startswith("SNAIL_PIN_") for key in keys)):
        change.notes.append(
            "The default wiring is a Pico's. Name this board's pins in settings.toml, as in "
            'SNAIL_PIN_OK = "D5".'
        )


def _check_fits(board: Board, panel: str) -> None:
    if handheld(panel).board_id not in (board.board_id, handheld("oled").board_id):
        raise UserError(f"The panel {panel} is part of another board, not of a {board.name}.")


def _starter(own_panel: str) -> bytes:
    return (
        f"# This board's panel ({own_panel}) and pins are known. To start in an app:\n"
        '# SNAIL_START = "billy"\n'
    ).encode()
