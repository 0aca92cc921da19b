"""The app API. docs/api.md shows what each call looks like."""

from __future__ import annotations

from snail import context as _context
from snail.ui import basic as _basic
from snail.ui import need as _need
from snail.ui import widget as _widget

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from time import struct_time
    from typing import IO, Any

    from snail.dialogs.game import Game as Game
    from snail.tasks.link import Link as Link
    from snail.ui.bitmap import Bitmap as Bitmap
    from snail.ui.grid import Grid as Grid
    from snail.ui.pager import Pager as Pager
    from snail.ui.surface import Surface as Surface
    from snail.ui.tilemap import TileMap as TileMap
    from snail.ui.tiles import Tile as Tile

__version__ = "1.1.0"

compact = False
"""True on panels under 96 pixels high, for an app that wants a shorter screen."""
tall = False
"""True on panels of 240 pixels or more in height, for an app that has more to show."""
aspect = 2.0
"""The panel's width, divided by its height."""
ok_delay = 0
"""The milliseconds that a press of OK takes, on a board where it is a long press of another."""

_KEYS = ("up", "down", "left", "right", "ok", "back")

# What only some apps use is imported by its call, so that it takes no RAM until then.


def _number(call: str, value: float) -> float:
    return _need(call, value, (int, float), "a number")


# In draw(), each of these appends to the screen.


def title(s: str) -> None:
    """A heading, wrapped at words."""
    _context.app.add(_basic.TITLE, _need("title", s))


def text(s: str) -> None:
    """Ordinary text, wrapped at words."""
    _context.app.add(_basic.TEXT, _need("text", s))


def small(s: str) -> None:
    """Small print, wrapped at words."""
    _context.app.add(_basic.SMALL, _need("small", s))


def big(s: str) -> None:
    """One line, as large as the room left allows."""
    from snail.ui.big import BIG

    _context.app.add(BIG, _need("big", s))


def gap() -> None:
    """Some air, if there is room for it."""
    _context.app.add(_widget.GAP)


def rule() -> None:
    """A hairline."""
    _context.app.add(_basic.RULE)


def center(on: bool = True) -> None:
    """Centre what follows, or stop doing so. Each frame starts with it off."""
    _context.app.centered = bool(_need("center", on, (bool, int), "True or False"))


def invert() -> None:
    """Swap ink and paper over this whole frame. Every other frame, it makes an alarm."""
    _context.app.add(_widget.INVERT)


def row(s: str, selected: bool = False, value: str = "") -> None:
    """A list row of one line. The screen scrolls to keep the selected row in view."""
    _need("row", value, str, "its value as a str")
    _context.app.add(_basic.ROW, _basic.Row(_need("row", s), value, bool(selected), ""))


def status(left: str, right: str = "") -> None:
    """One small line with text at each end: a score and the best, say."""
    _context.app.add(_basic.STATUS, _basic.Ends(_need("status", left), _need("status", right)))


def bar(value: float, maximum: float) -> None:
    """A gauge, filled to `value` out of `maximum`."""
    from snail.ui.bar import BAR, Level

    _context.app.add(BAR, Level(_number("bar", value), _number("bar", maximum)))


def image(name: str | Sequence[str]) -> None:
    """A picture file at the largest size that fits, or rows of text where # is ink."""
    from snail.ui.image import IMAGE, find

    _context.app.add(IMAGE, find(_need("image", name, (str, tuple, list), "a name or rows")))


def qr(text: str) -> None:
    """A QR code of up to 230 bytes, as large as fits."""
    from snail.ui.qr import QR, encode

    _context.app.add(QR, encode(_need("qr", text)))


def cards(
    spec: str, label: str = "", cursor: int | None = None, held: Sequence[int] | None = None
) -> None:
    """Card faces from a string such as "AS 10H ?", where ? is face down.

    `cursor` points at one card and `held` marks some, by their places from 0.
    """
    from snail.ui.cards import CARDS, hand

    if held is not None:
        _need("cards", held, (list, tuple), "held as a list")
    _context.app.add(CARDS, hand(_need("cards", spec), _need("cards", label), cursor, held))


def board(field: Grid | Surface) -> None:
    """Show a grid or a surface. Only what changed on it is drawn again."""
    _context.app.add(_need("board", field, _widget.Board, "a grid() or a surface()"))


def page(book: Pager, size: int = 0) -> None:
    """Fill the room left with the page that a pager is at. Sizes 1 to 3 are of the book face."""
    from snail.ui.pager import Pager

    _context.app.add(_need("page", book, Pager, "a pager()"), book.view(size, compact))


def side() -> None:
    """Put what follows in a column beside the board, image or QR code just before."""
    items = _context.app.items
    if items is not None and (not items or items[-1].widget.name not in ("board", "image", "qr")):
        raise RuntimeError("side() must come straight after board(), image() or qr()")
    _context.app.add(_widget.SIDE)
    _context.app.centered = False


def box() -> None:
    """Put what follows, and the hint, in a box over the screen. It starts centred."""
    _context.app.add(_widget.BOX)
    center(True)


# These work at any time.


def grid(columns: int = 0, rows: int = 0, border: bool = True, digits: int = 0) -> Grid:
    """A board of tiles; with no size given, as many as fit under a status line.

    With `digits`, cells are ruled, and wide enough for numbers of that many digits.
    """
    from snail.ui.grid import Grid

    for size in columns, rows, digits:
        _need("grid", size, int, "whole numbers")
    return Grid(_context.app.shell.screen.layout, columns, rows, border, digits)


