"""`snail.cache`: it lasts, spares the flash, gives way to saves, and reaches no backup."""

import random

import pytest

from snail.saves import layout, transfer

HOUR = 3_600_000
APP = """
jobs = []
def key(k):
    while jobs: jobs.pop(0)(snail)
def draw(): snail.text("open")
"""


@pytest.fixture
def sim(run_app):
    return run_app(APP, saves={"/settings": "sleep=0"})


def call(sim, job):
    results = []
    sim.globals["jobs"].append(lambda snail: results.append(job(snail)))
    sim.press("ok")
    return results[0]


def cache(sim, *arguments):
    return call(sim, lambda snail: snail.cache(*arguments))


def test_any_texts_come_back_after_a_power_cut(sim):
    chance, expected = random.Random(0), {}
    for _ in range(25):
        key = chance.choice(["", "a", "A", "1,2,", "é/^0"])
        size = chance.choice([0, 1, 5, 200, 200])
        expected[key] = "".join(chance.choices('a,7"\n\0é€🐌', k=size))
        cache(sim, key, expected[key])
        sim.reboot()
        assert {key: cache(sim, key) for key in expected} == expected


def test_the_oldest_text_makes_room_and_one_that_is_too_long_is_dropped(sim):
    for key in "abc":
        cache(sim, key, key * 1400)
    assert [len(cache(sim, key)) for key in "abc"] == [0, 1400, 1400]
    assert cache(sim, "b", "x" * 50_000) == "" and "dropped" in sim.console
    sim.reboot()
    assert cache(sim, "key", "€" * 1000) == "€" * 1000
    sim.reboot()
    assert cache(sim, "key") == "€" * 1000


def test_it_is_apart_from_the_blob_the_entries_and_other_apps(sim):
    cache(sim, "k", "cached")
    call(sim, lambda snail: snail.remember().update({"^0": 1}))
    sim.reboot()
    assert call(sim, lambda snail: (snail.load(), snail.remember().copy())) == ("", {"^0": 1})
    sim.copy({"apps/other.py": "import snail\ndef draw(): snail.text(repr(snail.cache('k')))"})
    assert cache(sim, "k") == "cached"
    sim.press("back")
    sim.open("other")
    assert sim.text == "''"


def test_a_refresh_each_minute_is_written_once_an_hour_and_on_closing(run_app):
    sim = run_app(
        """
        snail.every(60_000)
        def tick(): snail.cache("k", str(snail.now() // 60_000).center(300))
        def draw(): snail.text(snail.cache("k").strip())
        """
    )
    store, written = sim.shell.saver.store, set()
    for _ in range(4 * 60):
        sim.wait(60_000)
        written.add(store.load("probe/^0"))
    assert 4 <= len(written - {""}) <= 8
    sim.reboot()
    assert int(sim.text) >= 3 * 60
    sim.wait(10 * 60_000 + 2000)
    sim.hold("back", 100)  # the first press only wakes it
    sim.hold("back", 1500)
    sim.open("probe")
    assert sim.text == "10"


def test_a_cut_at_any_point_of_a_write_leaves_old_text_or_new(run_app):
    seen = set()
    for steps in range(0, 130, 9):
        sim = run_app(APP)
        cache(sim, "k", "old")
        sim.drive.flash.chip.cut_after(steps)
        sim.globals["jobs"].append(lambda snail: snail.cache("k", "new" * 20))
        sim.press("ok")
        sim.drive.flash.chip.cut_after(10**9)
        sim.reboot()
        seen.add(cache(sim, "k"))
    assert seen == {"old", "new" * 20}


def saves_that_fit(sim):
    """Save blobs of 500 bytes until one is refused."""

    def fill(snail):
        for count in range(1000):
            try:
                sim.shell.saver.store.save(f"app{count}", "x" * 500)
            except Exception as refusal:
                assert "Not saved" in str(refusal)
                return count
        return None

    return call(sim, fill)


@pytest.mark.parametrize("pc_holds_drive", [True, False])
def test_as_many_saves_fit_beside_a_full_cache_as_without(run_app, pc_holds_drive):
    counts = []
    for text in "", "x" * 3000:
        sim = run_app(APP)
        if not pc_holds_drive:
            sim.drive.flash.pc_attached = False
            sim.reboot()
        assert cache(sim, "k", text) == text
        counts.append(saves_that_fit(sim))
        cache(sim, "k", "y" * 3000)
        assert sim.text == "open"
        sim.reboot()
        kept = call(sim, lambda _, sim=sim: sim.shell.saver.store.names())
        assert sum(name.startswith("app") for name in kept) == counts[-1]
    assert counts[0] == counts[1] > 5


def test_it_stays_out_of_backups_and_is_erased_with_its_app(sim):
    call(sim, lambda snail: (snail.save("blob"), snail.cache("k", "secret" * 400)))
    assert "probe/^0" not in transfer.read_journal(bytes(sim.drive.flash.nvm[:]))
    sim.reboot()
    copies = [sim.drive.flash.read(path) for path in layout.COPIES]
    assert b"secret" in b"".join(copies)
    assert transfer.read_copies(copies)[1].keys() == {"/settings", "probe"}
    call(sim, lambda _: sim.shell.saver.erase("probe"))
    sim.reboot()
    assert cache(sim, "k") == ""
