"""Two simulators that people are playing, joined by a link cable."""

import time

from host_sim.cable import Cable
from host_sim.views.live import LONGEST_STEP_MS, TOOLS, Live


class LivePair:
    tools = TOOLS | {"u": "unplug"}

    def __init__(self, left: Live, right: Live) -> None:
        self.consoles = [left, right]
        self._joined = left.sim, right.sim
        self.cable = Cable(*self._joined)
        self._last = time.monotonic()

    @property
    def status(self) -> str:
        between = " | " if self.cable.plugged else " | unplugged | "
        return between.join(console.status for console in self.consoles)

    def advance(self) -> None:
        """Catch up with the PC's clock."""
        now = time.monotonic()
        self.run(min(1000 * (now - self._last), LONGEST_STEP_MS))
        self._last = now
        for console in self.consoles:
            console.follow_files()

    def run(self, ms: float) -> None:
        left, right = self.consoles
        if self._joined != (left.sim, right.sim):  # a change of panel makes a new simulator
            old, self._joined = self.cable, (left.sim, right.sim)
            old.remove()
            self.cable = Cable(*self._joined)
            self.cable.plugged = old.plugged
        left.run(ms, right)

    def use(self, key: str) -> None:
        """Use the tool of this key. Only the right console changes its panel."""
        if key == "u":
            self.cable.plugged = not self.cable.plugged
        else:
            for console in self.consoles[key == "p" :]:
                console.use(key)
