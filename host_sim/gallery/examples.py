"""Runs the examples of the docs. One is a block of Python with a picture straight after it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from host_sim import script
from host_sim.gallery.sheet import arranged, framed
from host_sim.testing import Simulator
from host_sim.views import headless

# The picture's title, if it has one, is a key script to play first.
_EXAMPLE = re.compile(
    r'```python\n((?:(?!```).)*)```\n\n!\[[^\]]*\]\((\S+?\.png)(?: "(.*?)")?\)', re.S
)
# A file of the example's own folder: its name in a line of its own, and then a block of text.
_OWN_FILE = re.compile(r"`\w+/([\w.]+)`:\n\n```text\n(.*?)```", re.S)


@dataclass(frozen=True)
class Example:
    source: str
    picture: Path
    keys: str
    own_files: dict[str, str]

    def render(self) -> Image.Image:
        """The screen on the OLED and on e-ink. If the example uses the link, they are a pair."""
        files = {"apps/example.py": "import snail\n" + self.source}
        files |= {f"apps/example/{name}": text for name, text in self.own_files.items()}
        steps = script.parse(self.keys, paired=True)
        with (
            Simulator("example", "oled", files=files) as oled,
            Simulator("example", "eink29", files=files) as eink,
        ):
            for players in [[oled, eink]] if "snail.link(" in self.source else [[oled], [eink]]:
                headless.play(players, steps, None, None)
            return arranged([[framed(oled, 2), framed(eink, 1)]])


def find(root: Path) -> Iterator[Example]:
    for page in [root / "README.md", *sorted((root / "docs").glob("*.md"))]:
        text = page.read_text(encoding="utf-8")
        for source, picture, keys in _EXAMPLE.findall(text):
            yield Example(source, page.parent / picture, keys, dict(_OWN_FILE.findall(text)))
