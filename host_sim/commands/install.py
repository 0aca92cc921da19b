"""`snail install`."""

from host_sim.commands.options import BoardDrive, MpyCross, Panel, Source
from host_sim.devices.catalog import PROFILED
from host_sim.devices.flash import ports
from host_sim.drive.build import release
from host_sim.usb.board import find
from host_sim.usb.change import recover
from host_sim.usb.drive import RESTART
from host_sim.usb.install import plan
from host_sim.usb.output import carry_out, say


def install(
    panel: Panel = None,
    drive: BoardDrive = None,
    source: Source = False,
    mpy_cross: MpyCross = None,
) -> None:
    """Put the firmware on a plugged-in board, or update it. Saves, apps and settings are kept."""
    board = find(drive)
    say(f"Found {board}.")
    files, note = release(source=source, mpy_cross=mpy_cross, circuitpython=board.major_version)
    if note:
        say(note)
    recover(board.drive)
    change = plan(board, files, panel)
    boot_py_is_new = "boot.py" in change.writes
    done = carry_out(change)
    if not done:
        say(f"Snailbox is up to date, for the {board.panel} panel.")
        return
    say(f"Installed for the {board.panel} panel: {done}.")
    if board.own_panel and PROFILED[board.own_panel].port is ports.SAMD51:
        say("This board has too little RAM for Breakout, Lunar Lander, Snail Trail and the Reader.")
    if board.board_id == "raspberry_pi_pico_w" and board.panel == "eink42":
        say(
            "With this panel a Pico W has too little RAM for Weather. A Pico 2 W has twice as much."
        )
    if boot_py_is_new:
        say(f"{RESTART}, so that it can set up its saves.")
