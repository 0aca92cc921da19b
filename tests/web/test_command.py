"""`snail web` itself, and the files that it makes."""

import functools
import gzip
import json
import re
import subprocess
import sys
import threading
import urllib.error
import urllib.request
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import platformdirs
import pytest

from host_sim.errors import UserError
from host_sim.web import chromium, site, toolchain
from host_sim.web.server import Server


def test_the_files_work_from_any_folder_of_a_plain_server(visit, snail_command, tmp_path):
    assert snail_command("web", "--out", tmp_path / "games/snail box")[0] == 0
    handler = functools.partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        visitor = visit(at=f"http://127.0.0.1:{server.server_port}/games/snail%20box/")
        visitor.sees("Snailbox")
        asked = visitor.page.evaluate("performance.getEntriesByType('resource').map(it => it.name)")
        visitor.go("#write")
        visitor.sees("Rolls 0")
        server.shutdown()

    names = ["index.html", *(address.rpartition("/")[2] for address in asked)]
    loaded = {name: (tmp_path / "games/snail box" / name).read_bytes() for name in names}
    assert "micropython.wasm" in loaded
    assert not [name for name, data in loaded.items() if ".js" in name and b"cm-line" in data]
    assert sum(len(gzip.compress(data)) for data in loaded.values()) < 1_500_000


def test_the_command_serves_the_page_and_nothing_else(site_files):
    command = [sys.executable, "-m", "host_sim", "web", "--port", "0", "--no-open"]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())[0]
            with direct.open(url + "?query") as page:
                assert page.read() == site_files["index.html"]
            with pytest.raises(urllib.error.HTTPError, match="404"):
                direct.open(url + "../pyproject.toml")
        finally:
            process.terminate()


def test_a_port_that_is_taken_is_explained():
    with chromium.serving({}) as first, pytest.raises(UserError, match="give --port"):
        Server({}, first.server_port)


def test_without_node_it_says_what_to_install(snail_command, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda *_, **__: tmp_path)
    code, _, error = snail_command("web", "--out", tmp_path / "out")
    assert code == 1 and "Install Node.js 18 or later" in error
    assert not (tmp_path / "out").exists()
    assert snail_command("sim", "billy", "--headless", "--dump")[0] == 0


def test_out_replaces_its_own_files_and_no_others(tmp_path):
    (tmp_path / "CNAME").write_text("mine")
    site.write({"index.html": b"one", "old.js": b""}, tmp_path)
    site.write({"index.html": b"two"}, tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {"CNAME", "index.html", "snail-web.json"}
    assert (tmp_path / "index.html").read_bytes() == b"two"

    (tmp_path / "snail-web.json").unlink()
    with pytest.raises(UserError, match="index.html was not written by"):
        site.write({"page.js": b"", "index.html": b"three"}, tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {"CNAME", "index.html"}


def test_every_package_is_pinned_by_its_hash_and_names_no_registry():
    packages = json.loads((toolchain.CLIENT / "package-lock.json").read_text())["packages"]
    del packages[""]
    assert packages and all("integrity" in it and "resolved" not in it for it in packages.values())
