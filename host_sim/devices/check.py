"""Finds what is wrong with a settings.toml, by putting it through the firmware's own checks."""

import difflib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from types import SimpleNamespace

from host_sim.devices.catalog import BUTTONS, HANDHELDS, OPTIONAL, PROFILED
from snail.hardware import HardwareError
from snail.hardware.register_places import places_in_register
from snail.hardware.settings import parse
from snail.hardware.wall_clock import seconds_in
from snail.hardware.wiring import Wiring, name_of


@dataclass(frozen=True)
class Pin:
    """The firmware knows a pin by the name of its class."""

    gpio: int


def check_settings(data: bytes, board_id: str = "") -> list[str]:
    """Each problem as a sentence with its fix. Pins are checked only on a board that is known.

    With no `board_id`, the board is taken to be the one that SNAIL_PANEL names, or else a Pico.
    """
    problems: list[str] = []
    try:
        keys = parse(data, problems)
        named = PROFILED.get(keys.get("SNAIL_PANEL", "").lower(), HANDHELDS["oled"])
        board_id = board_id or named.board_id
        board = _board(board_id)
        wiring = Wiring(keys, board or SimpleNamespace(board_id=board_id), problems)
    except HardwareError as error:
        return [*problems, f"{error}."]
    for check in _checks(wiring, board, set(map(name_of, keys))):
        try:
            check()
        except HardwareError as error:
            problems.append(f"{error}.")
    return [_with_suggestion(problem, keys, wiring) for problem in problems]


def _board(board_id: str) -> SimpleNamespace | None:
    """What the `board` module holds, if the board is known."""
    wanted = HANDHELDS["oled"].board_id if board_id.startswith("raspberry_pi_pico") else board_id
    for known in HANDHELDS.values():
        if known.board_id == wanted:
            names: dict[str, object] = {name: Pin(gpio) for name, gpio in known.pins.items()}
            if known.screen:
                names["DISPLAY"] = known.screen
            return SimpleNamespace(board_id=board_id, **names)
    return None


def _checks(
    wiring: Wiring, board: SimpleNamespace | None, chosen: set[str]
) -> list[Callable[[], object]]:
    checks: list[Callable[[], object]] = [wiring.spi_hertz, wiring.eink_offset]
    checks += [wiring.pressed_level, wiring.scanner_module, partial(_check_zone, wiring)]
    if "battery_kind" in wiring.values:
        checks.append(partial(wiring.choice, "battery_kind", ("lipo", "other")))
    if board is None:
        return checks
    panel = wiring.values["panel"]
    if panel.startswith("builtin"):
        roles: tuple[str, ...] = ()
        checks.append(partial(_check_display, board))
    else:
        roles = next(fitted.lines for fitted in HANDHELDS.values() if fitted.panel == panel)
    kind = wiring.values["buttons"].lower()
    if kind == "pins":
        roles += BUTTONS
    elif kind in ("register", "stick"):
        checks.append(partial(places_in_register, wiring))
    has_back = wiring.values["back"].lower() != "none"
    optional = [role for role in OPTIONAL if not (role == "ok" and has_back)]
    checks += [partial(wiring.optional_pin if r in optional else wiring.pin, r) for r in roles]
    # The link's pins are taken only when an app asks, so their defaults may serve something else.
    extras = ["speaker", *(role for role in ("tx", "rx", "battery") if role in chosen)]
    return checks + [partial(wiring.optional_pin, it) for it in extras if it in wiring.values]


def _check_zone(wiring: Wiring) -> None:
    try:
        seconds_in(wiring.values["utc_offset"] or "0")
    except ValueError as error:
        raise HardwareError(str(error)) from None


def _check_display(board: SimpleNamespace) -> None:
    if not hasattr(board, "DISPLAY"):
        raise HardwareError("This board has no display of its own. Set SNAIL_PANEL to your panel")


def _with_suggestion(problem: str, keys: dict[str, str], wiring: Wiring) -> str:
    for key in keys:
        if f" {key} is not a setting" in problem:
            for name in difflib.get_close_matches(name_of(key), wiring.values, 1):
                prefix = "SNAIL_PIN_" if key.startswith("SNAIL_PIN_") else "SNAIL_"
                return f"{problem} Did you mean {prefix}{name.upper()}?"
    return problem
