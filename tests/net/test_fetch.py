"""`snail.fetch` in the simulator, on recorded replies."""

import json
import random
import socket
from urllib.parse import urljoin

import pytest
from hypothesis import given
from hypothesis import strategies as st

from snail.net import http

OK = b"HTTP/1.1 200 OK\r\n"
CHUNKED = OK + b"Transfer-Encoding: chunked\r\n\r\n"
PASSWORD = "my snail pin 1234"
WIFI = {"CIRCUITPY_WIFI_SSID": "home", "CIRCUITPY_WIFI_PASSWORD": PASSWORD}


@pytest.fixture(autouse=True)
def no_sockets(monkeypatch):
    for name in "socket", "getaddrinfo":
        monkeypatch.setattr(socket, name, lambda *_: pytest.fail("the real network was touched"))


@pytest.mark.parametrize(
    ("reply", "text"),
    [
        ("Grüße", "Grüße"),
        ("", ""),
        ("x" * 16_384, "x" * 16_384),
        ({"status": 204}, ""),
        (CHUNKED + b"2\r\nab\r\n1;x=y\r\n\n\r\n0\r\nTrailer: 1\r\n\r\n", "ab\n"),
        (b"HTTP/1.0 200 OK\r\n\r\nup to\nthe end", "up to\nthe end"),
        (b"HTTP/1.1 103 Early Hints\r\nLink: x\r\n\r\n" + OK + b"\r\nreal", "real"),
        (OK + b"content-length: 2\r\n\r\nabcd", "ab"),
        (OK + b"\r\ncaf\xe9", "café"),
        (OK + b"\r\n\xef\xbb\xbfmarked", "marked"),
    ],
    ids=range(10),
)
def test_a_reply_comes_as_text(client, reply, text):
    assert client(reply).get() == (text, None)


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        ({"fail": "host"}, "No such host"),
        ({"fail": "refused"}, "No answer"),
        ({"fail": "silence"}, "No answer"),
        ({"fail": "certificate"}, "Bad certificate"),
        ({"fail": "memory"}, "Too little memory"),
        ({"status": 404, "text": "gone"}, "HTTP error 404"),
        ({"status": 304}, "HTTP error 304"),
        ({"status": 302, "headers": {"location": "/again"}}, "Too many redirects"),
        ({"status": 302, "headers": {"location": "http://a.test/"}}, "Unsafe redirect"),
        ({"status": 302, "headers": {"location": "file:///settings.toml"}}, "Unsafe redirect"),
        ({"status": 302, "headers": {"location": "https:"}}, "Bad address"),
        ({"headers": {"content-encoding": "gzip"}}, "Reply garbled"),
        ("x" * 16_385, "Reply too long"),
        (OK + b"Cookie: " + b"x" * 9000, "Reply too long"),
        (b"", "No answer"),
        (b"SSH-2.0 hello there\r\n", "Reply garbled"),
        (CHUNKED + b"zz\r\n", "Reply garbled"),
        (CHUNKED + b"-5\r\nhello\r\n0\r\n\r\n", "Reply garbled"),
        (OK + b"Content-Length: -5\r\n\r\nhello", "Reply garbled"),
    ],
    ids=lambda it: it[:20] if isinstance(it, str) else "",
)
def test_a_failure_gives_a_short_reason(client, reply, reason):
    assert client(reply).get("https://a.test/") == (None, reason)


@pytest.mark.parametrize(
    "whole", [OK + b"Content-Length: 5\r\n\r\nhello", CHUNKED + b"2\r\nhe\r\n3\r\nllo\r\n0\r\n\r\n"]
)
def test_a_reply_that_is_cut_anywhere_is_never_taken_for_whole(client, whole):
    app = client()
    for end in range(1, len(whole) + 1):
        app.sim.set_replies({"*": whole[:end]})
        assert app.get() == (("hello", None) if end == len(whole) else (None, "Reply cut off"))


def test_no_garbled_reply_ends_the_app(client):
    app, chance = client(), random.Random(0)
    head = b"HTTP/1.1 200 OK\r\nDate: Mon, 01 Jun 2026 09:00:00 GMT\r\nAge: 3\r\n"
    replies = [
        head + b'Transfer-Encoding: chunked\r\n\r\n9\r\n{"a":[1]}\r\n0\r\n\r\n',
        head.replace(b"200", b"301") + b"Location: ../x?y\r\nContent-Length: 0\r\n\r\n",
    ]
    outcomes = set()
    for _ in range(300):
        reply = bytearray(chance.choice(replies))
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(reply))
            junk = chance.choice([b"", b"\r\n", b":", b" ", b"\xff", b"-", b"9" * 30, b"\0"])
            reply[at : at + chance.randint(0, 4)] = junk
        app.sim.set_replies({"*": bytes(reply)})
        result, error = app.get(fields=chance.choice([None, ["a.0"]]))
        assert (result is None) != (error is None) and len(error or "") <= 20
        outcomes.add(error)
    assert len(outcomes) > 5


