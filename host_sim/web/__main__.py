"""`python -m host_sim.web check|bench`: the tools for those who work on the page."""

import sys
from typing import Annotated

import typer

from host_sim.errors import UserError
from host_sim.web import toolchain

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
def check(fix: Annotated[bool, typer.Option("--fix", help="Format it too.")] = False) -> None:
    """Lint the page's source, and check its format and its types."""
    toolchain.check(fix)


@app.command()
def bench() -> None:
    """Measure the page's size, its time to start and its frame rate, in Chromium."""
    from host_sim.web.benchmark import run  # it needs Playwright, which `check` does not

    for line in run():
        typer.echo(line)


try:
    app()
except UserError as error:
    sys.exit(str(error))
