"""Reads an EPUB's title, contents and documents, in the order of its spine."""

import lzma
import posixpath
import re
import warnings
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from bs4 import BeautifulSoup, Tag, UnusualUsageWarning
from bs4.exceptions import ParserRejectedMarkup

from host_sim.books import markup
from host_sim.books.book import MOST_BYTES, Book, simplified
from host_sim.errors import UserError
from snail.ui.chapters import MOST_CHAPTERS

_MOST_UNPACKED = 2 * MOST_BYTES
_MOST_FALLBACKS = 8  # they may go round in a circle
_DOCUMENTS = "application/xhtml+xml", "text/html"
_DOCTYPE_WITH_ENTITIES = re.compile(rb"<!DOCTYPE[^\[>]{0,300}\[[^\]]{0,9999}\]\s*>")
_ZIP_ERRORS = zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, NotImplementedError


def read(path: Path) -> Book:
    with path.open("rb") as file:
        try:
            return _Epub(path, zipfile.ZipFile(file)).book()
        except (*_ZIP_ERRORS, ParserRejectedMarkup, ValueError, OSError, OverflowError) as error:
            raise _broken(path, str(error) or "it is cut short") from None


def _broken(path: Path, why: str) -> UserError:
    return UserError(f"{path} is a broken EPUB: {why.rstrip('.')}. Download it again.")


class _Epub:
    def __init__(self, path: Path, archive: zipfile.ZipFile) -> None:
        self._path = path
        self._archive = archive
        self._members = {member.filename.lower(): member for member in archive.infolist()}
        self._unpacked = 0
        self._locked: set[str] = set()

    def book(self) -> Book:
        if "meta-inf/container.xml" not in self._members:
            raise UserError(f"{self._path} is a ZIP file, but no EPUB. Convert it, as Calibre can.")
        if "meta-inf/encryption.xml" in self._members:  # fonts may be listed, and are not read
            listed = self._xml("META-INF/encryption.xml").find_all("CipherReference")
            self._locked = {_linked("", one.get("URI"))[0] for one in listed}
        root = self._xml("META-INF/container.xml").find("rootfile")
        name = _linked("", root and root.get("full-path"))[0]
        package = self._xml(name)
        items: dict[object, Tag] = {item.get("id"): item for item in package.find_all("item")}
        spine = [items.get(one.get("idref")) for one in package.find_all("itemref")]
        if None in spine:
            raise _broken(self._path, "its spine names a part that it does not list")
        readable = [_readable(item, items) for item in spine]
        # Each once, as all the pictures of a book may fall back on one document.
        documents = dict.fromkeys(_linked(name, item.get("href"))[0] for item in readable if item)
        contents: dict[str, markup.Contents] = defaultdict(dict)
        for (document, anchor), depth, label in self._contents(name, list(items.values())):
            if label:
                contents[document].setdefault(anchor, markup.Entry(label, max(depth, 1)))
        has_contents = any(document in contents for document in documents)
        blocks = []
        for document in documents:
            page = self._html(document)
            blocks += markup.blocks(page, contents[document] if has_contents else None)
        if not any(isinstance(block, str) and block[0] != "#" for block in blocks):
            raise UserError(f"{self._path} has only pictures, and the Reader shows only text.")
        title = _words(package.find("title")) or self._path.stem
        authors = ", ".join(filter(None, map(_words, package.find_all("creator"))))
        if blocks[0] == markup.Entry(title, 1):
            del blocks[0]
        front = [f"# {title}", *[markup.literal(authors)] * bool(authors)]
        return Book(title, simplified(markup.joined([*front, *blocks], MOST_CHAPTERS - 1)))

    def _contents(
        self, package: str, items: list[Tag]
    ) -> Iterator[tuple[tuple[str, str], int, str]]:
        """Each entry's target, depth and label: from EPUB 3's list, and then from EPUB 2's."""
        for item in sorted(items, key=lambda item: "properties" not in item.attrs):
            name = _linked(package, item.get("href"))[0]
            if name not in self._members:
                continue
            if "nav" in str(item.get("properties")).split():
                lists = self._html(name).find_all("nav")
                lists.sort(key=lambda nav: "toc" not in str(nav.get("epub:type")).split())
                for link in lists[0].find_all("a") if lists else ():
                    depth = len(link.find_parents("li"))
                    yield _linked(name, link.get("href")), depth, _words(link)
            elif item.get("media-type") == "application/x-dtbncx+xml":
                for point in self._xml(name).find_all("navPoint"):
                    content, depth = point.find("content"), len(point.find_parents("navPoint")) + 1
                    target = _linked(name, content and content.get("src"))
                    yield target, depth, _words(point.find("text"))

    def _xml(self, name: str) -> BeautifulSoup:
        return BeautifulSoup(self._read(name), "xml")

    def _html(self, name: str) -> BeautifulSoup:
        """Python's parser knows HTML's entities, and also honours XHTML's <title/> and <a/>."""
        with warnings.catch_warnings(action="ignore", category=UnusualUsageWarning):
            data = _DOCTYPE_WITH_ENTITIES.sub(b"", self._read(name), 1)  # it would show its end
            return BeautifulSoup(data, "html.parser")

    def _read(self, name: str) -> bytes:
        member = self._members.get(name.lower())
        if not member:
            raise _broken(self._path, f"{name or 'its list of parts'} is missing")
        if name in self._locked or member.flag_bits & 1:
            raise UserError(
                f"{self._path} is locked with DRM or a password, so it cannot be read. "
                "Get a copy without DRM from its seller."
            )
        with self._archive.open(member) as file:
            data = file.read(_MOST_UNPACKED - self._unpacked + 1)
        self._unpacked += len(data)
        if self._unpacked > _MOST_UNPACKED:
            raise UserError(f"{self._path} unpacks to over 32 MB, which no board's drive holds.")
        return data


def _readable(item: Tag | None, items: dict[object, Tag]) -> Tag | None:
    """The item if it is a document, or else the document that the book offers in its place."""
    for _ in range(_MOST_FALLBACKS):
        if not item or item.get("media-type") in _DOCUMENTS:
            return item
        item = items.get(item.get("fallback", ""))
    return None


def _linked(base: str, link: object) -> tuple[str, str]:
    """The part that a link in the part `base` names, in lower case, and the anchor in it."""
    file, _, anchor = str(link or "").partition("#")
    name = posixpath.join(posixpath.dirname(base), unquote(file)) if file else base
    return name and posixpath.normpath(name).lstrip("/").lower(), unquote(anchor)


def _words(tag: Tag | None) -> str:
    """Its text, or else the description of the picture in it."""
    if not tag:
        return ""
    picture = tag.find("img", alt=True)
    return " ".join(tag.get_text().split() or str(picture["alt"] if picture else "").split())
