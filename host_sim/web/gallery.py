"""The bundled apps as the page lists them, each with a picture from the simulator."""

import ast
import base64
import functools
import hashlib
import io
from pathlib import Path

from PIL import Image

from host_sim.drive import apps, build, cache
from host_sim.testing import Simulator
from host_sim.views.look import tinted
from snail.shell.catalog import header

SAMPLE_BOOK = {
    "books/Welcome.txt": (
        b"Welcome to Snailbox.\n\nThis is the firmware that runs on a board, drawing each pixel as "
        b"it would there. Choose another panel, and the same app lays itself out afresh.\n\n"
        b"On a board, Reader lists the .txt files that you copy into the books folder of its "
        b"drive, and keeps your place in each.\n\nHold BACK for a second to leave any app.\n"
    )
}
"""So that Reader has something to read."""

_PLAY_MS = 1500


def describe() -> list[dict[str, object]]:
    firmware = hashlib.sha256(repr([build.firmware(), Path(__file__).read_bytes()]).encode())
    described: list[tuple[str, dict[str, object]]] = []
    for path in sorted((build.ROOT / "apps").glob("*.py")):
        source, files = path.read_bytes(), apps.files_of(path)
        key = firmware.digest() + repr(files).encode()
        picture = cache.remembered(key, functools.partial(_picture, path.stem))
        title = header(source).get(b"name") or path.stem
        entry: dict[str, object] = {
            "name": path.stem,
            "title": title,
            "about": (ast.get_docstring(ast.parse(source)) or "").partition("\n")[0],
            "picture": "data:image/png;base64," + base64.b64encode(picture).decode(),
            "paths": sorted(files),
        }
        described.append((title, entry))
    described.sort(key=lambda it: (it[0][:1].isdigit(), it[0].lower()))  # as the launcher does
    return [entry for _, entry in described]


def _picture(app: str) -> bytes:
    """The app's first screen, unless OK sets a fuller one in motion."""
    with Simulator(app, "oled", seed=7, files=SAMPLE_BOOK, strict=False) as sim:
        picture = sim.picture
        sim.press("ok")
        frames = sim.frames
        sim.wait(_PLAY_MS)
        if sim.frames > frames and _ink(sim.picture) > _ink(picture):
            picture = sim.picture
    png = io.BytesIO()
    tinted(picture, lit=True).quantize(2).save(png, "PNG", optimize=True)
    return png.getvalue()


def _ink(picture: Image.Image) -> int:
    return picture.histogram()[-1]
