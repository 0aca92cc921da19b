"""Works the keyboard of `ask`, the menu of `choose` and a game's cards, as a user would.

Random presses would hardly ever find the keyboard's Done, and would type nothing like real text.
"""

import random
import re
from collections.abc import Callable, Iterator
from typing import Any

from host_sim.lint.steps import Step

_SHOPPING = (
    "Quince marmalade, zucchini, gooseberry vinegar, Zoë's rhubarb chutney, juniper pickles, "
    "kumquat syrup, buckwheat waffles, fenugreek, horseradish, pumpernickel, liquorice, crème "
    "fraîche, artichokes"
)
_SHORT = ("", " ", "a", "Tea", "Tea", "Milk", "Eggs", "42", "Ёжик", '%s{"\\', "a,b;|")
_LONG = (_SHOPPING[:30], _SHOPPING[:60], _SHOPPING, "Wm" * 20)
_NUMBERS = ("", "0", "1", "7", "12", "42", "007", "1234567890123456789012")

_TELLING_LENGTH = 8
_FRAGMENTS = {
    text[at : at + _TELLING_LENGTH].lower()
    for text in _LONG
    for at in range(len(text) - _TELLING_LENGTH + 1)
}

MOST_ANSWERS = 60
"""In one run. Any list overflows in the end, but a user is owed this many."""

_CANCEL = ("up", "left", "left", "ok")  # from the keyboard's first key
_QUIET_MS = 750  # a dialog that interrupts play ignores presses until the player has paused
_MOST_MOVES = 12


def holds_long_answer(text: str) -> bool:
    """Whether a text has some of a long answer in it, or a number worked out from one."""
    text = text.lower()
    fragments = (text[at : at + _TELLING_LENGTH] for at in range(len(text)))
    return not _FRAGMENTS.isdisjoint(fragments) or bool(re.search(r"\d{10}", text))


def kind_of(session: Any) -> str:
    """ "keyboard", "menu", "options" or "game"; "" if the session is no dialog."""
    package, _, module = type(session).__module__.rpartition(".")
    return module if package == "snail.dialogs" else ""


class Answerer:
    def __init__(self, seed: int, leaves: bool, front: Callable[[], Any]) -> None:
        """With `leaves` it sometimes leaves a game. `front` gives the session in front."""
        self._chance = random.Random(f"dialogs {seed}")
        self._leaves = leaves
        self._front = front
        self._answers = 0

    def steps(self) -> Iterator[Step]:
        """What to do until no dialog is in front."""
        while kind := kind_of(dialog := self._front()):
            if dialog.period:
                yield Step("wait", _QUIET_MS)
            elif kind == "keyboard":
                yield from self._type(dialog)
            elif kind == "game":
                yield self._on_card()
            else:
                yield from self._pick(dialog, kind)

    def _type(self, keyboard: Any) -> Iterator[Step]:
        chance = self._chance
        if self._answers >= MOST_ANSWERS or chance.random() < 0.15:
            yield from map(Step, _CANCEL)
        else:
            self._answers += 1
            texts = _NUMBERS if keyboard._digits else _SHORT + _LONG
            yield Step.answer(chance.choice(texts))

    def _pick(self, menu: Any, kind: str) -> Iterator[Step]:
        chance = self._chance
        moves = [Step(chance.choice(("up", "down")))]
        yield from moves * chance.randrange(min(len(menu.options), _MOST_MOVES))
        yield Step("back" if chance.random() < (0.4 if kind == "options" else 0.15) else "ok")

    def _on_card(self) -> Step:
        odds = (20, 3, 1, self._leaves)
        return Step(self._chance.choices(("ok", "down", "up", "back"), odds)[0])
