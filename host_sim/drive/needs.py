"""Which of a drive's files a board with one particular panel can do without, or have smaller."""

import ast
import functools
import inspect
import io
import re
import tokenize
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path

from host_sim.devices.catalog import handheld
from host_sim.devices.files import unused_files
from host_sim.drive import compiler
from host_sim.drive.build import COMPILED_MARK, Files
from snail.hardware.boards import PROFILES, Profile
from snail.shell.source import DEFLATED
from snail.ui import pbm
from snail.ui.pager import FACES
from snail.ui.style import Geometry

_SIZED_PICTURE = re.compile(r"(apps/[^/]+/[^/]+?)(-\d+)?\.pbm")
_LARGEST_PORTRAIT = "apps/art/billy-184.pbm"  # the next size takes its place
_BARE_PACKAGES = ("adafruit_epd", "snail/tasks")
"""Their `__init__` has no code, and a folder is a package without one."""
_EPD = "lib/snail/hardware/epd"
_BOARDS = "lib/snail/hardware/boards"
LICENCES = "lib/licenses.zip"
_FONT_LICENCES = "lib/snail/ui/sheets/LICENSE.txt"


def for_a_small_drive(panel: str, files: Mapping[str, bytes]) -> Files:
    """All that this panel uses of `files`, compiled or not, in as little room as it can have."""
    needed = _with_own_profile(panel, _with_recorded_epd(only_for(panel, files)))
    return _with_zipped_licences(_with_every_module_compiled(with_deflated_apps(needed)))


def only_for(panel: str, files: Mapping[str, bytes]) -> Files:
    """`files`, compiled or not, less those that are never opened when this panel is fitted."""
    width, height = handheld(panel).controller(lambda: 0.0).picture().size
    modules = unused_files(panel)
    unused = modules | {name.removesuffix(".py") + ".mpy" for name in modules}
    unused |= _sheets_taller_than(height, files) | oversized_pictures(panel, files)
    # Without its 32x64 font, the board enlarges the 16x32.
    faces = ["32x64"]
    if Geometry(width, height, False, False).compact:
        faces += FACES[3:]
    else:
        faces += [*FACES[:2], "7x13B"]
        unused |= {f"lib/snail/ui/scrolling.{kind}" for kind in ("py", "mpy")}  # for low panels
    unused |= {
        f"lib/{package}/__init__.{kind}" for package in _BARE_PACKAGES for kind in ("py", "mpy")
    }
    unused |= {f"lib/snail/ui/sheets/{face}.fnt" for face in faces}
    unused |= {_LARGEST_PORTRAIT} | _unused_icons(width, height)
    return {name: data for name, data in files.items() if name not in unused}


def with_deflated_apps(files: Mapping[str, bytes]) -> Files:
    """The same files, with each app a third of its size. The launcher can still read its header."""
    result = dict(files)
    for name, source in files.items():
        if re.fullmatch(r"apps/[^/]+\.py", name):
            header = b"".join(re.findall(rb"(?m)^# (?:name|icon):.*\n", source[:768]))
            result[name] = header + DEFLATED + zlib.compress(_bare(source), 9, wbits=-15)
    return result


def _with_recorded_epd(files: Files) -> Files:
    """The same files, without Adafruit's e-ink library. recorded_epd.py says how."""
    if not files.keys() & {f"{_EPD}.py", f"{_EPD}.mpy"}:
        return files
    replaced = f"{_EPD}.", "lib/adafruit_epd/", "lib/adafruit_framebuf."
    kept = {name: data for name, data in files.items() if not name.startswith(replaced)}
    return kept | {f"{_EPD}.py": Path(__file__).with_name("recorded_epd.py").read_bytes()}


def _with_own_profile(panel: str, files: Files) -> Files:
    """The same files, without the profiles of other boards and what only the simulator reads."""
    board_id = handheld(panel).board_id
    if not (own := PROFILES.get(board_id)):
        return files
    profile = f"Profile({own.name!r}, '', {own.settings!r}, '')"
    source = f"{inspect.getsource(Profile)}\n\nPROFILES = {{{board_id!r}: {profile}}}\n"
    kept = {name: data for name, data in files.items() if not name.startswith(f"{_BOARDS}.")}
    return kept | {f"{_BOARDS}.py": source.encode()}