def surface() -> Surface:
    """A field of pixels that fills the screen under a status line, for moving bitmaps about."""
    from snail.ui.surface import Surface

    return Surface(_context.app.shell.screen.layout)


def pager(path: str, position: int = 0, encoding: str = "") -> Pager:
    """A text file of any length, to read page by page from a position that it gave before."""
    from snail.ui.pager import Pager

    _need("pager", path, str, "a file's path")
    _need("pager", position, int, "a whole number")
    book = Pager(lambda: open(path, "rb"), position, _need("pager", encoding))
    _context.app.shell.memory.make_room()
    return book


def listing(names: Sequence[str]) -> list[tuple[str, int]]:
    """A (label, index) for each name, in the order in which people count. Give labels to row()."""
    from snail.ui.names import listing

    rows = listing(
        [_need("listing", name) for name in _need("listing", names, (list, tuple), "a list")]
    )
    _context.app.shell.memory.unload_brief()
    return rows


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


def ask(
    prompt: str, then: Callable[[str | None], object], text: str = "", digits: bool = False
) -> None:
    """Open a keyboard. Later `then` gets what was typed, or None if that was cancelled."""
    from snail.dialogs.keyboard import Keyboard

    _context.app.cover(Keyboard(_context.app, prompt, then, text, digits))


def choose(
    title: str, options: Sequence[str], then: Callable[[int | None], object], selected: int = 0
) -> None:
    """Open a menu. Later `then` gets the index of an option, or None if none was chosen."""
    from snail.dialogs.menu import Menu

    _context.app.cover(Menu(_context.app, title, options, then, selected))


def game(title: str, new_game: Callable[[], object], **extras: Any) -> Game:
    """Give the app a title screen, a pause, a game over and a best score. See docs/games.md."""
    from snail.dialogs.game import Game

    return Game(_context.app, title, new_game, **extras)


def tone(hz: float, ms: float) -> None:
    """Sound a note, in place of whatever is sounding. It returns at once."""
    from snail.tasks import sound

    sound.tone(_context.app, hz, ms)


def play(tune: str) -> None:
    """Play a tune in RTTTL, in place of whatever is sounding; "" stops. It returns at once."""
    from snail.tasks import sound

    sound.play(_context.app, tune)


def link(
    on_message: Callable[[str], object], on_change: Callable[[str], object] | None = None
) -> Link:
    """Open the cable to the same app on another console. See docs/link.md."""
    from snail.tasks.link import link

    return link(_context.app, on_message, on_change)


def ink(mode: str) -> None:
    """Choose the e-ink waveform: "fast", or "clean" for full and ghost-free refreshes."""
    if mode not in ("fast", "clean"):
        raise ValueError('ink() needs "fast" or "clean", not %r' % (mode,))
    _context.app.clean = mode == "clean"


def every(ms: float) -> None:
    """Call tick() every `ms` milliseconds, counting from now; 0 stops it."""
    if _number("every", ms) and not ms >= 1:
        raise ValueError("every() needs 0, or 1 or more milliseconds, not %s" % ms)
    _context.app.set_period(int(ms))


def after(then: Callable[[], object], ms: float = 0) -> None:
    """Call `then()` once, when the next picture is up and `ms` milliseconds have passed."""
    from snail.tasks import later

    later.after(_context.app, then, ms)


def now() -> int:
    """Whole milliseconds since the app opened. It never wraps."""
    return _context.app.shell.clock.now() - _context.app.opened


def _key(call: str, key: str) -> str:
    if key not in _KEYS:
        raise ValueError("%s() knows no key %r. Use %s" % (call, key, ", ".join(_KEYS)))
    return key


def held(k: str) -> bool:
    """Whether a button is down, or has been since the last tick."""
    return _key("held", k) in _context.app.shell.buttons.touched


def repeated() -> bool:
    """In key(), whether the key is the repeat of a held button and not a new press."""
    return _context.app.shell.buttons.repeated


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
    return _context.app.shell.saver.get(_context.app.name)


def remember(**defaults: Any) -> dict[str, Any]:
    """The app's lasting dict, of `str` keys and JSON values. Setting an entry saves it."""
    entries = _context.app.remembered()
    entries.add_defaults(defaults)
    return entries


def fetch(
    url: str, then: Callable[[Any, str | None], object], fields: Sequence[str] | None = None
) -> None:
    """Get a web address. Later `then(result, error)` is called, with one of the two None.

    The result is the text, or a dict of the JSON values at `fields`, such as "days.0.max".
    """
    from snail.net import fetch

    fetch(_context.app, url, then, fields)


def cache(key: str, text: str | None = None) -> str:
    """The text that is kept under `key`, or "". With `text`, keep that. Saves may push it out."""
    from snail.tasks.cache import cache

    return cache(_context.app, key, text)


def clock(utc_offset: int | None = None) -> struct_time | None:
    """The local time, or None until a fetch has told it. `utc_offset` sets the zone, in seconds."""
    from snail.hardware.wall_clock import local_time

    shell = _context.app.shell
    return local_time(shell.zone, shell.preferences, utc_offset)


def own(name: str = "") -> str:
    """The path of a file in the app's folder, which lies beside the app and has its name."""
    return ("apps/%s/%s" % (_context.app.name, _need("own", name).lstrip("/"))).rstrip("/")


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