def test_fields_come_from_a_reply_far_larger_than_text_may_be(client):
    days = [{"max": n, "note": "x" * 100} for n in range(2000)]
    app = client({"json": {"days": days, "current": {"temp": 1.5}}})
    values, _ = app.get(fields=("current.temp", "days.1999.max", "nowhere"))
    assert values == {"current.temp": 1.5, "days.1999.max": 1999, "nowhere": None}
    for text, reason in ("<html>", "is not JSON"), ("", "is not JSON"), ('{"t":12', "cut off"):
        app.sim.set_replies({"*": text})
        assert app.get(fields=["t"]) == (None, "Reply " + reason)


def test_an_address_is_escaped_and_cannot_add_a_header(client):
    app = client()
    app.get("https://a.test:8443?q=Köln am\r\nX: 1#part")
    assert app.sim.requests == ["https://a.test:8443/?q=K%C3%B6ln%20am%0D%0AX:%201"]
    for url in "http://", "http://a b/", "http://me:pw@a.test/", "http://a.test:99999/":
        assert app.get(url) == (None, "Bad address")


SEGMENTS = st.lists(st.sampled_from(["a", "b.c", "d"]), min_size=1, max_size=3).map("/".join)
STARTS = st.sampled_from(["", "/", "./", "../", "../../../../", "//b.test/", "https://b.test/"])


@given(SEGMENTS, st.sampled_from(["", "/", "?x=/1"]), STARTS, SEGMENTS | st.just("?q=a:b"))
def test_a_redirect_leads_where_pythons_urljoin_says(path, ending, start, rest):
    expected = urljoin(f"http://a.test/{path}{ending}", start + rest)
    assert http._redirected("http:", "a.test", path + ending, start + rest) == expected


@pytest.mark.parametrize(
    ("options", "fault", "reason"),
    [
        ({"missing_modules": ["wifi", "socketpool"]}, "", "No Wi-Fi chip"),
        ({"settings": {"CIRCUITPY_WIFI_SSID": ""}}, "", "Wi-Fi is not set up"),
        ({"settings": {"CIRCUITPY_WIFI_PASSWORD": "short"}}, "", "Bad Wi-Fi settings"),
        ({"settings": WIFI}, "password", "Wrong Wi-Fi password"),
        ({"settings": WIFI}, "absent", "Wi-Fi not found"),
        ({"settings": WIFI}, "silence", "Cannot join Wi-Fi"),
    ],
)
def test_wifi_that_fails_gives_a_short_reason(client, options, fault, reason):
    app = client(**options)
    app.sim.radio.fault = fault
    assert app.get() == (None, reason)
    assert PASSWORD not in app.sim.console


@pytest.mark.parametrize("panel", ["oled", "eink29"])
def test_the_picture_and_the_save_come_first_and_presses_outlast_a_slow_join(run_app, panel):
    sim = run_app(
        """
        state, keys = "idle", ""
        def done(text, error):
            global state
            state = text or error
        def key(k):
            global state, keys
            keys += k[0]
            if k == "ok":
                state = "loading"
                snail.after(lambda: (snail.save("kept"), snail.fetch("http://a.test", done)))
        def draw():
            snail.text(state + " " + keys)
        """,
        panel,
        replies={"http://a.test": {"text": "done", "delay_ms": 12_000}},
    )
    sim.radio.join_ms = 12_000
    sim.press("ok")
    sim.run(5000, lambda: sim.radio.joins > 0)
    assert sim.text == "loading o" and sim.rig.panel.busy_until <= sim.now
    assert sim.shell.saver.pending == {}
    for button in "up", "left":
        for is_down in True, False:
            sim.set_button(button, is_down)
            sim.run(100)
    sim.wait(13_000)
    assert sim.text == "loading oul"
    sim.press("down")  # while the server is thinking, the app is awake
    assert sim.text == "loading ould"
    sim.wait(12_000)
    assert sim.text == "done ould" and not sim.faults


def test_requests_share_a_join_and_too_many_are_refused(client):
    app = client(replies={f"*/{n}": str(n) for n in range(10)})
    for n in range(10):
        app.ask(f"http://a.test/{n}")
    app.sim.press("ok")
    app.sim.wait(3000)
    assert [text for text, _ in app.answers if text] == list("01234567")
    assert [error for _, error in app.answers if error] == ["Too many requests"] * 2
    assert app.sim.radio.joins == 1 and not app.sim.radio.enabled


def test_closing_the_app_ends_its_request_and_unloads_the_code(client):
    app = client({"fail": "silence"})
    sim, modules = app.sim, app.sim.machine.runtime.modules
    assert not [name for name in modules if "net" in name or "requests" in name]
    app.ask("http://a.test/")
    sim.press("ok")
    sim.wait(1000)
    assert sim.radio.connected and sim.radio.open_sockets
    sim.press("back")
    assert not (sim.radio.enabled or sim.radio.open_sockets or app.answers)
    assert not [name for name in modules if "net" in name or "adafruit_conn" in name]