def _with_every_module_compiled(files: Files) -> Files:
    """In a compiled release, the modules that are still source: an app's own, for one."""
    bundled, mark = compiler.bundled(), files.get(COMPILED_MARK)
    # The first two bytes give the format, which another compiler's files may not share.
    if not (bundled and mark and mark[:2] == bundled.compile("empty.py", b"")[:2]):
        return files
    result = dict(files)
    for name in filter(re.compile(r"(lib|apps/[^/]+)/.+\.py").fullmatch, files):
        result[name.removesuffix(".py") + ".mpy"] = bundled.compile(name, result.pop(name))
    return result


def _with_zipped_licences(files: Files) -> Files:
    """The same files, with the library's licences as one text in a ZIP file."""
    licences = sorted(name for name in files if re.fullmatch(r"lib/.+\.txt", name))
    text = b"\n".join(f"==== {name} ====\n\n".encode() + files[name] for name in licences)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(zipfile.ZipInfo("licenses.txt"), text, zipfile.ZIP_DEFLATED, 9)
    # The docs' example of a pager opens the fonts' licences, so a text stays in their place.
    return {name: data for name, data in files.items() if name not in licences} | {
        LICENCES: packed.getvalue(),
        _FONT_LICENCES: f"The licences of these fonts are in {LICENCES}.\n".encode(),
    }


def with_bare_firmware(files: Mapping[str, bytes]) -> Files:
    """The same files, with no comments in the firmware's source."""
    return {
        name: _bare(data) if re.fullmatch(r"lib/snail/.*\.py", name) else data
        for name, data in files.items()
    }


@functools.cache
def _bare(source: bytes) -> bytes:
    """A module less its comments and docstrings. Each line of code keeps its number."""
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):
        return source  # the board will name the line
    lines = source.splitlines(keepends=True)
    for token in tokenize.tokenize(io.BytesIO(source).readline):
        if token.type == tokenize.COMMENT:
            lines[token.start[0] - 1] = token.line[: token.start[1]].rstrip().encode() + b"\n"
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(
            node
        ):
            first, *rest = node.body
            for number in range(first.lineno - 1, first.end_lineno or 0) if rest else ():
                lines[number] = b"\n"
    return b"".join(lines)


def _unused_icons(width: int, height: int) -> set[str]:
    """The sizes that no style of this panel has, with large text or without."""
    panels = [Geometry(width, height, False, large) for large in (False, True)]
    used = {style.icon_scale for panel in panels for style in panel.styles}
    return {f"lib/snail/ui/sheets/icons{scale}.fnt" for scale in {1, 2, 3} - used}


def _sheets_taller_than(height: int, files: Mapping[str, bytes]) -> set[str]:
    """Fonts and card faces. The second byte of a sheet is the height of its glyphs."""
    return {name for name, data in files.items() if name.endswith(".fnt") and data[1] > height}


def picture_of(name: str) -> str | None:
    """The picture of which a file is one size, such as "apps/art/cat" for art/Cat-52.pbm."""
    found = _SIZED_PICTURE.fullmatch(name.lower())
    return found[1] if found else None


def oversized_pictures(panel: str, files: Mapping[str, bytes]) -> set[str]:
    """The sizes of a picture that are larger than this panel.

    Its smallest size always stays, and so does a size that an app names, as in "map-2".
    """
    width, height = handheld(panel).controller(lambda: 0.0).picture().size
    apps = [data for name, data in files.items() if re.fullmatch(r"apps/.*\.py", name)]
    code = b"".join(apps).lower()
    sizes: dict[str | None, list[tuple[int, int, str]]] = {}
    for name in filter(picture_of, files):
        try:
            wide, high, _ = pbm.header(io.BytesIO(files[name]))
        except ValueError:
            continue  # the board will say what is wrong with it
        sizes.setdefault(picture_of(name), []).append((high, wide, name))

    def is_named(name: str) -> bool:
        stem = name.lower().rpartition("/")[2].removesuffix(".pbm")
        forms = [stem, stem.rstrip("0123456789") + "%", stem.rstrip("0123456789") + "{"]
        return "-" in stem and any(form.encode(errors="replace") in code for form in forms)

    return {
        name
        for each in sizes.values()
        for high, wide, name in sorted(each)[1:]
        if (wide > width or high > height) and not is_named(name)
    }
