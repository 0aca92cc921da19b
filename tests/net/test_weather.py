"""Weather, on replies that are written in the form of Open-Meteo's."""

import json

import pytest

from host_sim.network import replies
from tests.support.dialogs import pick

HOUR = 3_600_000
SAVED = {"weather": "C,52.200,0.117,Cambridge"}
FORECAST = json.loads(replies.for_app(None)["http*://api.open-meteo.com/v1/forecast?*"].body)


@pytest.fixture
def weather(boot):
    def start(panel="eink29", saves=SAVED, **options):
        sim = boot("weather", panel, saves=saves, **options)
        sim.wait(2000)
        return sim

    return start


def test_a_place_is_typed_chosen_and_kept(weather):
    sim = weather(saves={})
    assert not sim.requests and "Open-Meteo.com" in sim.text
    sim.press("ok")
    sim.answer("Cam b")
    sim.wait(3000)
    assert sim.lines[:3] == ["Which Cambridge?", "> England, GB", "Massachusetts, US"]
    pick(sim, "Massachusetts, US")
    sim.wait(3000)
    assert sim.requests == [
        "https://geocoding-api.open-meteo.com/v1/search?count=5&name=%43%61%6D%20%62",
        "https://api.open-meteo.com/v1/forecast?latitude=42.375&longitude=-71.106&timezone=auto"
        "&timeformat=unixtime&current=temperature_2m,weather_code,is_day"
        "&daily=weather_code,temperature_2m_min,temperature_2m_max",
    ]
    assert sim.lines[:3] == ["Cambridge  10:00", "18°", "Some cloud  11° 21°"]
    assert sim.blob() == "C,42.375,-71.106,Cambridge" and "Open-Meteo.com" in sim.text
    sim.press("ok")
    pick(sim, "Fahrenheit")
    sim.press("down")
    assert "Sun Rain  54° 61°" in sim.lines


def test_a_search_that_finds_nothing_has_no_results_key(weather):
    sim = weather(saves={}, replies={"*": {"json": {"generationtime_ms": 0.2}}})
    sim.press("ok")
    sim.answer("Zz")
    sim.wait(3000)
    assert "No such place" in sim.text


def test_it_refreshes_through_sleep_and_then_ages_offline(weather):
    sim = weather()
    sim.set_replies({"*": {"json": FORECAST | {"utc_offset_seconds": 7200}}})
    sim.wait(33 * 60_000)
    assert sim.rig.panel.asleep and sim.lines[0] == "Cambridge  11:00"
    assert len(sim.requests) == 2 and not sim.radio.enabled
    sim.set_replies({"*": {"fail": "refused"}})
    sim.machine.real_time_offset += 25 * 3600
    sim.wait(12 * 60_000)
    assert sim.lines[:3] == ["Cambridge  25 h old", "18°", "Showers  12° 18°"]
    sim.reboot()
    sim.wait(3000)
    assert sim.lines[:2] == ["Cambridge  1 Jun 11:00", "18°"] and "No answer" in sim.text


@pytest.mark.parametrize(
    ("reply", "note"),
    [
        ({"status": 400, "json": {"error": True, "reason": "Bad latitude"}}, "HTTP error 400"),
        ({"status": 429, "json": {"error": True, "reason": "Limit exceeded"}}, "HTTP error 429"),
        ({"json": {"error": True}}, "Unexpected reply"),
        ({"json": FORECAST | {"current": {"temperature_2m": None}}}, "Unexpected reply"),
        (
            {"json": FORECAST | {"daily": {k: [None] for k in FORECAST["daily"]}}},
            "Unexpected reply",
        ),
        ("Unexpected error while streaming data", "Reply is not JSON"),
    ],
)
def test_a_bad_reply_leaves_the_last_forecast(weather, reply, note):
    sim = weather("oled")
    sim.set_replies({"*": reply})
    sim.press("ok", "ok")
    sim.wait(1000)
    assert sim.lines[1] == "18°" and sim.lines[-1] == note


@pytest.mark.parametrize(("failure", "tries"), [("memory", 2), ("certificate", 1)])
def test_only_want_of_memory_makes_it_use_http(weather, failure, tries):
    sim = weather("oled", replies={"https:*": {"fail": failure}, "*": {"json": FORECAST}})
    assert len(sim.requests) == tries and ("18°" in sim.text) == (tries == 2)


def test_the_oled_shows_the_week_in_two_pages(weather):
    sim, seen = weather("oled"), []
    sim.wait(3000)
    for _ in range(3):
        sim.press("down")
        seen.append([line[:3] for line in sim.lines[1:-1]])
    assert seen[:2] == [["Tue", "Wed", "Thu", "Fri"], ["Sat", "Sun"]] and seen[2][0] == "18°"
