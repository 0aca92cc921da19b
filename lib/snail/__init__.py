"""The app API. docs/api.md shows what each call looks like."""

from __future__ import annotations

from snail import context as _context

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import IO, Any

    from snail.ui.bitmap import Bitmap as Bitmap
    from snail.ui.grid import Grid as Grid
    from snail.ui.pager import Pager as Pager
    from snail.ui.surface import Surface as Surface

__version__ = "1.0.0"

compact = False
"""True on panels under 96 pixels high, for an app that wants a shorter screen."""

_KEYS = ("up", "down", "left", "right", "ok", "back")


def _need(call: str, value: Any, kind: Any = str, wanted: str = "a str") -> Any:
    if not isinstance(value, kind):
        raise TypeError("%s() needs %s, not %s" % (call, wanted, type(value).__name__))
    return value


def _number(call: str, value: float) -> Any:
    return _need(call, value, (int, float), "a number")


def _add(call: str, what: Any = None, kind: Any = None) -> None:
    app = _context.app
    items = app.items
    if items is None:
        raise RuntimeError("%s() only works inside draw()" % call)
    if len(items) >= 256:
        raise RuntimeError("draw() added over 256 things. Is a loop endless?")
    if kind and type(what) is not kind:
        _need(call, what, kind)
    items.append((call, app.centered, what))


def _part(name: str) -> Any:
    return _context.app.shell.screen.part(name)


# In draw(), each of these appends to the screen.


def title(s: str) -> None:
    """A heading, wrapped at words."""
    _add("title", s, str)


def text(s: str) -> None:
    """Ordinary text, wrapped at words."""
    _add("text", s, str)


def small(s: str) -> None:
    """Small print, wrapped at words."""
    _add("small", s, str)


def big(s: str) -> None:
    """One line, as large as the room left allows."""
    _add("big", s, str)


def gap() -> None:
    """Some air, if there is room for it."""
    _add("gap")


def rule() -> None:
    """A hairline."""
    _add("rule")


def center(on: bool = True) -> None:
    """Centre what follows, or stop doing so. Each frame starts with it off."""
    _context.app.centered = bool(_need("center", on, (bool, int), "True or False"))


def invert() -> None:
    """Swap ink and paper over this whole frame. Every other frame, it makes an alarm."""
    _add("invert")


def row(s: str, selected: bool = False, value: str = "") -> None:
    """A list row of one line. The screen scrolls to keep the selected row in view."""
    _add("row", (_need("row", s), _need("row", value), bool(selected), ""))


def status(left: str, right: str = "") -> None:
    """One small line with text at each end: a score and the best, say."""
    if type(left) is not str or type(right) is not str:  # games call this in every frame
        _need("status", left)
        _need("status", right)
    _add("status", (left, right))


def bar(value: float, maximum: float) -> None:
    """A gauge, filled to `value` out of `maximum`."""
    _add("bar", (_number("bar", value), _number("bar", maximum)))


def image(name: str | Sequence[str]) -> None:
    """A picture from apps/art/ at the largest size that fits, or rows of text where # is ink."""
    _add("image", _part("image").find(_need("image", name, (str, tuple, list), "a name or rows")))


def cards(
    spec: str, label: str = "", cursor: int | None = None, held: Sequence[int] | None = None
) -> None:
    """Card faces from a string such as "AS 10H ?", where ? is face down.

    `cursor` points at one card and `held` marks some, by their places from 0.
    """
    codes = _part("cards").parse(_need("cards", spec))
    picks = None
    if cursor is not None or held is not None:
        places = () if held is None else _need("cards", held, (list, tuple), "held as a list")
        picks = _part("picks").parse(len(codes), cursor, tuple(places))
    _add("cards", (codes, _need("cards", label), picks))


def board(field: Grid | Surface) -> None:
    """Show a grid or a surface. Only what changed on it is drawn again."""
    if not hasattr(field, "repaint"):
        _need("board", field, (), "a grid() or a surface()")
    _add("board", field)


def page(book: Pager) -> None:
    """Fill the room left with the page that a pager is at."""
    if not hasattr(book, "turn"):
        _need("page", book, (), "a pager()")
    _add("board", book.page)


