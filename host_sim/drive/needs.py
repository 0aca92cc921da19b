"""Which of a drive's files a board with one particular panel can do without."""

import re
from collections.abc import Mapping

from host_sim.devices.catalog import handheld
from host_sim.devices.files import unused_files
from host_sim.drive.build import Files, unused_licences
from snail.ui.pager import FACES
from snail.ui.style import Geometry

_SIZED_PICTURE = re.compile(r"(apps/[^/]+/[^/]+)-(\d+)\.pbm")


def only_for(panel: str, files: Mapping[str, bytes]) -> Files:
    """`files`, compiled or not, less those that are never opened when this panel is fitted."""
    height = handheld(panel).controller(lambda: 0.0).picture().height
    modules = unused_files(panel)
    unused = modules | {name.removesuffix(".py") + ".mpy" for name in modules}
    unused |= unused_licences(modules)
    unused |= _sheets_taller_than(height, files) | _pictures_taller_than(height, files)
    faces = FACES[3:] if Geometry(height, height, False, False).compact else FACES[:2]
    unused |= {f"lib/snail/ui/sheets/{face}.fnt" for face in faces}
    return {name: data for name, data in files.items() if name not in unused}


def _sheets_taller_than(height: int, files: Mapping[str, bytes]) -> set[str]:
    """Fonts and card faces. The second byte of a sheet is the height of its glyphs."""
    return {name for name, data in files.items() if name.endswith(".fnt") and data[1] > height}


def _pictures_taller_than(height: int, files: Mapping[str, bytes]) -> set[str]:
    """The sizes of a picture that never fit. Its smallest size always stays."""
    sizes: dict[str, list[tuple[int, str]]] = {}
    for found in filter(None, map(_SIZED_PICTURE.fullmatch, files)):
        sizes.setdefault(found[1], []).append((int(found[2]), found[0]))
    return {name for each in sizes.values() for size, name in sorted(each)[1:] if size > height}
