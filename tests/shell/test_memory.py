"""When garbage is collected, which modules stay in RAM, and when the firmware starts afresh."""

import random
from types import SimpleNamespace

import pytest

from host_sim.drive import build
from snail.shell import memory


class Heap:
    """A heap that is collected by itself when a frame's garbage does not fit."""

    def __init__(self, free):
        self.most = self.free = free
        self.planned = self.forced = self.asked = 0

    def fill(self, size):
        if self.free - size < 11_000:  # the reserve, and holes that are too small
            self.forced, self.free = self.forced + 1, self.most
        self.free -= size

    def collect(self):
        self.planned, self.free = self.planned + 1, self.most

    def mem_free(self):
        self.asked += 1
        return self.free


def played(monkeypatch, free, garbage, in_play=True):
    heap = Heap(free)
    monkeypatch.setattr(memory, "gc", SimpleNamespace(collect=heap.collect, mem_free=heap.mem_free))
    owner = memory.Memory()
    for frame, size in enumerate(garbage):
        heap.fill(size)
        if frame >= owner.next_check:
            owner.check_heap(frame, in_play)
    return heap


def test_a_game_is_collected_between_its_frames_and_seldom(monkeypatch):
    garbage = random.Random(1).choices([1300, 2100, 3200], k=1000)
    heap = played(monkeypatch, 52_000, garbage)
    fewest = sum(garbage) / (52_000 - 11_000)
    assert heap.forced == 0
    assert fewest < heap.planned < 1.7 * fewest and heap.asked < 1.5 * heap.planned


def test_a_busy_spell_after_a_calm_one_is_still_collected_between_frames(monkeypatch):
    assert played(monkeypatch, 52_000, ([1800] * 170 + [2800] * 30) * 10).forced == 0


def test_an_app_that_waits_for_presses_is_collected_while_it_waits(monkeypatch):
    garbage = random.Random(1).choices([2000, 30_000], k=200)
    assert played(monkeypatch, 70_000, garbage, in_play=False).forced == 0


def test_a_nearly_full_heap_is_not_collected_after_every_frame(monkeypatch):
    heap = played(monkeypatch, 15_000, [2000] * 1000)
    assert heap.planned < 20 < heap.forced


def test_code_that_opens_an_app_or_builds_a_level_is_not_kept(boot):
    sim = boot("trail")
    sim.press("ok")
    loaded = set(sim.machine.runtime.modules)
    assert {"snail.arcade.world", "snail.arcade.terrain"} <= loaded
    gone = f"{memory._BRIEF} {memory._FOR_SCREENS} hardware.wiring".split()
    assert not loaded & {f"snail.{name}" for name in gone}
    assert all(f"lib/snail/{name.replace('.', '/')}.py" in build.firmware() for name in gone)


@pytest.mark.parametrize(("left_behind", "reloads"), [(8000, False), (10_000, True)])
def test_the_firmware_reloads_once_apps_have_left_many_names_behind(run_app, left_behind, reloads):
    sim = run_app("def draw(): pass")
    sim.press("back", "ok")
    first, module = sim.shell, sim.machine.runtime.modules["snail.shell.memory"]
    with_free_heap(sim, module.gc.mem_free() - left_behind)
    sim.press("back")
    sim.wait(3000)
    assert (sim.shell is not first) == reloads and sim.lines[0].startswith("Snailbox")


def with_free_heap(sim, free):
    module = sim.machine.runtime.modules["snail.shell.memory"]
    module.gc = SimpleNamespace(collect=int, enable=int, mem_free=lambda: free)


@pytest.mark.parametrize(("before", "reloads"), [("timer", False), ("billy", True)])
def test_an_app_with_little_room_gets_a_fresh_heap_only_after_other_apps(boot, before, reloads):
    sim = boot()
    first = sim.shell
    with_free_heap(sim, 40_000)
    sim.open(before)
    sim.hold("back", 1500)
    sim.shell.launcher.wanted = "timer.py"
    sim.wait(4000)
    assert (sim.shell is not first) == reloads and sim.app == "timer"


@pytest.mark.parametrize(("free", "keeps"), [(60_000, True), (20_000, False)])
def test_glyphs_are_kept_between_frames_unless_ram_is_tight(run_app, free, keeps):
    sim = run_app("import snail\ndef draw(): snail.text(str(snail.now()))")
    with_free_heap(sim, free)
    sim.press("up", "up", "up")
    sheets = sim.machine.runtime.modules["snail.ui.sheet"]._open.values()
    assert any(sheet.tables[0] for sheet in sheets) == keeps
    assert sim.picture.getbbox()


@pytest.mark.parametrize("last_line", ["", "raise KeyboardInterrupt"])
def test_a_large_app_whose_source_does_not_fit_in_ram_is_imported(boot, last_line):
    source = "import snail\ndef draw(): snail.text(__file__)\n" + "#\n" * 7000 + last_line
    sim = boot(files={"apps/large.py": source}, strict=False)

    def no_room(*_):
        raise MemoryError

    sim.machine.runtime.modules["snail.shell.memory"].builtins.compile = no_room
    sim.shell.launcher.wanted = "large.py"
    sim.wait(1500)
    if last_line:
        assert sim.lines[0] == "large.py line 7003" and "KeyboardInterrupt" in sim.lines
    else:
        assert sim.lines[0].endswith("apps/large.py")


def test_making_room_lets_go_of_enlarged_digits(run_app):
    sim = run_app("def draw(): snail.big('18')", "eink42")
    modules, before = sim.machine.runtime.modules, sim.picture.tobytes()
    assert modules["snail.ui.zoom"]._made
    sim.shell.make_room()
    assert not {"snail.ui.big", "snail.ui.zoom"} & set(modules)
    sim.press("ok")
    assert sim.picture.tobytes() == before
