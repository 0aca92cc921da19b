"""`fetch` in the browser. The only server is the page's own, on loopback."""

import ast

from host_sim.drive.build import ROOT
from tests.web.visitor import link

APP = """
    shown = "idle"
    def done(result, error):
        global shown
        snail.cache("k", error or str(sorted(result.values())))
        shown = "%%s %%s" %% (snail.cache("k"), snail.clock() and snail.clock().tm_year > 2024)
    def key(k):
        snail.fetch("%s" + ("site.json?a" if k == "ok" else "none"), done, ["buttons.0"])
    def draw():
        snail.small(shown)
"""


def open_app(visit, url):
    visitor, asked = visit(link(APP % url)), []
    visitor.sees("idle")
    visitor.page.on("request", lambda it: asked.append(it.url) if "?a" in it.url else None)
    visitor.press("ok")
    visitor.is_told(f"wants to fetch from {url.rstrip('/')}")
    assert not asked
    return visitor, asked


def test_an_app_from_a_link_fetches_once_it_is_allowed(visit, url):
    visitor, asked = open_app(visit, url)
    visitor.click("Allow")
    visitor.sees("['up'] True")
    visitor.press("up")
    visitor.sees("HTTP error 404")
    assert len(asked) == 1


def test_a_refusal_sends_nothing(visit, url):
    visitor, asked = open_app(visit, url)
    visitor.click("Cancel")
    visitor.sees("Not allowed None")
    assert not asked


def test_a_request_by_https_reaches_its_callback(visit, url):
    visitor, _ = open_app(visit, url.replace("http:", "https:"))
    visitor.click("Cancel")
    visitor.sees("Not allowed None")


def test_the_pages_http_module_takes_the_same_calls_as_the_boards():
    def public_functions(path):
        tree = ast.parse((ROOT / path).read_bytes())
        return {
            node.name: [argument.arg for argument in node.args.args]
            for node in tree.body
            if isinstance(node, ast.FunctionDef) and not node.name.startswith("_")
        }

    boards = public_functions("lib/snail/net/http.py")
    assert "download" in boards and public_functions("host_sim/web/board/http.py") == boards
