"""Turns one of an EPUB's documents into blocks of plain text, as docs/reader.md describes them."""

import itertools
import math
import re
from dataclasses import dataclass

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString, PageElement, PreformattedString

_HEADINGS = {f"h{level}" for level in range(1, 7)}
_BLOCKS = _HEADINGS | {
    "address", "article", "aside", "blockquote", "body", "caption", "dd", "div", "dl", "dt",
    "figcaption", "figure", "footer", "header", "hr", "li", "main", "nav", "ol", "p", "pre",
    "section", "table", "tr", "ul",
}  # fmt: skip
_UNSEEN = {"head", "title", "script", "style", "svg", "rt", "rp", "template"}
_UNSEEN |= {"epub:case", "annotation", "annotation-xml"}  # each repeats what stands beside it
_UNSEEN_KINDS = {"pagebreak", "pagenum", "page-list", "landmarks", "backlink", "lnum", "linenum"}
_VERSE_LINE = re.compile(r"(?i)\b(line|verse|i\d)\b")
_VERSE = re.compile(r"(?i)stanza|poem|poetry|verse|song|linegroup")
_FEW_CHAPTERS = 10


@dataclass(frozen=True)
class Entry:
    """A line of the table of contents. Its depth is from 1 on."""

    label: str
    depth: int


Contents = dict[str, Entry]
"""By their anchors in one document. The anchor "" is its start."""


def literal(line: str) -> str:
    """The line, kept from being taken for a heading."""
    return f"\u2060{line}" if line.lstrip().startswith("#") else line


def blocks(page: BeautifulSoup, contents: Contents | None) -> list[str | Entry]:
    """With no table of contents, each of the document's larger headings starts a chapter."""
    writer = _Writer(contents)
    writer.reach("")
    # A stack, as documents may nest deeper than Python's calls can.
    pending: list[tuple[PageElement, bool]] = [(page, False)]
    while pending:
        node, is_closing = pending.pop()
        if isinstance(node, NavigableString) and not isinstance(node, PreformattedString):
            writer.write(str(node))
        elif isinstance(node, Tag) and is_closing:
            writer.close(node)
        elif isinstance(node, Tag) and (raised := _raised(node)):
            writer.write(raised)
        elif isinstance(node, Tag) and _is_seen(node):
            writer.open(node)
            pending += [(node, True), *[(child, False) for child in reversed(node.contents)]]
        elif isinstance(node, Tag) and node.get("id"):
            writer.reach(str(node["id"]))
    return writer.finish()


def joined(parts: list[str | Entry], most_chapters: int) -> str:
    """The text. If there are too many chapters, the deepest ones become plain headings."""
    levels: dict[int, list[int]] = {}
    for at, part in enumerate(parts):
        if isinstance(part, Entry):
            levels.setdefault(part.depth, []).append(at)
    listed: set[int] = set()
    for _, level in sorted(levels.items()):
        room = most_chapters - len(listed)
        if len(level) > room:
            if len(listed) < _FEW_CHAPTERS:  # some from all over the book are better than none
                listed.update(level[:: math.ceil(len(level) / room)])
            break
        listed.update(level)
    texts = [
        f"{'#' * (min(part.depth, 2) if at in listed else 3)} {part.label}"
        if isinstance(part, Entry)
        else part
        for at, part in enumerate(parts)
    ]
    return "\n\n".join(texts) + "\n"


def _kinds(tag: Tag) -> set[str]:
    """What its author says that it is, in EPUB's words, in ARIA's or by its classes."""
    words = [tag.get("epub:type"), tag.get("role"), *tag.get_attribute_list("class")]
    return {word.removeprefix("doc-") for word in " ".join(map(str, filter(None, words))).split()}


def _is_seen(tag: Tag) -> bool:
    name = tag.name.removeprefix("m:")  # the usual prefix of MathML
    return name not in _UNSEEN and not tag.has_attr("hidden") and not _kinds(tag) & _UNSEEN_KINDS


def _raised(tag: Tag) -> str:
    """For a note's number or a power, a form that does not run into the word before it."""
    if tag.name != "sup" and (tag.name != "a" or "noteref" not in _kinds(tag)):
        return ""
    text = "".join(str(node) for node in itertools.islice(tag.stripped_strings, 3))
    if not re.fullmatch(r"[-−]?[0-9]{1,4}", text):
        return ""
    is_linked = "a" in (tag.name, tag.parent and tag.parent.name) or tag.find("a")
    return f"[{text}]" if is_linked else f"^{text}"


