"""Saving and loading in ordinary use, at the limits, and with a PC holding the drive."""

import random
from types import SimpleNamespace

import pytest

from host_sim.devices.flash import Flash
from snail.saves import layout

FULL = {f"a rather long name {i}": chr(48 + i) * 1024 for i in range(64)}
TEN = {f"small game {i}": f"{i:020}" for i in range(10)}
USUAL_MODULES = {"snail.saves", "snail.saves.layout"}


def fill_drive(flash):
    cluster, _, _, free, *_ = flash.statvfs("/")
    flash.write("ballast", bytes(cluster * free))


def refusal(console, name, blob):
    with pytest.raises(console.SaveError) as caught:
        console.store.save(name, blob)
    assert len(str(caught.value)) <= 110
    return str(caught.value)


@pytest.mark.parametrize("nvm_size", [0, 256, 4096, 8192])
def test_random_use_matches_a_dict(new_console, nvm_size):
    chance, console, expected = random.Random(nvm_size), new_console(nvm_size=nvm_size), {}
    for _ in range(400 if nvm_size > 256 else 80):
        name = chance.choice(["/settings", "a", "ab", "b", "café au lait", "n" * 250])
        blob = "".join(chance.choices("a\0\n€ÿ😀", k=chance.choice([0, 1, 5, 40, 256])))
        console.flash.pc_attached = chance.random() < 0.5
        try:
            console.store.save(name, blob)
            expected[name] = blob
        except console.SaveError:
            assert console.flash.pc_attached
        chance.choices([lambda: None, console.reload, console.reset], [20, 2, 1])[0]()
        assert {name: console.store.load(name) for name in expected} == expected
        assert console.flash.pc_may_write and not console.store.notice
    assert console.store.names() == sorted(name for name in expected if expected[name])


def test_only_ascii_letters_are_the_same_in_either_case(console):
    console.save_all({"Snake": "1", "É": "2"})
    assert console.blobs(["SNAKE", "É", "é"]) == {"SNAKE": "1", "É": "2"}


def test_two_names_with_one_hash_keep_their_own_blobs(console):
    assert layout.key_of("costarring")[:5] == layout.key_of("liquid")[:5]
    console.store.save("liquid", "1")
    assert console.fold().store.load("costarring") == ""
    console.store.save("costarring", "2")
    assert console.fold().blobs() == {"liquid": "1", "costarring": "2"}


def test_an_unchanged_blob_writes_nothing(console):
    console.store.save("folded", "1")
    console.fold().store.save("recent", "2")
    changes = console.flash.changes
    console.reset().save_all({"folded": "1", "recent": "2", "none": ""})
    assert console.flash.changes == changes


def test_an_erased_blob_stays_erased_through_compaction_and_folding(new_console):
    console = new_console(pc=True)
    console.store.save("game", "1")
    console.fold().store.save("game", "")
    console.fill_journal()
    console.store.save("filler", "x" * 200)
    assert console.reload().store.names() == ["filler"]
    assert console.fold().store.names() == []


@pytest.mark.parametrize("pc", [False, True])
def test_a_thousand_saves_erase_few_sectors_and_never_the_fat(new_console, pc):
    console = new_console(pc=pc)
    console.save_all(TEN)
    erases = console.flash.chip.erases
    erases.clear()
    for number in range(1000):
        console.store.save("small game 3", f"x{number:019}")
    assert 0 < erases.total() <= 50 and console.flash.drive_start not in erases
    assert console.reset().blobs() == {**TEN, "small game 3": f"x{999:019}"}


def test_the_copies_share_no_sector_with_anything_else_on_a_fragmented_drive(new_console):
    files = {f"lib/{number}.py": bytes([number]) * 1500 for number in range(120)}
    flash = Flash(files)
    for path in list(files)[::2]:
        flash.delete(path)
        del files[path]
    console = new_console(flash)
    flash.chip.erases.clear()
    console.save_all(FULL)
    console.fold().fold()
    erased = flash.chip.erases.keys() - {0}
    assert len(erased) > 30
    for sector in erased:
        victim = console.clone()
        victim.flash.chip.erase(sector)
        left = victim.flash.files()
        assert files.items() <= left.items()
        contents = slice(layout.PADDING, -layout.PADDING)
        assert any(left.get(p[1:], b"")[contents] == flash.read(p)[contents] for p in layout.COPIES)


def test_a_usual_start_and_save_import_nothing_more(console):
    console.save_all(FULL)
    console.fold().reset()
    console.save_all({"/settings": "1", "new": "2"})
    assert console.blobs(FULL) == FULL
    assert console.imported_at_boot == {*USUAL_MODULES, "snail.saves.startup", "snail.saves.system"}
    assert console.imported == USUAL_MODULES


def test_a_save_that_finds_no_ram_is_tried_again_once_room_is_made(console):
    def exhausted(*_):
        raise MemoryError

    saver = console.saver()
    console.modules["snail.saves.fold"] = SimpleNamespace(fold=exhausted)
    saver.make_room = lambda: console.modules.pop("snail.saves.fold")
    for name in "abcde":
        saver.put(name, "x" * 1000)
    saver.flush(0, True)
    assert "snail.saves.fold" in console.imported and not saver.pending and not saver.notice


