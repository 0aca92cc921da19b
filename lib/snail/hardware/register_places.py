"""Which button is where in a shift register. The tools on the PC check settings with this too."""

from __future__ import annotations

from snail.hardware import BUTTONS, HardwareError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snail.hardware.wiring import Wiring

PLACES = tuple("01234567")


def places_in_register(wiring: Wiring) -> dict[int, int]:
    """For each place that is used, an index into BUTTONS. A button's setting is its place."""
    has_stick = wiring.values["buttons"].lower() == "stick"
    if ("stick_x" if has_stick else "register_clock") not in wiring.values:
        missing = "stick" if has_stick else "shift register"
        raise HardwareError("This board has no %s. Remove SNAIL_BUTTONS" % missing)
    names = ("ok", "back") if has_stick else BUTTONS
    places = {int(wiring.choice(name, PLACES)): BUTTONS.index(name) for name in names}
    if len(places) < len(names):
        raise HardwareError("Two buttons have the same place in settings.toml. Move one")
    return places
