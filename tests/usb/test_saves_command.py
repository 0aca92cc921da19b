"""`snail saves`, against the firmware's own store."""

import json
from types import SimpleNamespace

import pytest

from host_sim.drive.folder import NVM, default_path
from host_sim.testing import Simulator
from snail.saves.layout import PADDING


class PluggedIn:
    """A folder whose journal is hidden from the PC, as a board's is."""

    def __init__(self, path):
        self.path = path
        self._nvm = path.with_name("nvm")

    def reset(self, **saves):
        """Start the firmware, let it save these, and give all that it then holds."""
        if self._nvm.exists():
            self._nvm.rename(self.path / NVM)
        with Simulator(drive=self.path, saves=saves) as sim:
            blobs = {name: sim.blob(name) for name in sim.shell.saver.store.names()}
        (self.path / NVM).rename(self._nvm)
        return blobs


@pytest.fixture
def board(folder_board, snail_command, monkeypatch):
    path = folder_board()
    snail_command("install", "--drive", path)
    monkeypatch.setattr("host_sim.usb.board._only_drive", lambda: path)
    return PluggedIn(path)


@pytest.fixture
def saves(snail_command):
    return lambda *arguments: snail_command("saves", *arguments)


@pytest.fixture
def backup_of(tmp_path):
    def write(blobs, version=1):
        (tmp_path / "in.json").write_text(json.dumps({"snailbox_saves": version, "saves": blobs}))
        return tmp_path / "in.json"

    return write


def test_the_journal_is_owned_up_to_and_a_sync_brings_it_in(board, saves, monkeypatch, tmp_path):
    board.reset(snake="120", notes="é\n")
    code, output, warning = saves()
    assert code == 0 and "0 saves" in output and "journal" in warning
    code, _, error = saves("backup", tmp_path / "b.json")
    assert code == 1 and "--sync" in error and not (tmp_path / "b.json").exists()

    seconds = iter([lambda: None, board.reset])
    monkeypatch.setattr("host_sim.usb.saves.sleep", lambda _: next(seconds)())
    code, output, warning = saves("backup", tmp_path / "b.json", "--sync")
    assert code == 0 and "unplug the board" in output and not warning
    written = json.loads((tmp_path / "b.json").read_bytes())
    assert written == {"snailbox_saves": 1, "saves": {"notes": "é\n", "snake": "120"}}
    assert "snake     3 B  '120'\n" in saves("list")[1]
    assert "already exists" in saves("backup", tmp_path / "b.json")[2]


def test_a_sync_with_no_reset_gives_up(board, saves, monkeypatch):
    monkeypatch.setattr("host_sim.usb.saves.sleep", lambda _: None)
    code, _, error = saves("--sync")
    assert code == 1 and "No reset was seen" in error


def test_changes_add_up_until_the_reset_and_are_made_once(board, saves, backup_of):
    board.reset(snake="1", billy="in the journal", kept="3")
    saves("restore", backup_of({"Snake": "9", "unasked": "0"}), "snake.py")
    saves("erase", "billy")
    assert saves()[1].count("(from the next reset)") == 2
    assert board.reset(snake="10") == {"snake": "10", "kept": "3"}
    saves("restore", backup_of({"new": "4"}))
    assert board.reset() == {"snake": "10", "kept": "3", "new": "4"}


def test_saves_move_between_simulator_and_board(board, saves, monkeypatch):
    Simulator(drive=default_path(), saves={"snake": "7", "/settings": "large=1"}).close()
    code, output, warning = saves("--sim")
    assert code == 0 and "2 saves" in output and not warning
    assert saves("copy", "sim", "board")[0] == 0
    assert board.reset(snake="8") == {"snake": "8"}

    monkeypatch.setattr("host_sim.usb.saves.sleep", lambda _: board.reset())
    assert saves("copy", "board", default_path(), "snake", "--sync")[0] == 0
    with Simulator(drive=default_path()) as sim:
        assert (sim.blob("snake"), sim.blob("/settings")) == ("8", "large=1")
    assert "both" in saves("copy", "sim", default_path())[2]


def test_a_simulator_that_has_never_run_can_be_restored_to(saves, backup_of):
    assert saves("restore", backup_of({"snake": "5"}), "--sim")[0] == 0
    with Simulator(drive=default_path()) as sim:
        assert sim.blob("snake") == "5"


