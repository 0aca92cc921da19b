"""Foreign bytes, damaged and missing files, and a format from a newer release."""

import random
from binascii import crc32

import pytest

from host_sim.devices.flash import Flash
from snail.saves import layout

OLDER, CURRENT = layout.COPIES[1], layout.COPIES[0]
FIRST = {"a": "first a", "b": "first b"}
SECOND = {"a": "second a", "b": "second b"}


@pytest.fixture
def used(console):
    """FIRST is in the older copy, SECOND in the current one, and "c" in the journal."""
    for blobs in FIRST, SECOND:
        console.save_all(blobs)
        console.fold()
    console.store.save("c", "recent")
    assert b"second a" in console.flash.read(CURRENT)
    return console


def flip(data, at):
    return data[:at] + bytes([data[at] ^ 4]) + data[at + 1 :]


def assert_told_once_and_healed(console, expected):
    assert console.blobs("abc") == expected
    assert "damaged" in console.store.notice and len(console.store.notice) <= 110
    for restart in console.reload, console.reset, console.reset:
        assert restart().blobs("abc") == expected and not console.store.notice
    assert "snail.saves.upkeep" not in console.imported_at_boot | console.imported


@pytest.mark.parametrize(
    "junk", [bytes(4096), b"SNAIL\x02", random.Random(1).randbytes(4096)], ids=len
)
def test_foreign_bytes_in_nvm_are_replaced(new_console, junk):
    console = new_console(Flash(nvm=junk))
    assert console.blobs() == {} and not console.store.notice
    console.store.save("a", "1")
    assert console.reset().blobs() == {"a": "1"}


@pytest.mark.parametrize("span", [slice(0, 4), slice(60, 200), slice(4000, 4096)], ids=str)
def test_saves_go_on_after_an_app_scribbles_in_nvm(used, span):
    used.flash.nvm[span] = bytes(span.stop - span.start)
    used.store.save("d", "after")
    assert used.reset().blobs("abd") == {**SECOND, "d": "after"}


@pytest.mark.parametrize("restart", ["reload", "reset"])
@pytest.mark.parametrize("harm", ["deleted", "emptied", "header", "index"])
def test_without_the_current_copy_the_older_one_and_the_journal_are_used(used, harm, restart):
    data = used.flash.read(CURRENT)
    if harm == "deleted":
        used.flash.delete(CURRENT)
    else:
        at = layout.PADDING + (8 if harm == "header" else layout.HEADER + 1)
        used.flash.write(CURRENT, b"" if harm == "emptied" else flip(data, at))
    assert_told_once_and_healed(getattr(used, restart)(), {**FIRST, "c": "recent"})


def test_a_damaged_record_sets_back_only_its_own_app(used):
    data = used.flash.read(CURRENT)
    used.flash.write(CURRENT, flip(data, data.index(b"second a")))
    assert_told_once_and_healed(used.reload(), {"a": "first a", "b": "second b", "c": "recent"})


def test_entries_are_listed_without_upkeep_and_as_upkeep_lists_them_whatever_is_damaged(console):
    for value in "12":
        console.save_all(
            {f"app/{key}": value for key in ("kept", "set", "erased", "é", "^0", "^^")}
        )
        console.save_all({"other/app/key": value, "app": "app/"})
        console.fold()
    console.save_all({"app/set": "3", "app/erased": "", "app/new": "app/", "app/^1": "cached"})
    expected = {"kept": "2", "set": "3", "é": "2", "^^": "2", "new": "app/"}
    assert dict(console.reload().store.load_all("App/")) == expected
    assert "snail.saves.upkeep" not in console.imported
    (path,) = (it for it in layout.COPIES if console.flash.nvm[:32] in console.flash.read(it))
    data = console.flash.read(path)
    for at in range(layout.PADDING + layout.HEADER, data.index(b"\xfd\0\0") + 1, 2):
        damaged = console.clone()
        damaged.flash.write(path, flip(data, at))
        listed = dict(damaged.reload().store.load_all("app/"))
        assert listed.keys() == expected.keys() and "damaged" in damaged.store.notice, at


def test_without_the_folder_the_journal_is_still_there(used):
    used.flash.delete("saves")
    assert_told_once_and_healed(used.reset(), {"c": "recent"})


def test_losing_the_older_copy_loses_nothing(used):
    used.flash.delete(OLDER)
    assert used.reset().blobs() == {**SECOND, "c": "recent"} and not used.store.notice
    assert used.flash.read(OLDER)


@pytest.mark.parametrize("tear", ["cluster", "size", "read-only"])
def test_a_torn_folder_entry_is_never_written_through(used, tear):
    used.fill_journal()
    used.store.save("filler", "")
    before = used.flash.read(CURRENT)
    cells = used.flash.chip.cells
    current, older = cells.index(b"SAVE    BIN"), cells.rindex(b"SAVE    BIN")
    at, value = {
        "cluster": (26, cells[current + 26 : current + 28]),
        "size": (28, b"\xff" * 4),
        "read-only": (11, b"\x21"),
    }[tear]
    cells[older + at : older + at + len(value)] = value
    assert used.reset().blobs() == {**SECOND, "c": "recent"}
    assert used.flash.read(CURRENT) == before and b"recent" in used.flash.read(OLDER)


def test_news_from_boot_outlasts_another_fold_before_it_is_told(used):
    used.flash.delete(CURRENT)
    used.boot()
    used.flash.nvm[-1] = 0
    assert "damaged" in used.reset().store.notice


def test_any_damaged_byte_gives_only_blobs_that_were_saved(used):
    data = used.flash.read(CURRENT)
    end = data.index(b"\xfd\0\0")
    for at in range(layout.PADDING, end + 1):
        console = used.clone()
        console.flash.write(CURRENT, flip(data, at))
        blobs = console.reset().blobs("abc")
        assert blobs["c"] == "recent"
        assert all(blobs[name] in (FIRST[name], SECOND[name]) for name in "ab")
        assert console.store.notice


@pytest.mark.parametrize("where", ["nvm", CURRENT, OLDER])
def test_a_newer_format_is_never_written_over(used, where):
    header = b"SNAIL\x02" + bytes(22)
    header += crc32(header).to_bytes(4)
    if where == "nvm":
        used.flash.nvm[:] = header.ljust(4096, b"?")
    else:
        used.flash.write(where, bytes(layout.PADDING) + header)
    changes = used.flash.changes
    assert "newer" in used.reset().store.notice
    assert used.blobs("abc") == {}
    with pytest.raises(used.SaveError, match="Update"):
        used.store.save("a", "new")
    assert used.flash.changes == changes
