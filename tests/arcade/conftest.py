import pytest

from tests.support.pixels import inked

APP = """
from snail import arcade

game = arcade.Game(*{size})

def tick():
    game.tick()

def draw():
    snail.status("")
    game.draw()
"""


class Table:
    """A game in an open app, stepped by the test. On the OLED a unit is a pixel by default."""

    def __init__(self, sim):
        self.sim = sim
        self.game = sim.globals["game"]
        self.contacts = []

    def note(self, thing, other, edge):
        """For a rule's `call`."""
        self.contacts.append((thing.name, other.name, edge))

    def step(self, seconds, *held):
        self.sim.shell.buttons.touched = set(held)
        self.game.step(seconds)

    def ink(self):
        """The pixels of the world that the panel shows."""
        self.sim.press("down")
        layout = self.sim.shell.screen.layout
        top = layout.height - layout.top - layout.field()[1]
        return {(x - layout.margin, y - top) for x, y in inked(self.sim)}


@pytest.fixture
def table(run_app):
    def start(objects=None, panel="oled", size=(124, 55), **level):
        table = Table(run_app(APP.format(size=size), panel))
        for rule in level.get("rules", ()):
            rule.setdefault("call", table.note)
        table.game.load({"objects": objects or {}, **level})
        return table

    return start
