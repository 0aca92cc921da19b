"""The page in a real Chromium, served on loopback. Without Node or Chromium these tests skip."""

import os
import shutil

import pytest

from host_sim.web import chromium, site
from tests.web.visitor import Visitor


def need(name, path):
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {name}")


@pytest.fixture(scope="session")
def site_files():
    need("Node.js", shutil.which("node") and shutil.which("npm"))
    return site.files()


@pytest.fixture(scope="module")
def browser(site_files):
    need("Chromium", chromium.find())
    with chromium.browser() as started:
        yield started


@pytest.fixture(scope="module")
def url(site_files):
    with chromium.serving(site_files) as server:
        yield server.url


@pytest.fixture
def visit(browser, url):
    """Opens the page as a new visitor. No visit may raise an error or ask another origin."""
    contexts, errors = [], []

    def start(fragment="", script="", at=url, **options):
        context = browser.new_context(**options)
        contexts.append(context)
        context.set_default_timeout(60_000)
        context.on("weberror", lambda it: errors.append(it.error.stack or it.error.message))

        def check(request):
            if not request.url.startswith((at, "blob:", "data:")):
                errors.append(f"asked for {request.url}")

        context.on("request", check)
        if script:
            context.add_init_script(script)
        return Visitor(context, at, fragment, errors)

    yield start
    for context in contexts:
        context.close()
    assert not errors
