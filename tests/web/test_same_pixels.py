"""Every bundled app gives the simulator's pixels, frame for frame.

The simulator plays first. The page's Workers then get the same presses at the same times, and the
same random numbers.
"""

import base64
import itertools
import json
from pathlib import Path
from zlib import crc32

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
    """Its firmware's clock moves only between turns of the loop, as it does in the browser."""

    def __init__(self, app, panel):
        self.steps = {}
        """For each millisecond at which something happened, the buttons that had changed."""
        self.pictures = []
        self._down = set()
        self._turn_began = 0
        self._first_frame = None
        files = SAMPLE_BOOK | {"lib/random.py": RANDOM}
        super().__init__(app, panel, files=files, missing_modules={"random"})

    def play(self, button):
        """E-ink in the browser is ready sooner by the time on the bus, so no press falls there."""
        self.run(5000, lambda: not 0 <= self.rig.panel.busy_until + 20 - self.now < 250)
        self.hold(button, 90)
        self.wait(170)

    def _watch(self, module):
        super()._watch(module)
        if module.__name__ == "snail.hardware.timers":
            module.Clock.now = lambda clock: self._turn_began
        if module.__name__ == "snail.shell.loop":
            turn = module.Loop.turn

            def timed_turn(loop):
                if self.frames:
                    self._first_frame = self._first_frame or self.now
                    self._turn_began = int(self.now - self._first_frame)
                return turn(loop)

            module.Loop.turn = timed_turn
        if module.__name__ == "snail.shell.main":
            module.rest = lambda loop, ms: self.machine.sleep(min(ms, 5))

    def _observe(self, shell, event, detail):
        super()._observe(shell, event, detail)
        changes = self.steps.setdefault(self._turn_began, [])
        held = set(shell.buttons.down) if self.frames else set()
        released = self._down - held | self._down & {detail}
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
    return [crc32(pixels) for pixels, _ in itertools.groupby(it.tobytes() for it in pictures)]


@pytest.mark.parametrize(("app", "other"), list(zip(["", *APPS], itertools.cycle(LAYOUTS[1:]))))
def test_an_app_gives_the_simulators_pixels(visit, app, other):
    script = f"const RANDOM_MODULE = {json.dumps(RANDOM)}, PANELS = 'oled {other}';\n"
    visitor = visit(f"#play/{app}", script + Path(__file__).with_name("replay.js").read_text())
    recordings = {}
    for panel in "oled", other:
        with Recording(app or None, panel) as sim:
            for button in PRESSES if app else ["down", "right", "up"]:
                sim.play(button)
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
        assert changes(pictures) == changes(sim.pictures), size
    for panel, sim in recordings.values():
        visitor.shows(sim.pictures[-1], panel)
