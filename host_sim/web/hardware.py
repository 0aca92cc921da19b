"""The panels as the page needs to know them: to play on, and to wire and install."""

import tempfile
from pathlib import Path

from PIL import Image

from host_sim.devices.catalog import HANDHELDS, LAYOUTS, PROFILED, Handheld
from host_sim.devices.epaper import Epaper
from host_sim.devices.st77xx import St77xx
from host_sim.drive import build, compiler, needs, record
from host_sim.drive.build import Files
from host_sim.pictures import sizes
from host_sim.usb import board, change, install
from host_sim.usb.drive import Drive
from host_sim.views.look import tinted
from snail.hardware.settings import MISNAMED


def screens() -> list[dict[str, object]]:
    """One for each size of screen."""
    return [_screen(name, HANDHELDS[name]) for name in LAYOUTS]


def _screen(name: str, handheld: Handheld) -> dict[str, object]:
    panel = handheld.controller(lambda: 0)
    glass = getattr(panel, "glass", None)
    black, white = (tinted(Image.new("1", (1, 1), it), panel.lit).tobytes() for it in (0, 255))
    ink, paper = (white, black) if panel.lit else (black, white)
    kind = "E-ink" if isinstance(panel, Epaper) else "LCD" if isinstance(panel, St77xx) else "OLED"
    return {
        "name": name,
        "kind": kind,
        "width": panel.size[0],
        "height": panel.size[1],
        "fullMs": glass.full_ms if glass else 0,
        "partialMs": glass.partial_ms if glass else 0,
        "ink": list(ink),
        "paper": list(paper),
        "rooms": list(sizes.rooms(name)),
    }


def release() -> tuple[dict[str, object], Files]:
    """What the page must know to install, and the contents of every file, by its digest."""
    contents: Files = {}
    drives: dict[str, Files] = {}
    with tempfile.TemporaryDirectory() as folder:
        empty = Drive(Path(folder))
        for name in HANDHELDS:
            drives[name] = install.plan_folder(empty, build.release(name)[0], name).writes
            contents |= {record.digest(data): data for data in drives[name].values()}
        own_panels = {
            handheld.board_id: {"panel": name, "takes": _taken_by(empty, handheld.board_id)}
            for name, handheld in PROFILED.items()
        }
        on_a_pico, on_another = _taken_by(empty, "raspberry_pi_pico"), _taken_by(empty, "")
    usual = record.digests_of(drives["oled"])
    small = {name: _on_a_small_drive(name, drives[name]) for name in HANDHELDS}
    contents |= {record.digest(data): data for it in small.values() for data in it.values()}
    facts: dict[str, object] = {
        "files": usual,
        "panels": [_panel(name, drives[name], small[name], usual) for name in HANDHELDS],
        "ownPanels": own_panels,
        "picoTakes": on_a_pico,
        "otherTakes": on_another,
        "smallBoards": sorted(board.DRIVE_SIZES),
        "circuitPythons": [it for it in compiler.SAME_FORMAT if it >= board.OLDEST],
        "earlierReleases": record.earlier_releases(),
        "asSource": record.digests_of(build.firmware()),
        "misnamedSettings": MISNAMED,
        "note": change.NOTE.decode(),
    }
    return facts, contents


def _taken_by(drive: Drive, board_id: str) -> list[str]:
    return list(filter(board.Board(drive, "", board_id, "10").takes, HANDHELDS))


def _on_a_small_drive(panel: str, drive: Files) -> Files:
    """The files that `snail install` puts there, with its record of them, but for the settings."""
    ours = {name: drive[name] for name in drive.keys() - {"settings.toml", record.BUILT}}
    ours = needs.for_a_small_drive(panel, ours)
    return ours | {record.GZIPPED: record.gzipped(ours)}


def _panel(name: str, drive: Files, small: Files, usual: record.Digests) -> dict[str, object]:
    handheld = HANDHELDS[name]
    settings = handheld.settings
    return {
        "name": name,
        "title": handheld.title,
        "onAPico": handheld.board_id == "raspberry_pi_pico",
        "size": handheld.controller(lambda: 0).size,
        "wires": {role: settings[role] for role in handheld.wires if role != "latch"},
        "files": dict(sorted(record.digests_of(drive).items() - usual.items())),
        "unused": sorted(drive.keys() - small.keys()),
        "whenSmall": dict(sorted(record.digests_of(small).items() - usual.items())),
    }