def side() -> None:
    """Put what follows in a column beside the board or image just before."""
    items = _context.app.items
    if items is not None and (not items or items[-1][0] not in ("board", "image")):
        raise RuntimeError("side() must come straight after board() or image()")
    _add("side")
    _context.app.centered = False


def box() -> None:
    """Put what follows, and the hint, in a box over the screen. It starts centred."""
    _add("box")
    center(True)


# These work at any time.


def grid(columns: int = 0, rows: int = 0, border: bool = True, digits: int = 0) -> Grid:
    """A board of tiles; with no size given, as many as fit under a status line.

    With `digits`, cells are ruled, and wide enough for numbers of that many digits.
    """
    for size in columns, rows, digits:
        _need("grid", size, int, "whole numbers")
    made: Grid = _part("grid").Grid(_context.app.shell.screen.layout, columns, rows, border, digits)
    return made


def surface() -> Surface:
    """A field of pixels that fills the screen under a status line, for moving bitmaps about."""
    made: Surface = _part("surface").Surface(_context.app.shell.screen.layout)
    return made


def pager(path: str, position: int = 0) -> Pager:
    """A text file of any length, to read page by page from a position that it gave before."""
    _need("pager", position, int, "a whole number")
    made: Pager = _part("pager").Pager(lambda: open(path, "rb"), position)
    return made


def hint(s: str = "", **keys: str) -> None:
    """Set the key legend, as in hint(ok="hit", down="stand"). It stays until replaced."""
    if (keys or s) == _context.app.hint:
        return
    for key in keys:
        _key("hint", key)
        _need("hint", keys[key])
    if _need("hint", s) and keys:
        raise TypeError("hint() takes text or keys, not both")
    _context.app.hint = keys or s


def ink(mode: str) -> None:
    """Choose the e-ink waveform: "fast", or "clean" for full and ghost-free refreshes."""
    if mode not in ("fast", "clean"):
        raise ValueError('ink() needs "fast" or "clean", not %r' % (mode,))
    _context.app.clean = mode == "clean"


def every(ms: float) -> None:
    """Call tick() every `ms` milliseconds, counting from now; 0 stops it."""
    if _number("every", ms) and not ms >= 1:
        raise ValueError("every() needs 0, or 1 or more milliseconds, not %s" % ms)
    app = _context.app
    app.period = int(ms)
    app.due = app.shell.clock.now() + app.period


def now() -> int:
    """Whole milliseconds since the app opened. It never wraps."""
    elapsed: int = _context.app.shell.clock.now() - _context.app.opened
    return elapsed


def _key(call: str, key: str) -> str:
    if key not in _KEYS:
        raise ValueError("%s() knows no key %r. Use %s" % (call, key, ", ".join(_KEYS)))
    return key


def held(k: str) -> bool:
    """Whether a button is down, or has been since the last tick."""
    return _key("held", k) in _context.app.shell.buttons.touched


def wake() -> None:
    """Wake the screen if it sleeps, and start the wait for sleep again."""
    _context.app.shell.wake()


def save(s: str) -> None:
    """Keep `s`, up to 1,024 bytes of UTF-8, as this app's blob."""
    size = len(_need("save", s).encode())
    if size > 1024:
        raise ValueError("save() takes up to 1,024 bytes, not %d. The old save is kept" % size)
    _context.app.shell.saver.put(_context.app.name, s)


def load() -> str:
    """This app's blob, or "" if it has none."""
    blob: str = _context.app.shell.saver.get(_context.app.name)
    return blob


def files(folder: str = "") -> list[str]:
    """The sorted names in a folder of the drive, hidden ones left out; [] if it is not there."""
    names: list[str] = _context.app.shell.drive.names(_need("files", folder))
    return names


def open(path: str, mode: str = "r") -> IO[Any]:
    """Open one of the drive's files to read, as text ("r") or as bytes ("rb")."""
    if mode not in ("r", "rb"):
        raise ValueError('open() only reads: use "r" or "rb", and save() to keep things')
    file: IO[Any] = _context.app.shell.drive.read(_need("open", path), mode)
    return file
