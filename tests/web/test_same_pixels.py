"""Every bundled app gives the simulator's pixels, frame for frame.

The simulator plays first. The page's Workers then get the same presses at the same times, and the
same random numbers.
"""

import base64
import itertools
import json
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from host_sim.devices.catalog import BUTTONS, LAYOUTS
from host_sim.drive.build import ROOT
from host_sim.lint import portable_random
from host_sim.testing import Simulator
from host_sim.web.gallery import SAMPLE_BOOK

RANDOM = Path(portable_random.__file__).read_text() + (
    "\n_source = PortableRandom(1)\n"
    "for _name in 'choice getrandbits randint random randrange uniform'.split():\n"
    "    globals()[_name] = getattr(_source, _name)\n"
    "def seed(value): pass\n"
)
APPS = [path.stem for path in sorted((ROOT / "apps").glob("*.py"))]
PRESSES = ["ok", "up", "right", "ok", "left", "down", "down", "right", "ok"]


class Recording(Simulator):
    def __init__(self, app, panel):
        self.steps = {}
        """For each millisecond at which something happened, the buttons that had changed."""
        self.pictures = []
        self._down = set()
        files = SAMPLE_BOOK | {"lib/random.py": RANDOM}
        super().__init__(app, panel, files=files, missing_modules={"random"})

    def _observe(self, shell, event, detail):
        super()._observe(shell, event, detail)
        if not self.frames:
            self._opened = shell.clock.now()
            self.steps = {0: []}
            return
        changes = self.steps.setdefault(shell.clock.now() - self._opened, [])
        released = self._down - set(shell.buttons.down) | self._down & {detail}
        changes += [(BUTTONS.index(name), False) for name in sorted(released)]
        self._down -= released
        if event == "key":
            changes.append((BUTTONS.index(detail), True))
            self._down.add(detail)
        if event == "frame":
            self.pictures.append(self.picture)


def decoded(bands, size, lit):
    """Each band has a little-endian word for each column, with its lowest bit on top."""
    width = size[0]
    picture = Image.new("1", size)
    for top in range(0, size[1], 16):
        columns = Image.frombytes("1", (16, width), bands[top // 8 * width :], "raw", "1;R")
        picture.paste(columns.transpose(Image.Transpose.TRANSPOSE), (0, top))
    return picture if lit else ImageChops.invert(picture)


def changes(pictures):
    return [pixels for pixels, _ in itertools.groupby(it.tobytes() for it in pictures)]


@pytest.mark.parametrize(("app", "other"), list(zip(["", *APPS], itertools.cycle(LAYOUTS[1:]))))
def test_an_app_gives_the_simulators_pixels(visit, app, other):
    script = f"const RANDOM_MODULE = {json.dumps(RANDOM)}, PANELS = 'oled {other}';\n"
    visitor = visit(f"#play/{app}", script + Path(__file__).with_name("replay.js").read_text())
    recordings = {}
    for panel in "oled", other:
        with Recording(app or None, panel) as sim:
            for button in PRESSES if app else ["down", "right", "up"]:
                sim.hold(button, 90)
                sim.wait(170)
            recordings[sim.picture.size] = panel, sim

    while len(visitor.page.workers) < 2:
        visitor.page.wait_for_timeout(20)
    for worker in visitor.page.workers:
        size = tuple(worker.evaluate("screenSize()"))
        _, sim = recordings[size]
        frames = worker.evaluate(
            "steps => replay(steps)", json.loads(json.dumps([*sim.steps.items()]))
        )
        pictures = [decoded(base64.b64decode(it), size, sim.rig.panel.lit) for it in frames]
        assert len(changes(sim.pictures)) > 1
        assert changes(pictures) == changes(sim.pictures)
    for panel, sim in recordings.values():
        visitor.shows(sim.pictures[-1], panel)
