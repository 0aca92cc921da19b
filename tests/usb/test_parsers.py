"""Backups and records, as a person might edit them or a pulled cable might leave them."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from host_sim.drive import record
from host_sim.usb import backup
from snail.saves.transfer import make_inbox, read_archive

NAMES = st.text(max_size=8) | st.sampled_from(
    ["Snake.py", "snake", "/settings", "lib/../x", "apps/a.py", "saves/a/save.bin", "lib/\0"]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(NAMES, inner, max_size=3),
    max_leaves=6,
)
SAVES = st.dictionaries(NAMES, st.text() | VALUES, max_size=3)
BACKUPS = st.fixed_dictionaries({"snailbox_saves": st.just(1) | VALUES, "saves": SAVES | VALUES})


@st.composite
def damaged(draw, documents):
    data = json.dumps(draw(documents)).encode()
    at, cut = draw(st.integers(0, len(data))), draw(st.integers(0, 2))
    return draw(st.sampled_from([data, data[:at] + draw(st.binary(max_size=2)) + data[at + cut :]]))


@given(damaged(BACKUPS))
def test_a_backup_is_refused_or_reaches_the_board_under_the_same_names(data):
    try:
        blobs = backup.parse(data)
    except backup.BadBackup as error:
        assert str(error).startswith(("is ", "has "))
    else:
        assert read_archive(make_inbox(blobs, 1)) == blobs


@given(damaged(st.dictionaries(NAMES, st.text() | VALUES)))
def test_a_record_lists_only_places_that_the_tools_write(data):
    for name, digest in record.parse(data).items():
        assert isinstance(digest, str) and ".." not in name.split("/") and "\0" not in name
        assert name.startswith(("lib/", "apps/"))


def backup_with(saves, version="1"):
    return f'{{"snailbox_saves": {version},\n"saves": {saves}\n}}'.encode()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (backup_with('{\n"a": "1",\n}'), "line 3, column 9: remove the comma"),
        (backup_with('{"a": "1" "b": "2"}'), "line 2, column 20: expecting ',' delimiter"),
        (backup_with('{"snake": 120}'), "the save of 'snake' must be text. Put it in quotes"),
        (backup_with("{}", '"1"'), "must be the number 1, with no quotes"),
        (backup_with("{}", "0"), "must be the number 1"),
        (backup_with("{}", "2"), "newer Snailbox"),
        (backup_with('{"a": "1", "a": "2"}'), "key 'a' twice"),
        (backup_with('{"snake": "1", "Snake.py": "2"}'), "two saves of 'snake'"),
        (backup_with('{"Dune: Messiah": "1"}'), "not an app's name"),
        (backup_with("[" * 100_000), "nested too deeply"),
        (backup_with("9" * 10_000), "huge number"),
        (backup_with('{"é": "1"}').decode().encode("latin-1"), "Save it as UTF-8"),
        (b" " * (backup.LARGEST_FILE + 1), "over 1 MB"),
        (b"[]", "not made by"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mistake_is_named(data, message):
    with pytest.raises(backup.BadBackup, match=message):
        backup.parse(data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_what_an_editor_may_do_is_accepted(encoding):
    data = backup_with('{"Snake.PY": "é"}').decode().encode(encoding)
    assert backup.parse(data) == {"snake": "é"}


def test_a_backup_of_a_board_that_holds_both_spellings_opens_whole():
    both = {"snake": "1", "snake.py": "2"}
    assert backup.parse(backup_with(json.dumps(both))) == both


@pytest.mark.parametrize(
    ("saves", "problem"),
    [
        ({"notes/count": "{oops"}, "'notes/count' must hold JSON"),
        ({f"notes/{n}": '"%s"' % ("x" * 900) for n in range(20)}, "over 16 KB"),
        ({f"notes/{n}": "1" for n in range(513)}, "512 entries for 'notes'"),
    ],
)
def test_a_backup_with_entries_that_remember_could_not_load_is_refused(saves, problem):
    with pytest.raises(backup.BadBackup, match=problem):
        backup.parse(json.dumps({"snailbox_saves": 1, "saves": saves}).encode())
