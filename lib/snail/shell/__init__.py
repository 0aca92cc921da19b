"""The main loop, the app loader, the launcher, and the device's own screens."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

observer: Callable[[Any, str, str], None] | None = None
"""How tools watch the shell. It is called with the shell, an event and a detail:

"open"   the file name without extension of the app now in front, or "" for the launcher
"key"    a key, just before the app gets it
"tick"   just before the app's tick
"frame"  once a frame has been drawn, and sent if it differed
"fault"  the traceback of an app that has failed
"""


class AppError(Exception):
    """The file is not an app that can run. The message names the cause and the fix."""