@pytest.mark.parametrize(("blobs", "pc", "folds"), [("ab", 0, 0), ("abc", 0, 1), ("abc", 1, 0)])
def test_a_journal_that_is_nearly_full_is_folded_before_an_app_opens(console, blobs, pc, folds):
    stored = dict.fromkeys(blobs, "x" * 1000)
    console.save_all(stored)
    console.flash.pc_attached = bool(pc)
    console.store.tidy(1365)
    assert (console.room() > 4000) == folds and not console.store.notice
    console.store.save("later", "1")
    assert console.reset().blobs() == {**stored, "later": "1"}


def test_the_store_keeps_nothing_of_a_fold_so_that_the_shell_can_unload_it(console):
    console.save_all(dict(list(FULL.items())[:5]))
    assert "snail.saves.fold" in console.imported
    kept = {type(value).__module__ for value in vars(console.store).values()}
    assert {name for name in kept if name.startswith("snail")} <= USUAL_MODULES


def test_a_fold_feeds_the_watchdog_only_when_it_is_armed(console):
    console.save_all(FULL)
    console.fill_journal()
    erases, fed_at = console.flash.chip.erases, []
    vars(console.watchdog).update(mode="RESET", feed=lambda: fed_at.append(erases.total()))
    start = erases.total()
    console.store.save("last", "x" * 200)
    marks = [start, *fed_at, erases.total()]
    assert marks[-1] - start > 20
    assert max(after - before for before, after in zip(marks, marks[1:], strict=False)) <= 6


def test_the_saves_survive_being_copied_as_files(new_console, console):
    console.save_all(FULL)
    files = dict(reversed(console.fold().flash.files().items()))
    other = new_console(Flash({"first": b"x", **files}))
    assert other.blobs() == FULL and not other.store.notice
    other.store.save("more", "1")
    assert other.fold().blobs() == {**FULL, "more": "1"}


def test_the_limit_of_a_blob_is_in_bytes(console):
    console.store.save("game", "é" * 512)
    with pytest.raises(ValueError, match="1024 bytes"):
        console.store.save("game", "é" * 512 + "x")
    assert console.reset().store.load("game") == "é" * 512


def test_past_64_full_blobs_a_save_is_refused_until_one_is_erased(console):
    stored = {**FULL, "/settings": "s" * 1024}
    console.save_all(stored)
    with pytest.raises(console.SaveError, match="no room"):
        for number in range(20):
            console.store.save(f"extra {number}", "x" * 1024)
            stored[f"extra {number}"] = "x" * 1024
    assert console.reset().blobs() == stored
    console.save_all({"extra 0": "y" * 1024, "extra 1": "", "last": "z" * 1024})
    assert console.reset().store.load("last") == "z" * 1024


@pytest.mark.parametrize("remedy", ["eject", "reset"])
def test_a_full_journal_under_a_pc_says_what_to_do(new_console, remedy):
    console, stored = new_console(pc=True), {name: name * 1024 for name in "abc"}
    console.save_all(stored)
    assert "Eject" in refusal(console, "d", "d" * 1024)
    assert console.reload().blobs() == stored
    if remedy == "eject":
        console.flash.pc_attached = False
    else:
        console.reset()
    console.store.save("d", "d" * 1024)
    assert console.reset().blobs() == {**stored, "d": "d" * 1024}


def test_saving_goes_on_after_the_cable_is_pulled(new_console):
    console = new_console(pc=True)
    console.flash.pull_cable()
    for number in range(500):
        console.store.save("game", str(number))
    assert console.reset().blobs() == {"game": "499"}


def test_a_drive_too_full_for_the_copies_leaves_the_journal_working(new_console):
    console = new_console(start=False)
    fill_drive(console.flash)
    console.reset()
    stored = {}
    for number in range(30):
        stored["abc"[number % 3]] = f"{number:01024}"
        console.save_all(stored)
    assert "drive is full" in refusal(console, "d", "d" * 1024)
    assert console.reset().blobs() == stored
    console.flash.delete("ballast")
    console.store.save("d", "d" * 1024)
    assert console.reset().blobs() == {**stored, "d": "d" * 1024}


def test_a_drive_filled_later_takes_no_room_from_the_saves(console):
    fill_drive(console.flash)
    console.save_all(FULL)
    assert console.reset().blobs() == FULL


def test_a_file_in_the_folders_place_is_reported(new_console):
    console = new_console(Flash({"saves": b"mine"}))
    console.save_all({name: name * 1024 for name in "abc"})
    assert "cannot be written" in refusal(console, "d", "d" * 1024)
    assert console.flash.read("saves") == b"mine" and console.flash.pc_may_write


def test_a_drive_that_the_owner_made_writable_stays_so(console):
    console.flash.remount("/", readonly=False)
    console.save_all(dict(list(FULL.items())[:5]))
    assert console.flash.code_may_write


def test_running_out_of_memory_in_a_fold_keeps_the_old_blob(console):
    blob = console.fill_journal()

    def exhausted(*_):
        raise MemoryError

    console.modules["snail.saves.fold"] = SimpleNamespace(fold=exhausted)
    assert "memory" in refusal(console, "filler", "x" * 200)
    assert console.flash.pc_may_write and console.store.load("filler") == blob
