"""`fetch` on real CircuitPython, on an emulated Pico W. Servers are on this machine's loopback."""

import json
import os
import time

import pytest
import trustme

from host_sim.drive.build import ROOT
from host_sim.emulator import Emulator
from host_sim.emulator.radio import PC_ADDRESS
from host_sim.network import replies
from tests.net.server import Server, cut_off

FORECAST = replies.for_app(None)["http*://api.open-meteo.com/v1/forecast?*"].body
PAGES = {"/": "/text", "/text": "Grüße".encode(), "/cut": cut_off, "/loop": "/loop"}
PAGES["/v1/forecast"] = [FORECAST[:300], FORECAST[300:]]
PAGES["/huge"] = [b'{"a":[', *[b'"%s",null,' % (b"x" * 1000)] * 12, b'7],"z":{"y":[1]}}']

# It reads each job from the serial console. "trust" puts the test's authority in place of the
# firmware's, which no local server can satisfy.
PROBE = """
import gc, json, snail, ssl, sys, time
class Trusting:
    def create_default_context():
        context = ssl.create_default_context()
        context.load_verify_locations(cadata=open("/authority.pem").read())
        return context
def done(result, error):
    snail.cache("last", str(result))
    clock = snail.clock()
    print("answer", json.dumps([result, error, clock and clock[0], snail.now() - began]))
def key(k):
    global began
    if k != "ok": return
    url, fields, trust = json.loads(input())
    sys.modules.pop("ssl", None)
    if trust: sys.modules["ssl"] = Trusting
    began = snail.now()
    snail.fetch(url, done, fields)
def draw(): snail.text(snail.cache("last")[:40])
"""


@pytest.fixture(scope="module")
def servers():
    authority = trustme.CA()
    # CircuitPython compares an address as if it were a name, so 10.0.0.1 matches this.
    plain, secure = Server(PAGES), Server(PAGES, authority.issue_cert("*.0.0.1"))
    yield plain, secure, authority.cert_pem.bytes()
    for server in plain, secure:
        server.shutdown()
        server.server_close()


@pytest.fixture(scope="module")
def board(servers):
    firmware = os.environ.get("SNAIL_FIRMWARE_PICO_W")
    if not firmware:
        pytest.skip("SNAIL_FIRMWARE_PICO_W does not name CircuitPython's UF2 for the Pico W")
    plain, secure, authority = servers
    # Weather as it is, but for its addresses: HTTPS goes to one server, and HTTP to the other.
    weather = (ROOT / "apps/weather.py").read_text(encoding="utf-8")
    weather = weather.replace("geocoding-api.open-meteo.com", "").replace("api.open-meteo.com", "")
    weather = weather.replace('"https://"', f'"https://{PC_ADDRESS}:{secure.port}"')
    weather = weather.replace('"http://"', f'"http://{PC_ADDRESS}:{plain.port}"')
    weather += PROBE[: PROBE.index("def done")] + 'sys.modules["ssl"] = Trusting\n'
    bundled = {f"apps/{path.name}": None for path in (ROOT / "apps").glob("*.py")}
    files = bundled | {"apps/probe.py": PROBE, "apps/weather.py": weather}
    files["authority.pem"] = authority
    options = {"saves": {"weather": "C,52.200,0.117,Cambridge"}, "files": files}
    with Emulator(firmware, "probe", "eink29", bridge=[plain.port, secure.port], **options) as it:
        yield it


def get(board, url, fields=None, trust=False):
    seen = len(board.console)
    board.type(json.dumps([url, fields, trust]) + "\r")
    board.set_button("ok", True)
    board.run(50)
    board.set_button("ok", False)
    board.run(60_000, lambda: "answer [" in board.console[seen:])
    assert "answer [" in board.console[seen:], board.console[seen:]
    result, error, year, ms = json.loads(board.console[seen:].partition("answer ")[2])
    print(f"{url}: {error or 'fetched'} in {ms} ms")
    board.wait(1500)
    assert not board.radio.connected and board.app == "probe"
    return result, error, year


def test_https_goes_on_working_once_it_has_begun(board, servers):
    """It comes first, since the heap must still have a gap of 17 KB for the first request."""
    assert not board.radio.connected, "CircuitPython joined at the start, and Snailbox left"
    site = f"https://{PC_ADDRESS}:{servers[1].port}"
    assert get(board, site + "/text")[1] == "Bad certificate"
    assert get(board, site + "/text", trust=True)[:2] == ("Grüße", None)
    field = "current.weather_code"
    assert get(board, site + "/v1/forecast", [field], trust=True)[0] == {field: 2}
    assert get(board, site + "/huge", ["a.24"], trust=True)[:2] == ({"a.24": 7}, None)
    assert get(board, site + "/cut", trust=True)[1] == "Reply cut off"
    assert get(board, site + "/text", trust=True)[:2] == ("Grüße", None)


def test_http(board, servers):
    site = f"http://{PC_ADDRESS}:{servers[0].port}"
    assert get(board, site) == ("Grüße", None, time.gmtime().tm_year)
    assert board.text == "Grüße"
    values = {"a.24": 7, "z": {"y": [1]}, "z.y.0": 1}
    assert get(board, site + "/huge", list(values))[0] == values
    assert get(board, site + "/cut")[1] == "Reply cut off"
    assert get(board, site + "/loop")[1] == "Too many redirects"


def test_a_port_that_is_not_bridged_is_out_of_reach(board, serve):
    other = serve(PAGES)
    assert get(board, f"http://{PC_ADDRESS}:{other.port}/text")[1] == "No answer"
    assert not other.seen and f"tcp {PC_ADDRESS}:{other.port}" in board.radio.refused


@pytest.mark.parametrize(
    ("fault", "reason"), [("password", "Wrong Wi-Fi password"), ("silence", "Cannot join Wi-Fi")]
)
def test_a_join_that_fails_or_outlasts_the_watchdog(board, servers, fault, reason):
    board.radio.fault = fault
    assert get(board, f"http://{PC_ADDRESS}:{servers[0].port}")[1] == reason
    board.radio.fault = ""


def test_weather_on_eink29(board, servers):
    secure_before = len(servers[1].seen)
    board.press("back", "down", "ok")
    board.run(20_000, lambda: "Showers" in board.text)
    print("Weather used", "HTTPS" if len(servers[1].seen) > secure_before else "HTTP")
    assert board.lines[:3] == ["Cambridge  10:00", "18°", "Some cloud  11° 21°"]
    board.wait(2000)
    board.press("down", "down", "ok", "down", "down", "ok")
    assert board.lines[1] == "64°"
    for _ in range(3):
        asked = len(servers[0].seen + servers[1].seen)
        board.press("ok", "ok")  # Refresh
        board.run(30_000, lambda: "Open-Meteo" in board.lines[-1])
        board.wait(1500)
        assert len(servers[0].seen + servers[1].seen) > asked, board.lines[-1]
        assert board.lines[-1] == "Open-Meteo.com OK menu"
