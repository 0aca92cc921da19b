"""For tests of two linked consoles."""

from snail.tasks.protocol import Protocol

LOGGER = """
heard, changes = [], []
cable = snail.link(heard.append, changes.append)
def draw(): snail.text("%s %d" % (cable.connected, cable.player))
"""


def met():
    """Two ends of the protocol that have just found each other."""
    ends = Protocol("app"), Protocol("app")
    for _ in range(3):
        for source, target in ends, ends[::-1]:
            target.receive(source.frame())
    for end in ends:
        assert end.heard == [(False, "joined")]
        end.heard.clear()
    return ends


def choose_two_players(console):
    """From Snake's title, and back to it."""
    console.press("down", "down", "ok")
    assert "> Players  2" in console.lines
    console.press("back")
