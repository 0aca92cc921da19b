"""Every panel shows exactly the frame that it is given."""

import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageChops

from host_sim.devices.catalog import HANDHELDS
from host_sim.drive import build
from host_sim.testing import BoardFault
from tests.support.pixels import inked, of_strips, to_strips

PANELS = [name for name in HANDHELDS if name != "builtin"]  # which is the macropad again


def expected(panel, bands, turned=False):
    """The frame as an image, by Pillow alone."""
    picture = Image.new("1", (panel.width, panel.height))
    for band, bits in enumerate(bands):
        data = bytes(bits)
        strip = Image.frombytes("1", (16, panel.width), data, "raw", "1;R")
        picture.paste(strip.transpose(Image.Transpose.TRANSPOSE), (0, 16 * band))
    picture = picture if panel.lit else ImageChops.invert(picture)
    return picture.rotate(180 * turned).tobytes()


def noise(panel, chance):
    return [bytearray(chance.randbytes(2 * panel.width)) for _ in range(0, panel.height, 16)]


def scribble(panel, bands, chance):
    spans = {}
    for band in chance.sample(range(len(bands)), chance.randint(1, 3)):
        left = chance.choice([0, chance.randrange(panel.width)])
        right = chance.choice([panel.width, left + 1, chance.randint(left + 1, panel.width)])
        bands[band][2 * left : 2 * right] = chance.randbytes(2 * (right - left))
        spans[band] = left, right
    return spans


@pytest.mark.parametrize(
    ("name", "offset"),
    [(name, "0") for name in PANELS] + [("eink213", "8"), ("eink213", "16"), ("eink29", "8")],
)
def test_partial_updates_turns_and_sleep_keep_glass_and_frame_equal(driver, name, offset):
    board, chance = driver(name, SNAIL_EINK_OFFSET=offset), random.Random(name)
    for turned in False, True:
        # A turn comes while the last refresh is still going on, as it can from Settings.
        board.call("turn", turned)
        board.settle()
        bands = noise(board.panel, chance)
        board.show(bands)
        for step in range(6):
            board.settle()
            if step == 3:
                board.call("sleep", True)
                assert board.sim.rig.panel.asleep
                board.call("sleep", False)
            assert board.sim.picture.tobytes() == expected(board.panel, bands, turned)
            board.show(bands, scribble(board.panel, bands, chance))


@pytest.mark.parametrize("name", PANELS)
def test_a_small_change_sends_little(driver, name):
    board = driver(name)
    bands = noise(board.panel, random.Random(1))
    for spans in None, {0: (0, 1)}:  # Blinka's displayio sends its first frame twice
        board.show(bands, spans)
        board.settle()
    before = board.sim.rig.panel.bytes_received
    board.show(bands, {0: (2, 6), 3: (120, 124)})
    board.settle()
    # Two cells of 4 x 16 pixels, and commands. The Badger's waveform is 212 bytes.
    most = {"picosystem": 300, "badger": 340}.get(name, 240 if not board.panel.lit else 40)
    assert 16 <= board.sim.rig.panel.bytes_received - before <= most


@pytest.mark.parametrize("name", HANDHELDS)
def test_a_built_drive_plays_on_its_handheld(boot, tmp_path, name):
    build.write(build.build(name), tmp_path)
    sim = boot("billy", drive=tmp_path)
    assert sim.rig.handheld is HANDHELDS[name]
    sim.press("up", "ok")
    assert "Bet 30" in sim.text
    assert inked(sim) == of_strips(sim.shell.screen.shown)


def test_a_wrong_ram_offset_shows(driver):
    board = driver("eink213")
    model = board.sim.rig.panel
    model.glass = replace(model.glass, offset=8)
    bands = noise(board.panel, random.Random(1))
    board.show(bands)
    assert board.sim.picture.tobytes() != expected(board.panel, bands)


@pytest.mark.parametrize("name", ["oled", "oled-i2c", "macropad"])
def test_contrast_rises_with_its_level_and_outlasts_sleep(driver, name):
    board, seen = driver(name), []
    for level in range(1, 6):
        for call in ("dim", level), ("sleep", True), ("sleep", False):
            board.call(*call)
        seen.append(board.sim.rig.panel.contrast)
    assert seen == sorted(set(seen))
    assert (seen[0] > 0, seen[-1]) == (True, 255)


def test_the_i2c_oled_is_found_at_its_other_address(boot):
    sim = boot(None, "oled-i2c")
    sim.rig.i2c_address = 0x3D
    sim.reboot()
    assert inked(sim) == of_strips(sim.shell.screen.shown) != set()


def test_a_silent_i2c_oled_is_named(boot):
    sim = boot(None, "oled-i2c")
    sim.rig.i2c_address = 0x27
    with pytest.raises(BoardFault, match="No OLED answers at I2C address 0x3C. Check its wires"):
        sim.press("down")
    with pytest.raises(BoardFault, match="No OLED answers at I2C address 0x3C or 0x3D"):
        sim.reboot()


def test_the_default_path_needs_no_other_panel_or_profile(boot):
    others = "boards builtin eink epd five keys oled_i2c panels ssd16xx uc8151"
    files = {f"lib/snail/hardware/{name}.py": None for name in others.split()}
    assert files.keys() <= build.firmware().keys()
    sim = boot(files=files)
    assert inked(sim) == of_strips(sim.shell.screen.shown) != set()


def test_bring_up_needs_only_the_chips_driver_and_leaves_none_behind(boot):
    rest = [path for path in build.firmware() if path.startswith("lib/adafruit_")]
    files = {path: None for path in rest if not path.endswith(("__init__.py", "ssd1680.py"))}
    sim = boot(None, "eink29", files=files)
    assert sim.rig.panel.refreshes == ["full"]
    assert not [name for name in sim.machine.runtime.modules if name.startswith("adafruit")]


DOTS = st.sets(st.tuples(st.integers(0, 8), st.integers(0, 47)))
TOP_ROW = to_strips({(x, 0) for x in range(9)}, 16)[0]


def test_the_fast_bit_moves_equal_their_per_pixel_versions(boot):
    module = boot(None, "eink29").machine.runtime.modules["snail.hardware.ssd16xx"]

    @given(DOTS, st.integers(-15, 47))
    def check(dots, top):
        rows = {(x, y - top) for x, y in dots if top <= y < top + 16}
        strip = module.rows_from(
            [s.to_bytes(18, "little") for s in to_strips(dots, 48)], top, TOP_ROW
        )
        assert of_strips([strip]) == rows
        mirrored = {(x, y - y % 8 + 7 - y % 8) for x, y in rows}
        assert of_strips([module.mirror_bytes(strip, TOP_ROW)]) == mirrored

    check()
