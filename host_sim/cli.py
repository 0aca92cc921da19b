"""The `snail` command."""

import importlib
import io
import pkgutil
import sys
from typing import Annotated

import typer

import snail
from host_sim import commands
from host_sim.commands import sim
from host_sim.errors import UserError, printable

app = typer.Typer(
    add_completion=False,
    context_settings={"help_option_names": ["-h", "--help"]},
    pretty_exceptions_enable=False,
)

# A module of host_sim.commands that defines its own name, as a function or a group, is a command.
for _found in pkgutil.iter_modules(commands.__path__):
    _module = importlib.import_module(f"{commands.__name__}.{_found.name}")
    _command = getattr(_module, _found.name, None)
    if isinstance(_command, typer.Typer):
        app.add_typer(_command, name=_found.name)
    elif _command:
        app.command()(_command)


@app.callback(invoke_without_command=True)
def _snail(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Snailbox: pocket-console firmware for CircuitPython. With no command, the simulator opens."""
    if version:
        typer.echo(f"Snailbox {snail.__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        sim.sim()


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a legacy console cannot show the key symbols
    try:
        app(arguments, prog_name="snail")
    except (UserError, OSError) as error:
        typer.echo(printable(f"snail: {error}"), err=True)
        sys.exit(1)
