"""Reads an EPUB's title, contents and documents, in the order of its spine."""

import lzma
import posixpath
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

_MOST_UNPACKED = 2 * MOST_BYTES
_DOCUMENTS = "application/xhtml+xml", "text/html"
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
        items = {item.get("id"): item for item in package.find_all("item")}
        spine = [items.get(one.get("idref")) for one in package.find_all("itemref")]
        if None in spine:
            raise _broken(self._path, "its spine names a part that it does not list")
        documents = [
            _linked(name, item.get("href"))[0]
            for item in spine
            if item and item.get("media-type") in _DOCUMENTS
        ]
        contents: dict[str, markup.Contents] = defaultdict(dict)
        for (document, anchor), depth, label in self._contents(name, list(items.values())):
            if label:
                contents[document].setdefault(anchor, markup.Entry(label, depth))
        has_contents = any(document in contents for document in documents)
        blocks = []
        for document in documents:
            page = self._html(document)
            blocks += markup.blocks(page, contents[document] if has_contents else None)
        if not any(not block.startswith("#") for block in blocks):
            raise UserError(f"{self._path} has only pictures, and the Reader shows only text.")
        title = _words(package.find("title")) or self._path.stem
        authors = ", ".join(filter(None, map(_words, package.find_all("creator"))))
        front = [f"# {title}", *[markup.literal(authors)] * bool(authors)]
        return Book(title, simplified("\n\n".join(front + blocks) + "\n"))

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
            return BeautifulSoup(self._read(name), "html.parser")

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


def _linked(base: str, link: object) -> tuple[str, str]:
    """The part that a link in the part `base` names, in lower case, and the anchor in it."""
    file, _, anchor = str(link or "").partition("#")
    name = posixpath.join(posixpath.dirname(base), unquote(file)) if file else base
    return name and posixpath.normpath(name).lstrip("/").lower(), unquote(anchor)


def _words(tag: Tag | None) -> str:
    return " ".join(tag.get_text().split()) if tag else ""