def _is_line(tag: Tag) -> bool:
    """Whether a block within a poem is one line of it, and not a stanza."""
    classes = str(tag.get("class"))
    if _VERSE_LINE.search(classes):
        return True
    inner = (child.name for child in tag.children if isinstance(child, Tag))
    is_plain = not any(name in _BLOCKS or name == "br" for name in inner)
    return tag.name in ("div", "p") and is_plain and not _VERSE.search(classes)


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text.casefold())


class _Writer:
    def __init__(self, contents: Contents | None) -> None:
        self._has_contents = contents is not None
        self._contents = dict(contents or {})
        self._blocks: list[str | Entry] = []
        self._lines: list[str] = []
        self._text = ""
        self._marker = ""
        self._lists: list[int | None] = []
        """For each open list, its next number, or None if it has bullets."""
        self._open_pres = self._open_poems = self._open_contents = 0
        self._chapter = ""
        """The letters of the label of a chapter that has no text yet."""

    def reach(self, anchor: str) -> None:
        if entry := self._contents.pop(anchor, None):
            self._end_block()
            self._blocks.append(entry)
            self._chapter = _letters(entry.label)

    def write(self, text: str) -> None:
        first, *others = text.split("\n") if self._open_pres else [re.sub(r"[ \t\r\n]+", " ", text)]
        self._text += first
        for line in others:
            self._end_line() if self._text.strip() else self._end_block()
            self._text = line

    def open(self, tag: Tag) -> None:
        if tag.name in _BLOCKS:
            self._end(tag)
        for anchor in filter(None, (tag.get("id"), tag.get("name"))):
            self.reach(str(anchor))
        self._count(tag, 1)
        if tag.name == "br":
            self._end_line()
        elif tag.name == "hr":
            self._blocks.append("* * *")
        elif tag.name in ("ul", "ol"):
            start = str(tag.get("start"))
            first = int(start) if re.fullmatch(r"[0-9]{1,6}", start) else 1
            self._lists.append(first if tag.name == "ol" else None)
        elif tag.name == "li" and self._lists:
            number = self._lists[-1]
            self._marker = "  " * min(len(self._lists) - 1, 4)
            if not self._open_contents:  # its lines have numbers of their own, or want none
                self._marker += "• " if number is None else f"{number}. "
            self._lists[-1] = None if number is None else number + 1
        elif tag.name in ("td", "th") and self._text.strip():
            self._text += " · "
        elif tag.name == "img" and re.fullmatch(r"\W?[^\W\d]", str(tag.get("alt"))):
            self._text += str(tag["alt"])  # an ornamented first letter
        elif not self._lists and not self._text.strip():
            for steps in re.findall(r"\bi([1-9])\b", " ".join(_kinds(tag))):
                self._marker = "  " * min(int(steps), 4)  # a line of verse is indented

    def close(self, tag: Tag) -> None:
        if tag.name in _HEADINGS:
            self._end_heading(int(tag.name[1]))
        elif tag.name in _BLOCKS:
            self._end_line()
            self._count(tag, -1)
            if tag.name in ("ul", "ol"):
                self._lists.pop()
            self._end(tag)

    def finish(self) -> list[str | Entry]:
        self._end_block()
        return self._blocks

    def _count(self, tag: Tag, step: int) -> None:
        self._open_pres += step * (tag.name == "pre")
        if tag.name in _BLOCKS and tag.name not in _HEADINGS:
            self._open_poems += step * bool(_VERSE.search(str(tag.get("class"))))
            self._open_contents += step * ("toc" in _kinds(tag))

    def _end(self, tag: Tag) -> None:
        """At the edge of an element. The items of a list, or a stanza's lines, stay together."""
        is_verse_line = self._open_poems and _is_line(tag)
        if (self._lists or is_verse_line or tag.name == "tr") and tag.name not in _HEADINGS:
            self._end_line()
        else:
            self._end_block()

    def _end_line(self) -> None:
        line = self._text.rstrip() if self._open_pres else re.sub(" +", " ", self._text.strip())
        self._text = ""
        if line:
            self._lines.append(self._marker + literal(line))
            self._marker = " " * len(self._marker) if self._lists else ""

    def _end_block(self) -> None:
        self._end_line()
        if self._lines:
            self._blocks.append("  \n".join(self._lines))
            self._lines, self._chapter = [], ""

    def _end_heading(self, level: int) -> None:
        self._end_line()
        heading = " ".join(" ".join(self._lines).split()).replace("\u2060", "")
        self._lines = []
        if heading and not (self._chapter and _letters(heading) in self._chapter):
            is_chapter = not self._has_contents and level <= 3
            self._blocks.append(Entry(heading, level) if is_chapter else f"### {heading}")
