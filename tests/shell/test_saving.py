"""Saves through the whole firmware. tests/saves/ has the store and the power cuts."""

import pytest

from host_sim.devices.flash.chip import ERASE_STEPS
from tests.support.pixels import words

COUNTER = """
count = int(snail.load().strip() or 0)
def bump():
    global count
    count += 1
    snail.save(str(count) + " " * PADDING)
def key(k):
    if k == "up": bump()
    if k == "ok": snail.every(20)
def tick(): bump()
def draw(): snail.text(str(count))
PADDING = 0
"""


def test_what_a_press_saves_is_on_flash_before_its_frame_shows(run_app):
    sim, seen = run_app(COUNTER), []
    sim.on_frame = lambda: seen.append((sim.lines[0], sim.blob()))
    sim.press(*["up"] * 5)
    assert seen == [(str(n), str(n)) for n in range(1, 6)]
    sim.reboot()
    assert sim.lines == ["5"]


def test_on_e_ink_the_journal_is_folded_during_a_refresh_and_not_before_one(run_app):
    sim, waited = run_app(COUNTER.replace("PADDING = 0", "PADDING = 500"), "eink29"), []
    erases = sim.machine.flash.chip.erases
    sim.on_frame = lambda: waited.append(erases.total() - before)
    at_first = erases.total()
    for _ in range(20):
        before = erases.total()
        sim.press("up")
    assert erases.total() > at_first and waited == [0] * 20
    sim.reboot()
    assert sim.lines == ["20"]


def test_an_unchanged_blob_writes_nothing(run_app):
    sim = run_app("def key(k): snail.save('same')\ndef draw(): pass")
    sim.press("ok")
    changes = sim.drive.flash.changes
    sim.press("ok", "ok", "back", "ok")
    assert sim.drive.flash.changes == changes


def test_saving_at_every_tick_is_thinned_and_never_far_behind(run_app):
    sim = run_app(COUNTER)
    sim.press("ok")
    changes = sim.drive.flash.changes
    sim.wait(60_000)
    assert sim.drive.flash.changes - changes <= 16
    assert 0 <= int(sim.lines[0]) - int(sim.blob()) <= 200


@pytest.mark.parametrize("how", ["close", "reload"])
def test_the_last_of_a_stream_of_saves_is_kept(run_app, how):
    sim = run_app(COUNTER)
    sim.press("ok")
    sim.wait(1000)
    last, variables = [], sim.globals
    variables["stop"] = lambda: last.append(variables["count"])
    if how == "close":
        sim.press("back")
    else:
        sim.copy({"apps/other.py": ""})
    assert int(sim.blob("probe")) == last[0] > 50


def test_a_save_past_the_limit_is_refused_and_the_old_one_stays(run_app):
    source = "def key(k): snail.save('é' * (512 if k == 'up' else 513))\ndef draw(): pass"
    sim = run_app(source, strict=False)
    sim.press("up", "down")
    assert "up to 1,024 bytes, not 1026" in words(sim)
    assert sim.blob("probe") == "é" * 512


def test_a_blob_follows_its_app_whatever_the_case_of_its_name(run_app):
    sim = run_app(COUNTER)
    sim.press("up", "up")
    source = sim.drive.files["apps/probe.py"]
    sim.copy({"apps/probe.py": None, "apps/PROBE.PY": source, "apps/a.py": ""})
    assert sim.lines == ["2"]


@pytest.mark.parametrize("cable", ["none", "attached", "pulled"])
def test_saving_goes_on_and_a_pc_can_still_copy(run_app, cable):
    sim = run_app(COUNTER + "PADDING = 200")
    flash = sim.drive.flash
    flash.pc_attached = cable != "none"
    if cable == "pulled":
        flash.pull_cable()
    sim.press(*["up"] * 60)
    sim.copy({"apps/new.py": ""})
    sim.reboot()
    assert sim.lines == ["60"]


def test_a_board_with_no_nvm_saves_in_files(run_app):
    sim = run_app(COUNTER, nvm_size=0)
    sim.press("up", "up")
    sim.reboot()
    assert sim.lines == ["2"]


def test_a_full_journal_says_what_to_do_once_and_the_save_lands_after_ejecting(boot):
    source = "import snail\ndef key(k): snail.save(__name__ * 340)\ndef draw(): snail.text('in')"
    sim = boot(files={f"apps/aa{n}.py": source for n in range(4)})
    sim.drive.flash.pc_attached = True
    for _ in range(3):
        sim.press("ok", "up", "back", "down")
    sim.press("ok", "up")
    assert sim.lines[0] == "Saves"
    assert "eject" in words(sim).lower()
    sim.press("back")
    sim.wait(10_000)
    assert sim.lines == ["in"]
    sim.drive.flash.pc_attached = False
    sim.wait(5000)
    sim.reboot()
    assert [sim.blob(f"aa{n}") for n in range(4)] == [f"aa{n}" * 340 for n in range(4)]


@pytest.mark.parametrize("steps", range(0, 24, 3))
def test_a_power_cut_in_mid_save_leaves_the_old_blob_or_the_new(run_app, steps):
    sim = run_app(COUNTER)
    sim.press("up")
    sim.drive.flash.chip.cut_after(steps)
    sim.set_button("up", True)
    sim.wait(15)
    sim.set_button("up", False)
    sim.wait(1000)
    assert sim.lines in (["1"], ["2"])
    assert sim.blob() == sim.lines[0]


def test_cuts_at_the_end_of_a_fold_cost_no_space(run_app):
    sim = run_app(COUNTER + "PADDING = 1000")
    flash = sim.drive.flash
    free, erase = flash.statvfs("/")[3], flash.chip.erase

    def cut_in_a_folder(sector):
        if b"SAVE    BIN " in flash.chip.cells[sector : sector + 4096]:
            flash.chip.erase = erase
            flash.chip.cut_after(ERASE_STEPS)
        erase(sector)

    for _ in range(6):
        flash.chip.erase = cut_in_a_folder
        while flash.chip.erase is cut_in_a_folder:
            before = sim.lines
            sim.set_button("up", True)
            sim.wait(15)
            sim.set_button("up", False)
            sim.wait(100)
        sim.wait(2000)
        assert sim.lines == before and flash.statvfs("/")[3] == free
