"""`snail lint`."""

import gc
import json
from typing import Annotated

import typer

from host_sim.commands.options import Firmware, Panel, Replies
from host_sim.drive.apps import locate
from host_sim.errors import printable


def lint(
    apps: Annotated[list[str], typer.Argument(metavar="APP...", help="Bundled apps or .py files.")],
    panel: Panel = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the reports as JSON.")] = False,
    firmware: Firmware = None,
    replies: Replies = None,
) -> None:
    """Play apps without a screen, and fail them for what would fail on a board.

    They are laid out for every panel, unless one is named. With --firmware, memory is also
    measured, which is slow.
    """
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    from host_sim import lint as linter

    gc.set_threshold(50_000)  # play makes many small objects and few cycles
    console = Console(stderr=True)
    reports = []
    for path in [locate(app) for app in apps]:
        with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
            name = escape(printable(path.name, one_line=True))
            task = bar.add_task(name, total=1)

            def show(doing: str, share: float) -> None:
                bar.update(task, description=f"{name}: {doing}", completed=share)  # noqa: B023

            reports.append(
                linter.lint(path, [panel] if panel else None, show, firmware, replies=replies)
            )
        if not as_json:
            typer.echo("\n" * (len(reports) > 1) + reports[-1].text())
    if as_json:
        typer.echo(json.dumps([report.data() for report in reports], indent=2))
    if not all(report.ok for report in reports):
        raise typer.Exit(1)
