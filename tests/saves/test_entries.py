"""An app's lasting dict, through the shell's Saver."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from host_sim.devices.flash import PICO_W_MEGABYTES
from host_sim.devices.flash.ports import ESP32
from snail.saves import entries, layout, transfer
from tests.saves.cuts import sweep

INBOX = "saves/inbox.bin"
repeatable = settings(derandomize=True, database=None, deadline=None, max_examples=60)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=8) | st.floats(-1e9, 1e9),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=5,
)


def store(console, app="notes", **values):
    saver = console.saver()
    saver.remember(app).update(values)
    saver.flush(0, True)
    return saver


def reopened(console, app="notes"):
    return console.reset().saver().remember(app)


@repeatable
@given(st.dictionaries(st.text("aA^/É.", max_size=5), values, max_size=5))
def test_any_keys_and_values_come_back(kept):
    saved = {}
    entries.Entries({}, saved.__setitem__).update(kept)
    assert all(name.encode().lower() == name.encode() for name in saved)
    assert entries.Entries(saved.items(), None) == kept


def test_every_way_of_changing_a_dict_is_saved(console):
    saver = store(console, **dict.fromkeys("abcd", 0))
    kept = saver.remember("Notes")
    kept["a"] += 1
    del kept["b"]
    assert (kept.pop("c"), kept.pop("c", 5), kept.setdefault("e", (1, 2))) == (0, 5, [1, 2])
    with pytest.raises(TypeError, match="update"):
        kept |= {"A": "capital"}
    kept.update({"A": "capital"})
    kept.update([("f", None)], g="")
    expected = {"a": 1, "d": 0, "e": [1, 2], "A": "capital", "f": None, "g": ""}
    assert saver.remember("notes") == expected
    del expected[kept.popitem()[0]]
    saver.flush(0, True)
    assert reopened(console) == expected
    saver = console.saver()
    saver.remember("notes").clear()
    saver.flush(0, True)
    assert reopened(console) == {}


def test_defaults_fill_gaps_and_write_nothing(console):
    saver, changes = store(console, count=3), console.flash.changes
    kept = saver.remember("notes")
    kept.add_defaults({"count": 0, "items": []})
    assert kept == {"count": 3, "items": []}
    del kept["items"]
    saver.flush(0, True)
    assert console.flash.changes == changes


def test_a_change_inside_a_list_is_saved_when_the_entry_is_next_set(console):
    saver = store(console, items=[1])
    kept = saver.remember("notes")
    kept["items"].append(2)
    assert not saver.pending
    kept["items"] += [3]
    saver.flush(0, True)
    assert reopened(console) == {"items": [1, 2, 3]}


def circle():
    items = []
    items.append(items)
    return items


@pytest.mark.parametrize(
    ("key", "value", "error", "words"),
    [
        (1, 1, TypeError, "str keys"),
        ("k" * 256, 1, ValueError, "255 bytes"),
        ("a", {1: 1}, TypeError, "dicts of 'a'"),
        ("a", [{1}], TypeError, "set in 'a'"),
        ("a", b"", TypeError, "bytes in 'a'"),
        ("a", float("nan"), ValueError, "nan"),
        ("a", float("inf"), ValueError, "inf"),
        ("a", "é" * 511 + "x", ValueError, "1,024 bytes"),
        ("a", [[[0] * 1000] * 1000] * 1000, ValueError, "1,024 bytes"),
        ("a", circle(), ValueError, "8 deep"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_what_cannot_be_kept_is_refused_and_the_old_value_stays(key, value, error, words):
    saved = {}
    kept = entries.Entries({}, saved.__setitem__)
    kept["a"] = "é" * 511
    with pytest.raises(error, match=words):
        kept[key] = value
    assert kept == {"a": "é" * 511} and saved == {"a": '"' + "é" * 511 + '"'}


@pytest.mark.parametrize(
    ("count", "value", "words"),
    [(16, "x" * 1019, "16 KB"), (512, 0, "512 entries")],
    ids=["bytes", "count"],
)
def test_an_app_has_limits_that_a_small_drive_holds(new_console, count, value, words):
    console = new_console(megabytes=PICO_W_MEGABYTES)
    full = {f"{n:03}": value for n in range(count)}
    store(console, **full)
    kept = reopened(console)
    assert kept == full
    with pytest.raises(ValueError, match=words):
        kept["new"] = 0
    del kept["000"]
    kept["new"] = value


def test_a_spoilt_entry_is_missing(console):
    console.save_all({"notes/a": "{oops", "notes/b": "1"})
    assert reopened(console) == {"b": 1}


def test_after_a_cut_the_entries_are_saved_up_to_some_point_in_their_order(console):
    store(console, count=1, first="a")

    def add_two(console):
        console.flash.start_usb()
        saver = console.reload().saver()
        kept = saver.remember("notes")
        for name in "second", "third":
            kept[name] = "b"
            kept["count"] += 1
        saver.flush(0, True)

    seen = {(len(kept), kept["count"]) for kept in map(reopened, sweep(console, add_two, 3))}
    assert {(2, 1), (3, 1), (4, 1)} <= seen <= {(2, 1), (3, 1), (4, 1), (4, 3)}


@pytest.mark.parametrize("kind", [{}, {"port": ESP32}], ids=str)
def test_200_entries_set_at_once_take_few_folds(new_console, kind):
    console, items = new_console(**kind), {str(n): f"item {n}" for n in range(200)}
    store(console, **items)
    header, _ = transfer.read_copies([console.flash.read(path) for path in layout.COPIES])
    assert header.generation <= 5 and reopened(console) == items


def test_under_a_pc_entries_wait_in_order_once_the_journal_is_full(new_console):
    console = new_console(pc=True)
    saver = console.saver()
    kept = saver.remember("notes")
    for number in range(200):
        kept[str(number)] = f"item {number}"
        kept["count"] = number + 1
        saver.flush(0, True)
    on_flash = reopened(console.clone())
    assert 130 < on_flash["count"] < len(on_flash) and "Eject" in saver.notice
    console.flash.pc_attached = False
    saver.flush(0, True)
    assert reopened(console) == kept and len(kept) == 201


@pytest.fixture
def two_apps(console):
    """Notes has an entry on the drive, one in the journal and a blob."""
    console.save_all({"notes": "blob", "/settings": "sleep=0"})
    store(console, Folded=1)
    store(console, "notes2", other=2)
    store(console.fold(), recent=3)
    return console


OTHERS = {"/settings": "sleep=0", "notes2/other": "2"}


def test_the_shell_lists_and_erases_an_apps_blob_and_entries_together(two_apps):
    saver = two_apps.saver()
    saver.put("Notes/waiting", "4")
    saver.put("Snake", "5")
    assert saver.apps() == ["notes", "notes2", "snake"]
    saver.erase("NOTES")
    saver.erase("snake")
    assert saver.apps() == ["notes2"]
    saver.flush(0, True)
    assert two_apps.reset().blobs() == OTHERS


@pytest.mark.parametrize(
    "inbox", [transfer.erasing(["notes"]), transfer.replacing({"notes/new": "5"})], ids=len
)
def test_a_pc_erases_or_replaces_entries_that_it_cannot_see(two_apps, inbox):
    foreseen = transfer.laid_over(two_apps.blobs(), inbox)
    two_apps.flash.write(INBOX, transfer.make_inbox(inbox, 1))
    expected = OTHERS | {name: blob for name, blob in inbox.items() if blob}
    assert two_apps.reset().blobs() == expected == {n: b for n, b in foreseen.items() if b}


def test_a_pc_groups_saves_by_app(two_apps):
    blobs = two_apps.blobs()
    assert transfer.by_app(blobs) == {
        "/settings": ("sleep=0", {}),
        "notes": ("blob", {"Folded": "1", "recent": "3"}),
        "notes2": ("", {"other": "2"}),
    }
    assert transfer.of_apps(blobs, ["notes2", "/settings"]) == OTHERS
