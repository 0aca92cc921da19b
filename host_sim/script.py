"""Key scripts, such as `ok,down,wait:500,hold:up:300,reboot`."""

import re
from typing import NamedTuple

from host_sim.devices.catalog import BUTTONS
from host_sim.errors import UserError
from host_sim.player import Player

MOST_STEPS = 100_000
MOST_MS = 30 * 24 * 60 * 60 * 1000
"""The most that a script may wait and hold, in all: 30 days."""
CABLE_STEPS = ("pull", "plug")
"""The names of methods of `Cable`."""


class Step(NamedTuple):
    """Call it with a player, to play it."""

    action: str
    """The name of a method of `Player`, or one of `CABLE_STEPS`."""
    button: str | None = None
    ms: int | None = None
    console: int = 0
    """Which of a pair plays it."""

    def __call__(self, player: Player) -> None:
        getattr(player, self.action)(*(it for it in (self.button, self.ms) if it is not None))


def parse(script: str, paired: bool = False) -> list[Step]:
    steps: list[Step] = []
    total_ms = 0
    for word in re.finditer(r"[^,\s]+", script.lower()):
        if len(steps) == MOST_STEPS:
            raise UserError(
                f"A key script may have {MOST_STEPS:,} steps. Play it in parts, with --drive."
            )
        steps.append(_step_for_either(word[0]))
        if not paired and (steps[-1].console or steps[-1].action in CABLE_STEPS):
            raise UserError(f"{_quoted(word[0])} is a step for two consoles. Add --pair.")
        total_ms += steps[-1].ms or 0
        if total_ms > MOST_MS:
            raise UserError(
                f"{_quoted(word[0])} makes the key script too long. "
                f"It may wait and hold for 30 days in all, which is {MOST_MS} ms."
            )
    return steps


def _step_for_either(word: str) -> Step:
    if word in CABLE_STEPS:
        return Step(word)
    if word.startswith(("1:", "2:")):
        return _step(word[2:])._replace(console=int(word[0]) - 1)
    return _step(word)


def _step(word: str) -> Step:
    match word.split(":"):
        case [button] if button in BUTTONS:
            return Step("press", button)
        case ["wait", ms] if ms.isdecimal():
            return Step("wait", ms=_milliseconds(ms))
        case ["hold", button, ms] if button in BUTTONS and ms.isdecimal():
            return Step("hold", button, _milliseconds(ms))
        case ["reboot"]:
            return Step("reboot")
    raise UserError(
        f"{_quoted(word)} is not a step of a key script. "
        f"Use {', '.join(BUTTONS)}, wait:MS, hold:BUTTON:MS or reboot, with commas between."
    )


def _milliseconds(digits: str) -> int:
    # `int` refuses thousands of digits with a ValueError, where `float` gives infinity.
    return int(min(float(digits), MOST_MS + 1))


def _quoted(word: str) -> str:
    return repr(word if len(word) <= 40 else word[:37] + "...")
