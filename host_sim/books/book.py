"""A book as it goes onto a drive."""

import io
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass

from host_sim.drive import names
from snail.ui import characters
from snail.ui.pager import Pager

MOST_BYTES = 16 << 20
"""No board's drive is larger."""

_LONGEST_NAME = 80
_SPELLED_OUT = str.maketrans({
    "⸺": "——", "⸻": "———", "→": "->", "⟶": "->", "←": "<-", "⇒": "=>",
    "≤": "<=", "≥": ">=", "≠": "/=", "∗": "*", "⋯": "…", "∑": "Σ", "⁂": "* * *",
})  # fmt: skip


@dataclass(frozen=True)
class Book:
    title: str
    text: str

    @property
    def data(self) -> bytes:
        return self.text.encode(errors="replace")

    @property
    def path(self) -> str:
        """On the drive. The Reader shows a file's name as the title."""
        name = unicodedata.normalize("NFC", self.title).replace(": ", " - ").replace('"', "'")
        name = "".join(letter if letter.isprintable() else " " for letter in name)
        name = " ".join(re.sub(r"[*:<>?\\|/]", " ", name).split())
        if len(name) > _LONGEST_NAME:  # the end may be all that tells one volume from another
            name = f"{name[: _LONGEST_NAME - 23].rstrip()}...{name[-20:].lstrip()}"
        name = name.strip(".~#$ ") or "Untitled"  # the Reader takes some of these for hidden files
        return f"books/Book {name}.txt" if names.fault_of(f"{name}.txt") else f"books/{name}.txt"

    def chapters(self) -> list[str]:
        """Their titles, as the firmware finds them."""
        data = self.data
        pager = Pager(lambda: io.BytesIO(data), 0)
        while (found := pager.chapters()) is None:
            pass
        return [chapter.title for chapter in found]

    def lacking(self) -> Counter[str]:
        """The characters that the fonts cannot show, and how often each occurs."""
        return Counter({one: n for one, n in Counter(self.text).items() if _is_lacking(one)})


def _is_lacking(character: str) -> bool:
    return not character.isascii() and characters.shown(character) == characters.BOX


def simplified(text: str) -> str:
    """Where the fonts lack a character but have its parts, as with ệ or ⅓, it becomes those."""
    text = unicodedata.normalize("NFC", text).translate(_SPELLED_OUT)
    parts = {one: unicodedata.normalize("NFKD", one) for one in filter(_is_lacking, set(text))}
    table = {ord(one): new for one, new in parts.items() if not any(map(_is_lacking, new))}
    return text.translate(table)
