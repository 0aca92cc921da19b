"""Reads a text file, in whatever encoding, as a book."""

import re
from pathlib import Path

from host_sim.books.book import Book, simplified
from host_sim.errors import UserError
from snail.ui.charset import is_utf8
from snail.ui.encodings import Charset

_SAMPLE_BYTES = 1 << 18
_OTHER_FORMATS = {
    "a PDF": rb"%PDF-",
    "a Kindle book": rb"(?s).{60}BOOKMOBI|CONT\x02\0|\xeaDRMION",
    "a Word document": rb"\xd0\xcf\x11\xe0|\{\\rtf",
    "a web page or XML": rb"(?i)(\xef\xbb\xbf)?\s*<(\?xml|!doctype html|html)",
    "a picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a",
    "compressed": rb"\x1f\x8b|Rar!\x1a|7z\xbc\xaf|\xfd7zXZ|BZh\d",
}


def read(path: Path, encoding: str | None) -> Book:
    data = path.read_bytes()
    for kind, start in _OTHER_FORMATS.items():
        if re.match(start, data):
            raise UserError(f"{path} is {kind}. Convert it to EPUB or plain text, as Calibre can.")
    text = _decoded(path, data, encoding).removeprefix("\ufeff")
    if 50 * len(re.findall(r"[\0-\x08\x0e-\x19\x1c-\x1f]", text)) > len(text) + 50:
        raise UserError(f"{path} is neither text nor an EPUB, or it is damaged.")
    text = re.sub(r"\r*\n|\r", "\n", text).rstrip("\0\x1a")
    if not text.strip():
        raise UserError(f"{path} is empty.")
    # Project Gutenberg's files have names such as pg11.txt, and the title in their first lines.
    named = re.search(r"(?m)\A\s*# +(\S.*)|^Title: *(\S.*)", text[:3000])
    return Book(named[1] or named[2] if named else path.stem, simplified(text))


def _decoded(path: Path, data: bytes, encoding: str | None) -> str:
    """With no `encoding`, the firmware's own reading, so that the PC and the board agree."""
    if encoding:
        try:
            return data.decode(encoding)
        except LookupError:
            raise UserError(f"There is no encoding {encoding!r}. Try windows-1250.") from None
        except UnicodeError as error:
            raise UserError(f"{path} is not in {encoding}: {error}.") from None
    first = re.search(rb"[\x80-\xff]", data)
    start = 0 if not first or first.start() < _SAMPLE_BYTES // 2 else first.start() - 1
    charset = Charset(data[start : start + _SAMPLE_BYTES], "")
    if charset.in_doubt:
        options = [f"--encoding {name} for {sample!r}" for name, sample in charset.guesses[:4]]
        raise UserError(f"The encoding of {path} is in doubt. Give {', or '.join(options)}.")
    data = charset.narrowed(data)
    if not is_utf8(data):
        data = b"".join(charset.to_utf8([data]))
    return data.decode(errors="replace")