def test_damage_is_reported_and_a_restore_still_works(board, saves, backup_of):
    saves("restore", backup_of({"snake": "5"}))
    board.reset()
    for copy in board.path.glob("saves/*/save.bin"):
        data = bytearray(copy.read_bytes())
        data[PADDING + 9] ^= 1
        copy.write_bytes(data)
    (board.path / "saves/inbox.bin").write_bytes(b"junk")
    warnings = saves()[2]
    assert "A save file is damaged" in warnings and "inbox.bin is passed over" in warnings
    saves("restore", backup_of({"snake": "6"}))
    assert board.reset()["snake"] == "6"


@pytest.mark.parametrize(
    ("blobs", "version", "message"),
    [
        ({"a": 1}, 1, "damaged"),
        (["a"], 1, "damaged"),
        ({"a": "\ud800"}, 1, "damaged"),
        ({"": "1"}, 1, "not an app's name"),
        ({}, 1, "No saves"),
        ({"a": "é" * 513}, 1, "over 1,024 bytes"),
        ({str(n): "x" * 1024 for n in range(80)}, 1, "a board holds 76"),
        ({str(n): "x" for n in range(6000)}, 1, "a board holds 76"),
        ({str(n): "" for n in range(6000)}, 1, "more than the 5,461"),
        ({"a": "1"}, 2, "newer"),
    ],
)
def test_a_bad_backup_writes_nothing(folder_board, saves, backup_of, blobs, version, message):
    drive = folder_board()
    code, _, error = saves("restore", backup_of(blobs, version), "--drive", drive)
    assert code == 1 and message in error and not (drive / "saves").exists()


def test_an_apps_file_name_restores_its_save_and_a_stray_name_is_pointed_out(
    board, saves, backup_of
):
    output = saves("restore", backup_of({"Snake.py": "9", "snaek": "1"}))[1]
    assert "There is no app there for snaek." in output
    assert board.reset()["snake"] == "9"


def test_a_save_that_is_replaced_is_kept_on_the_pc(saves, backup_of, tmp_path):
    saves("restore", backup_of({"snake": "5", "billy": "6"}), "--sim")
    output = saves("erase", "snake", "--sim")[1]
    (kept,) = tmp_path.glob("data/backups/*/saves.json")
    assert str(kept) in output and json.loads(kept.read_bytes())["saves"] == {"snake": "5"}


def test_a_backups_text_stays_text(saves, backup_of):
    file = backup_of({"a\x9b2J\u202e": "\x1b[2J\n"})
    printed = [saves("restore", file, "--sim"), saves("--sim"), saves("erase", "b", "--sim")]
    for _, output, error in printed:
        assert r"a\x9b2j\u202e" in output + error
        assert not {"\x1b", "\x9b", "\u202e"} & set(output + error)


def test_a_small_drive_holds_fewer_saves(folder_board, saves, backup_of):
    file = backup_of({str(n): "x" * 1024 for n in range(30)})
    drive = folder_board(board_id="raspberry_pi_pico_w")
    assert "a board holds 24" in saves("restore", file, "--drive", drive)[2]


def test_a_fruit_jams_saves_are_read_from_its_second_drive(board, saves, backup_of, mounts):
    saves("restore", backup_of({"snake": "5"}))
    board.reset()
    second = (board.path / "saves").rename(board.path.with_name("CPSAVES"))
    (board.path / "saves").mkdir()
    (board.path / "saves/placeholder.txt").write_text("A separate filesystem is mounted here.")
    assert "mount that drive" in saves()[2]
    mounts.append(SimpleNamespace(mountpoint=str(second), fstype="vfat"))
    assert "snake     1 B  '5'" in saves()[1]


def test_an_apps_entries_are_listed_replaced_and_erased_with_it(board, saves, backup_of):
    board.reset(**{"notes/in the journal": "1", "snake": "2"})
    saves("restore", backup_of({"Notes.py/a.py": '"milk"', "notes/^b": "[1]"}))
    assert "notes     0 B  ''  + 2 entries, 9 B  (from the next reset)" in saves()[1]
    assert board.reset() == {"notes/a.py": '"milk"', "notes/^b": "[1]", "snake": "2"}
    assert "Erased 1 save" in saves("erase", "notes")[1]
    assert board.reset() == {"snake": "2"}
