"""The board: its settings, wiring, buttons, panel, clock and watchdog."""

BUTTONS = ("up", "down", "left", "right", "ok", "back")


class HardwareError(Exception):
    """The board cannot work as it is set up or wired. The message names the cause and the fix."""
