"""Backing up and restoring from a PC that sees only the drive's files."""

import pytest

from snail.saves import layout
from snail.saves.layout import Header
from snail.saves.transfer import make_inbox, read_copies

INBOX = "saves/inbox.bin"


def on_drive(console):
    return read_copies([console.flash.read(path) for path in layout.COPIES])


@pytest.mark.parametrize("nvm_size", [0, 4096])
def test_an_inbox_wins_over_older_saves_once(new_console, nvm_size):
    console = new_console(nvm_size=nvm_size)
    console.save_all({"kept": "1", "replaced": "2", "erased": "3"})
    console.flash.write(INBOX, make_inbox({"Replaced": "é", "erased": "", "new": "4"}, 1))
    assert console.reset().blobs() == {"kept": "1", "replaced": "é", "new": "4"}
    for number in range(6):
        console.store.save("replaced", str(number) * 1024)
    assert console.reset().store.load("replaced") == "5" * 1024
    changes = console.flash.changes
    assert console.reset().flash.changes == changes


def test_the_same_blobs_can_be_restored_twice_without_touching_the_fat(new_console):
    console = new_console(pc=True)
    for nonce in 1, 2:
        console.store.save("game", "played")
        console.flash.write(INBOX, make_inbox({"game": "restored"}, nonce))
        console.flash.chip.erases.clear()
        assert console.reset().blobs() == {"game": "restored"}
        assert console.flash.drive_start not in console.flash.chip.erases
        assert "snail.saves.upkeep" not in console.reset().imported_at_boot


def test_an_empty_inbox_brings_the_journal_to_the_drive(console):
    console.store.save("game", "recent")
    assert on_drive(console)[1] == {}
    inbox = make_inbox({}, 7)
    console.flash.write(INBOX, inbox)
    header, blobs = on_drive(console.reset())
    assert blobs == {"game": "recent"} and header.inbox == Header(inbox).stamp


@pytest.mark.parametrize(
    "inbox",
    [
        make_inbox({"game": "restored", "other": "x"}, 1)[:-1],
        b"not an inbox",
        make_inbox({"game": "restored"} | {str(i): "x" * 1024 for i in range(80)}, 1),
    ],
    ids=["half copied", "foreign", "too large"],
)
def test_a_bad_inbox_changes_nothing_and_is_reported(console, inbox):
    console.store.save("game", "played")
    console.flash.write(INBOX, inbox)
    assert console.reset().blobs() == {"game": "played"}
    assert "inbox.bin" in console.store.notice and len(console.store.notice) <= 110


def test_a_pc_falls_back_to_the_older_copy(console):
    for blob in "older", "newer":
        console.store.save("game", blob)
        console.fold()
    files = [console.flash.read(path) for path in layout.COPIES]
    assert read_copies(files)[1] == {"game": "newer"}
    assert read_copies([file.replace(b"newer", b"never") for file in files])[1] == {"game": "older"}
    with pytest.raises(ValueError, match="no whole"):
        read_copies([b"", b"junk"])
