"""An app that uses the link cable runs in the page, and is never connected."""

from tests.support.link import LOGGER
from tests.web.visitor import link


def test_an_app_with_a_link_plays_alone(visit):
    shown = "def draw(): snail.text('%s %s %r' % (cable.connected, sent, cable.problem))"
    source = f"{LOGGER}sent = 0\ndef key(k):\n    global sent\n    sent += cable.send(k)\n{shown}"
    visitor = visit(link(source))
    visitor.sees("False 0 ''")
    visitor.press("ok", "up")
    visitor.sees("False 2 ''")


def test_snake_waits_for_a_second_player(visit):
    visitor = visit("#play/snake")
    for keys, words in (
        ((), "Arrows steer"),
        (("down",), "Options"),
        (("down", "ok"), "Players 2"),
        (("back",), "Arrows steer"),
        (("ok",), "Link two consoles."),
    ):
        visitor.press(*keys)
        visitor.sees(words)
