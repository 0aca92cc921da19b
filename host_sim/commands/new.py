"""`snail new`."""

from typing import Annotated

import typer

from host_sim import scaffold
from host_sim.drive.build import bundled_apps


def new(
    name: Annotated[str, typer.Argument(metavar="NAME", help='Like dice, or "Lucky Dice".')],
    kind: Annotated[
        scaffold.Kind,
        typer.Option(help="The least of an app, a game with a score, or a list to type into."),
    ] = scaffold.Kind.dice,
) -> None:
    """Start an app: write NAME.py, a small one that works, to change into your own."""
    path = scaffold.create(name, kind)
    typed = f'"{path}"' if " " in str(path) else path
    typer.echo(f"Wrote {path}. Next:\n")
    typer.echo(f"  snail sim {typed}     play it; it reloads when you save the file")
    typer.echo(f"  snail lint {typed}    check that it is fit for a board")
    typer.echo(f"  snail push {typed}    copy it to a plugged-in board")
    if f"apps/{path.name}" in bundled_apps():
        typer.echo(f"\nA bundled app is also {path.name}. Yours takes its place, and its save.")
