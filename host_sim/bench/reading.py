"""Page turns near the end of a book of 1 MB."""

import random
import textwrap
from dataclasses import replace

from host_sim.bench.stopwatch import Figures, NotMeasured, Setup, Stopwatch, times

_WORDS = (
    "the of and to a in that it was he she with for as had on not but at by from they said snail "
    "garden morning slowly wall remembered nothing afternoon remarkable beneath leaves didn’t "
    "window, again, perhaps; Margaret London quite without answer—and “very well,”"
)
_RUSSIAN = (
    "и в не на что он она с как это по но из улитка сад утром медленно стена вспомнила ничего "
    "после полудня удивительно, листьями окно, снова; Маргарита Москва совсем ответ — «хорошо»"
)
_TURNS = 60  # each way, so that one of them fills the saves' journal
_PAGES_HELD = 2  # that were read ahead before
_READING_MS = 600  # on each page, once it is visible


def book(words: str, size: int) -> bytes:
    """UTF-8 in lines of 72 letters with CRLF, as Project Gutenberg's books are."""
    chance, data = random.Random(1), bytearray()
    while len(data) < size:
        text = " ".join(chance.choices(words.split(), k=chance.randrange(5, 160))) + "."
        data += (textwrap.fill(text, 72) + "\n\n").replace("\n", "\r\n").encode()
    return bytes(data)


def english(setup: Setup) -> Figures:
    watch = _reading(setup, _WORDS)
    yield "page-next", _turns(watch, "right")
    yield "page-back", _turns(watch, "left")
    yield "page-unaided-english", _unaided_turns(watch)


def russian(setup: Setup) -> Figures:
    watch = _reading(setup, _RUSSIAN)
    yield "page-russian", _turns(watch, "right") + _turns(watch, "left")
    yield "page-unaided-russian", _unaided_turns(watch)


def _reading(setup: Setup, words: str) -> Stopwatch:
    """The Reader at nine tenths of the book."""
    setup = replace(setup, has_4_mb=True)  # a Pico's drive cannot hold Snailbox and this book
    files = {"books/long.txt": book(words, 1 << 20)}
    watch = Stopwatch.starting_shell(setup, "eink29", "reader", files).rest()
    for button in "ok", "ok", "down", "ok", *["up"] * 9, "ok":
        _press(watch, button)
    if watch.ask("shell.app.globals['book'].percent", "right") != 90:
        raise NotMeasured("The Reader did not go to 90%.")
    return watch


def _press(watch: Stopwatch, button: str) -> None:
    watch.press(button)
    watch.wait(_READING_MS)
    watch.rest()


def _unaided_turns(watch: Stopwatch) -> list[float]:
    """While the Reader neither reads nor collects between turns."""
    watch.ask("setattr(shell.app.globals['book'], 'read_ahead', lambda: None)", "left")
    for _ in range(_PAGES_HELD):
        _press(watch, "left")
    return _turns(watch, "left", _TURNS // 2) + _turns(watch, "right", _TURNS // 2)


def _turns(watch: Stopwatch, button: str, count: int = _TURNS) -> list[float]:
    frames = []
    for _ in range(count):
        watch.wait(_READING_MS)
        frames.append(watch.rest().press(button))
    if not all(frame.size for frame in frames):
        raise NotMeasured("A page turn sent nothing to the panel.")
    return times(frames)
