"""Recorded replies in `snail sim` and `snail lint`."""

import fnmatch
import json
import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

from host_sim.commands import sim as sim_command
from host_sim.drive import build
from host_sim.errors import UserError
from host_sim.network import replies
from host_sim.network.internet import Internet

APP = """import snail
shown = "Loading"
def done(text, error):
    global shown
    shown = %s
snail.fetch("https://a.test/news", done)
def draw(): snail.text(shown)
"""


@pytest.fixture
def news(tmp_path):
    (tmp_path / "news.replies.json").write_text('{"https://a.test/*": "Snails win"}')
    (tmp_path / "news.py").write_text(APP % "text or error")
    return tmp_path / "news.py"


def test_a_headless_run_takes_the_replies_beside_the_app_or_those_named(snail_command, news):
    run = "sim", news, "--keys", "wait:500", "--dump"
    assert snail_command(*run)[1] == "Snails win\n"
    assert snail_command(*run, "--offline")[1] == "No such host\n"
    other = news.with_name("other.json")
    other.write_text("{}")
    _, out, errors = snail_command(*run, "--replies", other)
    assert out == "No such host\n" and "No reply is recorded for https://a.test/news" in errors


def test_only_a_window_gets_the_real_network(snail_command, news, monkeypatch):
    options = []
    monkeypatch.setattr(sim_command, "_play", lambda *arguments: options.append(arguments[-1]))
    for more in [], ["--offline"], ["--replies", replies.file_beside(news)]:
        snail_command("sim", news, *more)
    assert [type(it.get("network")) for it in options] == [Internet, type(None), type(None)]


def test_replies_never_go_to_a_board():
    assert "apps/weather.py" in build.build()
    assert not [name for name in build.build() if "replies" in name]


@pytest.mark.parametrize(
    ("shown", "is_offline"), [("text.upper()", True), ("error.upper()", False)]
)
def test_the_linter_plays_with_replies_and_with_failures(snail_command, news, shown, is_offline):
    news.write_text(APP % shown + "def key(k): return True")
    code, out, _ = snail_command("lint", news, "--panel", "oled", "--json")
    (finding,) = json.loads(out)[0]["findings"]
    assert code == 1 and finding["line"] == 5 and finding["trial"]["offline"] == is_offline
    code, _, errors = snail_command(*shlex.split(finding["trial"]["reproduction"])[1:])
    assert code == 1 and "AttributeError" in errors


@given(st.text("ab*", max_size=6), st.text("ab", max_size=6))
def test_a_star_matches_as_in_a_shell(pattern, address):
    assert replies.matches(pattern, address) == fnmatch.fnmatchcase(address, pattern)


JUNK = st.sampled_from([None, 1, 404, -1, 1.5, "", "host", "\ud800", [], {}, {"a": 1}])
ENTRIES = st.dictionaries(st.sampled_from([*replies._KINDS, "body"]), JUNK, max_size=3)


@given(st.dictionaries(st.sampled_from(["*", "https://a.test/", "a.test"]), ENTRIES | JUNK))
def test_any_recording_is_read_or_refused_by_its_address(recorded):
    try:
        assert replies.read(recorded).keys() == recorded.keys()
    except UserError as error:
        assert any(repr(pattern) in str(error) for pattern in recorded)


@pytest.mark.parametrize("text", ["", "[]", "{", "[" * 100_000], ids=range(4))
def test_a_bad_file_is_named(snail_command, news, text):
    replies.file_beside(news).write_text(text)
    code, _, errors = snail_command("sim", news, "--headless")
    assert code != 0 and "news.replies.json" in errors.replace("\n", "")
