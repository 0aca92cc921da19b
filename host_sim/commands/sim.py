"""`snail sim`."""

import contextlib
import sys
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from host_sim import script
from host_sim.commands.options import Firmware, Panel, Replies
from host_sim.drive.folder import default_path
from host_sim.emulator import Emulator
from host_sim.emulator.progress import Progress
from host_sim.errors import UserError, printable
from host_sim.network.internet import Internet
from host_sim.testing import Simulator
from host_sim.views import headless as headless_view
from host_sim.views.headless import path_for
from host_sim.views.live import Live
from host_sim.views.pair import LivePair

_SCRIPTED = "Without a window"
_BETWEEN_DUMPS = "\n--- console 2 ---\n"


def sim(
    app: Annotated[
        str | None, typer.Argument(metavar="APP", help="A bundled app or a .py file, to open.")
    ] = None,
    panel: Panel = None,
    drive: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="A folder for the board's drive and flash, which keeps saves. By default it is "
            "in your data folder; with --headless, each run starts from a new drive.",
        ),
    ] = None,
    terminal: Annotated[bool, typer.Option("--terminal", help="Play in the terminal.")] = False,
    pair: Annotated[
        bool, typer.Option("--pair", help="Two consoles, joined by a link cable.")
    ] = False,
    pair_panel: Annotated[
        str | None,
        typer.Option(metavar="P", help="The second console's panel, if not the same as the first."),
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Seeds `random`.")] = None,
    headless: Annotated[
        bool, typer.Option("--headless", help="Run in virtual time.", rich_help_panel=_SCRIPTED)
    ] = False,
    keys: Annotated[
        str,
        typer.Option(
            metavar="SCRIPT",
            help="Like ok,down,wait:500,hold:up:300,reboot",
            rich_help_panel=_SCRIPTED,
        ),
    ] = "",
    dump: Annotated[
        bool, typer.Option("--dump", help="Print the last frame's text.", rich_help_panel=_SCRIPTED)
    ] = False,
    screenshot: Annotated[
        Path | None,
        typer.Option(metavar="F.png", help="Save the last frame.", rich_help_panel=_SCRIPTED),
    ] = None,
    record: Annotated[
        Path | None,
        typer.Option(metavar="F.gif", help="Save every frame.", rich_help_panel=_SCRIPTED),
    ] = None,
    firmware: Firmware = None,
    replies: Replies = None,
    offline: Annotated[bool, typer.Option("--offline", help="Make every `fetch` fail.")] = False,
    bridge: Annotated[
        list[int] | None,
        typer.Option(
            metavar="PORT",
            min=1,
            max=65535,
            help="Let an emulated Pico W reach this port of this PC, at 10.0.0.1.",
        ),
    ] = None,
) -> None:
    """Run the firmware in the simulator. It reloads when you save the app's file."""
    panels = [panel, pair_panel or panel] if pair or pair_panel else [panel]
    if firmware and (replies or offline):
        raise UserError("The emulator takes no recorded replies. Run a server, and give --bridge.")
    if bridge and not firmware:
        raise UserError("--bridge is for the emulator. Give a Pico W's UF2 as --firmware.")
    network: dict[str, Any] = {"replies": replies, "offline": offline}
    if not (headless or keys or dump or screenshot or record or firmware):
        if not (replies or offline):  # only a person who is playing reaches the real network
            network = {"network": Internet()}
        _play(app, panels, drive or default_path(), seed, terminal, network)
        return
    steps = script.parse(keys, paired=len(panels) > 1)
    outputs = [path_for(n, it) for it in (screenshot, record) if it for n in range(len(panels))]
    for output in outputs:
        if not output.parent.is_dir():
            raise UserError(f"There is no folder {output.parent} to put {output.name} in.")
        if output.is_dir():
            raise UserError(f"{output} is a folder. Give the name of a file.")
    with contextlib.ExitStack() as stack:
        players: list[Simulator | Emulator] = []
        options: dict[str, Any] = {"seed": seed or 0, "strict": False}
        if firmware:
            progress = stack.enter_context(Progress().shown())
            options |= {"on_progress": progress}
            options["on_print"] = lambda text: progress.write(printable(text))
        for console, name in enumerate(panels):
            options["drive"] = drive and path_for(console, drive)
            if firmware:
                players.append(Emulator(firmware, app, name, bridge=bridge or (), **options))
            else:
                players.append(Simulator(app, name, on_print=_to_stderr, **options, **network))
            stack.callback(players[-1].shut_down)
        headless_view.play(players, steps, screenshot, record)
        text = _BETWEEN_DUMPS.join(player.text for player in players)
    if dump:
        typer.echo(printable(text))
    for player in players:
        _to_stderr("".join(fault for fault in player.faults if fault not in player.console))
    if any(player.faults for player in players):
        raise typer.Exit(1)


def _to_stderr(text: str) -> None:
    sys.stderr.write(printable(text))


def _play(
    app: str | None,
    panels: list[str | None],
    drive: Path,
    seed: int | None,
    in_terminal: bool,
    network: dict[str, Any],
) -> None:
    from host_sim.views import window

    in_terminal = in_terminal or not window.available()
    if in_terminal and (sys.platform == "win32" or not sys.stdin.isatty()):
        raise UserError("There is no screen or terminal to play in. Use --headless and --keys.")
    held_back: list[str] = []
    echo = held_back.append if in_terminal else _to_stderr

    def start(folder: Path, panel: str | None) -> Simulator:
        return Simulator(
            app, panel, drive=folder, seed=seed, strict=False, on_print=echo, **network
        )

    with contextlib.ExitStack() as stack, contextlib.suppress(KeyboardInterrupt):
        stack.callback(lambda: _to_stderr("".join(held_back)))
        consoles = []
        for console, panel in enumerate(panels):
            consoles.append(Live(partial(start, path_for(console, drive)), panel))
            stack.callback(consoles[-1].close)
        live = LivePair(*consoles) if len(consoles) > 1 else consoles[0]
        if in_terminal:
            from host_sim.views import terminal

            terminal.run(live)
        else:
            window.Window(live).run()