def test_an_answer_waits_behind_a_dialog_with_the_radio_off(run_app):
    sim = run_app(
        """
        answers = []
        snail.fetch("http://a.test/", lambda text, error: answers.append(text))
        def key(k): snail.choose("Pick", ["a"], print)
        def draw(): snail.text(str(answers))
        """,
        replies={"*": {"text": "hi", "delay_ms": 1000}},
    )
    sim.wait(200)
    sim.press("ok")
    sim.wait(3000)
    assert sim.globals["answers"] == [] and sim.requests and not sim.radio.enabled
    sim.press("ok")
    sim.wait(300)
    assert sim.text == "['hi']"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("snail.fetch('a.test', print)", "starts with https://"),
        ("snail.fetch('http://a.test', None)", "needs a function"),
        ("snail.fetch('http://a.test', print, 'a.b')", "fields as a list"),
        ("while True: snail.fetch('http://a.test', print)", "over 64"),
        ("snail.fetch('http://a.test', lambda text, error: 1 / 0)", "ZeroDivisionError"),
    ],
)
def test_a_mistake_names_its_line(run_app, call, message):
    sim = run_app(f"def draw(): pass\n{call}", strict=False, replies={"*": ""})
    sim.wait(500)
    assert message in sim.faults[0] and "probe.py line 3" in sim.text and not sim.radio.enabled


@pytest.mark.parametrize("form", ['%s = "%s"', '%s "%s"'])
def test_the_password_shows_nowhere_however_it_is_written(
    boot, snail_command, tmp_path, monkeypatch, form
):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))  # where backups go
    line = form % ("CIRCUITPY_WIFI_PASSWORD", PASSWORD)
    drive = tmp_path / "drive"
    drive.mkdir()
    (drive / "boot_out.txt").write_text(
        "Adafruit CircuitPython 10.2.1 on 2026-01-01; Raspberry Pi Pico 2 W with rp2350a\n"
        "Board ID:raspberry_pi_pico2_w\n"
    )
    (drive / "settings.toml").write_text(line + "\n")
    sim = boot("weather", files={"settings.toml": line}, saves={"weather": "C,1,2,Town"})
    sim.wait(2000)
    shown = sim.text + sim.console + json.dumps(sim.requests)
    for command in ["install", "--panel", "eink29"], ["doctor"]:
        shown += str(snail_command(*command, "--drive", drive))
    assert "Town" in shown and (drive / "code.py").exists() and "1234" not in shown
    holders = [it for it in tmp_path.rglob("*") if it.is_file() and b"pin 1234" in it.read_bytes()]
    assert holders == [drive / "settings.toml"]


@pytest.mark.parametrize("scheme", ["https", "http"])
def test_the_gap_for_tls_is_given_back_when_a_request_runs_out_of_memory(client, scheme):
    app = client(replies={"*/short": {"fail": "memory"}, "*": "fine"})
    assert app.get("https://a.test/") == ("fine", None)
    module = app.sim.machine.runtime.modules["snail.net.http"]
    assert app.get("http://a.test/") == ("fine", None) and len(module._room) > 17_000
    assert app.get(f"{scheme}://a.test/short") == (None, "Too little memory")
    assert module._room is None


def test_the_networks_code_is_unloaded_between_plain_requests(client):
    app = client("fine")
    for _ in range(2):
        assert app.get() == ("fine", None)
        assert not [name for name in app.sim.machine.runtime.modules if "snail.net" in name]


POLLS = """
    def answered(text, error): print("got", error or text)
    def start(): print("opened"); snail.every(200_000); tick()
    def tick(): snail.fetch("%s://a.test/", answered)
    def stop(): snail.save(snail.load() + "x")
    def draw(): snail.text(snail.load())
"""


def test_an_app_that_is_left_alone_starts_afresh_when_even_http_has_no_memory(run_app):
    sim = run_app(POLLS % "http", replies={"*": {"fail": "memory"}})
    sim.wait(390_000)
    assert sim.console.count("opened") == 1 and sim.console.count("got Too little memory") == 2
    sim.wait(20_000)
    assert sim.console.count("opened") == 2 and sim.text == "x"
    sim.set_replies({"*": "fine"})
    sim.wait(900_000)
    assert sim.console.count("opened") == 2 and "got fine" in sim.console


@pytest.mark.parametrize(("scheme", "is_in_use"), [("https", False), ("http", True)])
def test_no_app_is_restarted_for_tls_or_while_it_is_in_use(run_app, scheme, is_in_use):
    sim = run_app(POLLS % scheme, replies={"*": {"fail": "memory"}})
    for _ in range(5):
        sim.wait(190_000)
        sim.press(*["up"] * is_in_use)
    assert sim.console.count("opened") == 1 and sim.console.count("Too little memory") == 5


def test_a_radio_with_no_ram_for_a_socket_is_not_blamed_on_the_server(client, monkeypatch):
    def out_of_sockets(*_):
        raise RuntimeError("Out of sockets")

    monkeypatch.setattr("host_sim.simulator.radio.SocketPool.socket", out_of_sockets)
    assert client("fine").get() == (None, "Too little memory")
