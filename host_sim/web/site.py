"""The static files of the page."""

import io
import json
import zipfile
from collections.abc import Mapping
from pathlib import Path

import snail
from host_sim.drive import build
from host_sim.drive.build import Files
from host_sim.errors import UserError
from host_sim.pictures.sizes import ALIKE
from host_sim.web import api_help, gallery, hardware, toolchain
from snail.hardware import BUTTONS
from snail.shell.source import LARGEST

_LISTING = "snail-web.json"
"""Names the files of a folder that `write` filled, so that the next one can replace just those."""


def files() -> Files:
    """Everything is taken from the firmware and the apps as they are now."""
    page = toolchain.bundle()
    facts, contents = hardware.release()
    site = {
        "version": snail.__version__,
        "buttons": BUTTONS,
        "screens": hardware.screens(),
        "apps": gallery.describe(),
        "template": api_help.TEMPLATE.read_text(encoding="utf-8"),
        "largestSource": LARGEST,
        "alike": ALIKE,
    }
    return page | {
        "site.json": _json(site),
        "firmware.zip": _zip({**build.firmware(), **_browser_board()}),
        "apps.zip": _zip(build.bundled_apps() | gallery.SAMPLE_BOOK),
        "api.json": _json(api_help.describe()),
        "release.json": _json(facts),
        "release.zip": _zip(contents),
    }


def write(site: Mapping[str, bytes], folder: Path) -> None:
    """Files that an earlier `write` left are replaced or removed. No others are touched."""
    if folder.exists() and not folder.is_dir():
        raise UserError(f"{folder} is a file. Give --out a folder.")
    earlier = _listed_in(folder)
    for name, data in site.items():
        path = folder / name
        if name not in earlier and path.exists() and (path.is_dir() or path.read_bytes() != data):
            raise UserError(f"{path} was not written by `snail web`. Name an empty folder.")
    build.write({_LISTING: _json(sorted({*earlier, *site})), **site}, folder)
    for name in earlier - site.keys():
        (folder / name).unlink()
    build.write({_LISTING: _json(sorted(site))}, folder)


def _listed_in(folder: Path) -> set[str]:
    try:
        listed = json.loads((folder / _LISTING).read_bytes())
        return {path.name for path in folder.iterdir() if path.is_file() and path.name in listed}
    except (OSError, ValueError, TypeError):
        return set()


def _browser_board() -> Files:
    """board/, under its name on the PC, in a folder that apps do not see."""
    packages = {".web/host_sim/__init__.py": b"", ".web/host_sim/web/__init__.py": b""}
    folder = Path(__file__).with_name("board")
    return packages | dict(build.read_tree(folder, ".web/host_sim/web/board/"))


def _json(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def _zip(contents: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in sorted(contents.items()):
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)  # with no date
    return packed.getvalue()
