"""`snail.clock`."""

import random
import time
from email.utils import formatdate

import pytest


def clock(app, *arguments):
    results = []
    snail = app.sim.globals["snail"]
    app.sim.globals["tick"] = lambda: (results.append(snail.clock(*arguments)), snail.every(0))
    snail.every(1)
    app.sim.run(100, lambda: bool(results))
    return results[0] and time.strftime("%a %d %b %Y %H:%M", results[0])


def test_it_is_unknown_until_a_reply_and_again_after_a_power_cut(client):
    app = client({"status": 404})
    assert clock(app) is None
    app.get()
    app.sim.wait(90_000)
    assert clock(app) == "Mon 01 Jun 2026 09:01"
    app.sim.copy({"note.txt": "a reload"})
    assert clock(app) == "Mon 01 Jun 2026 09:01"
    app.sim.reboot()
    assert clock(app) is None


def test_the_zone_that_an_app_gives_lasts(client):
    app = client()
    assert clock(app, -10 * 3600) is None
    app.sim.wait(5000)
    app.sim.reboot()
    app.answers = app.sim.globals["answers"]
    app.get()
    assert clock(app) == "Sun 31 May 2026 23:00"


@pytest.mark.parametrize(
    ("setting", "shown"), [("+5:30", "14:30"), ("-3:30", "05:30"), ("0", "09:00")]
)
def test_the_setting_overrules_apps(client, setting, shown):
    app = client(settings={"snail_utc_offset": setting})
    app.get()
    assert clock(app, 3600).endswith(shown)


def test_a_bad_setting_is_named(run_app):
    source = "def draw(): snail.clock()"
    sim = run_app(source, settings={"SNAIL_UTC_OFFSET": "CET"}, strict=False)
    assert "SNAIL_UTC_OFFSET in settings.toml must be like" in sim.faults[0]


def test_every_date_that_python_writes_is_read_and_a_false_one_is_ignored(client):
    app, chance = client(), random.Random(0)
    for _ in range(40):
        moment = 60 * chance.randrange(29_000_000, 68_000_000)
        headers = {"Date": formatdate(moment - 120, usegmt=True), "Age": "120"}
        app.sim.set_replies({"*": {"headers": headers}})
        app.get()
        expected = time.strftime("%a %d %b %Y %H:%M", time.gmtime(moment))
        assert clock(app) == expected
    for date in "soon", "Mon, 31 Jun 2026 09:00:00 GMT", "Thu, 01 Jan 1970 00:00:00 GMT":
        app.sim.set_replies({"*": {"headers": {"Date": date}}})
        assert app.get() == ("", None) and clock(app) == expected
