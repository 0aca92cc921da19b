import pytest

# Starts the panel and nothing else, then runs the test's calls on the board's own thread.
CODE = """
import sys, time
from snail.hardware import device
{before}
sys.modules["panel"], sys.modules["calls"] = device.start().panel, []
while True:
    while sys.modules["calls"]:
        sys.modules["calls"].pop(0)()
    time.sleep(0.05)
"""


class Driver:
    """The firmware's panel, with a test in the place of the shell."""

    def __init__(self, sim):
        self.sim = sim
        self.panel = sim.machine.runtime.modules["panel"]

    def call(self, method, *arguments):
        results = []
        calls = self.sim.machine.runtime.modules["calls"]
        calls.append(lambda: results.append(getattr(self.panel, method)(*arguments)))
        self.sim.run(10_000, lambda: bool(results))
        return results[0]

    def settle(self):
        while not self.call("ready", int(self.sim.now)):
            pass

    def show(self, bands, spans=None):
        whole = dict.fromkeys(range(len(bands)), (0, self.panel.width))
        self.call("show", bands, spans or whole, False, False)


@pytest.fixture
def driver(boot):
    """`before` is code to run on the board first."""

    def start(panel, before="", **settings):
        code = CODE.format(before=before)
        return Driver(boot(None, panel, files={"code.py": code}, settings=settings))

    return start
