"""Key scripts, such as `ok,down,wait:500,hold:up:300,reboot`."""

import re
from collections.abc import Callable
from operator import methodcaller

from host_sim.devices.catalog import BUTTONS
from host_sim.errors import UserError
from host_sim.player import Player

Step = Callable[[Player], None]


def parse(script: str) -> list[Step]:
    return [_step(word) for word in re.split(r"[,\s]+", script.lower()) if word]


def _step(word: str) -> Step:
    match word.split(":"):
        case [button] if button in BUTTONS:
            return methodcaller("press", button)
        case ["wait", ms] if ms.isdecimal():
            return methodcaller("wait", int(ms))
        case ["hold", button, ms] if button in BUTTONS and ms.isdecimal():
            return methodcaller("hold", button, int(ms))
        case ["reboot"]:
            return methodcaller("reboot")
    raise UserError(
        f"{word!r} is not a step of a key script. "
        f"Use {', '.join(BUTTONS)}, wait:MS, hold:BUTTON:MS or reboot, with commas between."
    )
