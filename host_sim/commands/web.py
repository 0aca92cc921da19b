"""`snail web`."""

import contextlib
import threading
import webbrowser
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from host_sim.web.server import USUAL_PORT, Server


def web(
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Write the page as static files, to put on a host.")
    ] = None,
    port: Annotated[
        int, Option(metavar="N", min=0, max=65535, help="Where to serve.")
    ] = USUAL_PORT,
    browser: Annotated[bool, Option("--open/--no-open", help="Open it in a browser.")] = True,
) -> None:
    """Play, write, share and install apps in a browser. This needs Node.js."""
    from host_sim.web import site  # it loads the simulator, which other commands can do without

    typer.echo("Building the page. The first time, npm fetches its packages.", err=True)
    files = site.files()
    if out:
        site.write(files, out)
        typer.echo(f"Wrote {len(files)} files to {out}. Any static host can serve them.")
        return
    with Server(files, port) as server, contextlib.suppress(KeyboardInterrupt):
        typer.echo(f"Snailbox is at {server.url}  Ctrl-C stops it.")
        if browser:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()
