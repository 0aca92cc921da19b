"""`snail panels`."""

from typing import Annotated

import typer

from host_sim.devices.catalog import BUTTONS, HANDHELDS, PROFILED, Handheld, handheld
from snail.hardware.catalog import PANELS

# What the modules print beside their pins.
_LABELS = {
    "sck": "CLK, SCK, SCL or D0",
    "mosi": "DIN, MOSI, SDA or D1",
    "cs": "CS",
    "dc": "DC or D/C",
    "reset": "RES or RST",
    "busy": "BUSY",
    "backlight": "BL",
    "scl": "SCL or SCK",
    "sda": "SDA",
}
_GROUND_LEGS = (3, 8, 13, 18, 23, 28)
_LEGS = [leg for leg in range(1, 30) if leg not in _GROUND_LEGS]
"""The leg of a Pico for each of GP0 to GP22."""


def panels(
    name: Annotated[str | None, typer.Argument(help="Show this one alone, wire by wire.")] = None,
) -> None:
    """List every name that --panel takes, with what to buy and how to wire it."""
    if name:
        fitted = handheld(name)
        typer.echo(f"{_heading(name.lower(), fitted)}\n\n{_in_full(name.lower(), fitted)}")
        return
    for listed, fitted in HANDHELDS.items():
        typer.echo(f"{listed:<17}{_heading(listed, fitted)}")
        for line in _in_brief(listed, fitted):
            typer.echo(f"{'':<17}{line}")
    typer.echo("\nButtons go from their pins to GND. Power a panel from 3V3.")
    typer.echo("`snail panels NAME` shows each wire. `snail install --panel NAME` sets it up.")


def _heading(name: str, fitted: Handheld) -> str:
    if name == "builtin":
        return "Any other board with a display of its own"
    width, height = fitted.controller(float).size
    return f"{fitted.title}; {width} x {height}"


def _in_brief(name: str, fitted: Handheld) -> list[str]:
    if name == "builtin":
        return ["Set SNAIL_PIN_UP and the other five buttons in settings.toml."]
    if name in PROFILED:
        panel = "The panel needs no wires."
    elif "sck=" in PANELS[fitted.panel].settings:
        panel = "It plugs onto a Pico."
    else:
        panel = _pins(fitted, fitted.lines)
    if fitted.settings["buttons"] != "pins":
        return [panel, "Its own directions; A is OK and B is BACK."]
    buttons = _pins(fitted, BUTTONS).replace("OK none, BACK none", "OK hold RIGHT, BACK hold LEFT")
    return [panel, buttons.replace("BACK none", "BACK hold OK")]


def _pins(fitted: Handheld, roles: tuple[str, ...]) -> str:
    return ", ".join(f"{role.upper()} {fitted.settings[role]}" for role in roles)


def _in_full(name: str, fitted: Handheld) -> str:
    if name in PROFILED or name == "builtin":
        return "\n".join(_in_brief(name, fitted))
    rows = [("Wire", "Pico", "Leg", "Setting that moves it")]
    rows += [("VCC", "3V3", "36", ""), ("GND", "GND", "38", "")]
    for role, gpio in fitted.wires.items():
        label = _LABELS.get(role, f"{role.upper()} button")
        rows.append((label, f"GP{gpio}", str(_LEGS[gpio]), f"SNAIL_PIN_{role.upper()}"))
    table = [f"{wire:<22}{pin:<6}{leg:<5}{key}".rstrip() for wire, pin, leg, key in rows]
    own = PANELS[fitted.panel].settings
    plugs = "It plugs onto a Pico, which makes the panel's connections. " if "sck=" in own else ""
    buttons = "It has its own buttons." if "ok=" in own else "Each button's other leg goes to GND."
    return "\n".join([*table, "", plugs + buttons])
