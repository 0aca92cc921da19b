"""Starts this PC's own Chromium for the page's tests and benchmark. It needs the `test` extra."""

import contextlib
import os
import shutil
import threading
from collections.abc import Iterator, Mapping

from playwright.sync_api import Browser, sync_playwright

from host_sim.errors import UserError
from host_sim.web.server import Server

_NAMES = ("chromium", "chromium-browser", "google-chrome")


def find() -> str | None:
    names = [os.environ.get("SNAIL_CHROMIUM", ""), *_NAMES]
    return next(filter(None, map(shutil.which, names)), None)


@contextlib.contextmanager
def browser() -> Iterator[Browser]:
    path = find()
    if not path:
        raise UserError("Chromium was not found. Install it, or name it with SNAIL_CHROMIUM.")
    with sync_playwright() as playwright:
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        flags = ["--disable-gpu", "--disable-quic", only_loopback]
        with playwright.chromium.launch(executable_path=path, args=flags) as started:
            yield started


@contextlib.contextmanager
def serving(files: Mapping[str, bytes]) -> Iterator[Server]:
    """A server on a free port, in a thread of its own."""
    with Server(files, 0) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
