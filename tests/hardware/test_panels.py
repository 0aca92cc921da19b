"""Every panel shows exactly the frame that it is given."""

import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageChops

from host_sim.devices.catalog import HANDHELDS, MAGTAG_PANELS
from host_sim.devices.files import unused_files
from host_sim.drive import build
from host_sim.testing import BoardFault
from snail.hardware.strips import strip
from tests.hardware.frames import bands_of
from tests.support.pixels import inked, of_strips

PANELS = [name for name in HANDHELDS if name not in ("builtin", "badger-w", "pygamer")]  # repeats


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
    ("name", "setting"),
    [(name, "") for name in PANELS]
    + [("picosystem", "PANEL=builtin"), ("pybadge", "PANEL=builtin")]
    + [("eink213", f"EINK_OFFSET={offset}") for offset in (-8, 8, 16)]
    + [("eink29", "EINK_OFFSET=8"), ("oled", "PIN_RESET=none")]
    + [(name, "PIN_BUSY=none") for name in ("eink213", "waveshare29", "badger")],
)
def test_partial_updates_turns_and_sleep_keep_glass_and_frame_equal(driver, name, setting):
    settings = dict([f"SNAIL_{setting}".split("=")]) if setting else {}
    check_glass_follows_frame(driver(name, **settings), random.Random(name))


@pytest.mark.parametrize("glass", MAGTAG_PANELS)
def test_a_magtag_finds_which_glass_it_has(driver, monkeypatch, glass):
    fitted = replace(HANDHELDS["magtag"], controller=MAGTAG_PANELS[glass])
    monkeypatch.setitem(HANDHELDS, "magtag", fitted)
    board = driver("magtag")
    assert type(board.panel).__name__.lower() == glass.replace("-", "").lower()
    check_glass_follows_frame(board, random.Random(glass))
    board.settle()
    bands = noise(board.panel, random.Random(2))
    board.call("show", bands, dict.fromkeys(range(8), (0, 296)), True, False)
    assert board.sim.picture.tobytes() == expected(board.panel, bands, True)
    assert board.sim.rig.panel.refreshes == ["full"] + ["partial"] * 13 + ["full"]


def check_glass_follows_frame(board, chance):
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
            spans = scribble(board.panel, bands, chance)
            before = [bytes(band) for band in bands]
            board.show(bands, spans)
            assert bands == before


@pytest.mark.parametrize("name", PANELS)
def test_a_small_change_sends_little(driver, name):
    board = driver(name)
    bands = noise(board.panel, random.Random(1))
    for spans in None, {0: (0, 1)}:  # Blinka's displayio sends its first frame twice
        board.show(bands, spans)
        board.settle()
    before = board.sim.rig.panel.bytes_received
    bands[0][4:12] = bands[3][240:248] = b"changed!"
    board.show(bands, {0: (2, 6), 3: (120, 124)})
    board.settle()
    # Two cells of 4 x 16 pixels, and commands. A waveform that is sent is up to 212 bytes.
    most = {"picosystem": 300, "waveshare-lcd13": 300, "badger": 340, "waveshare29": 340}
    most = (most | {"weact29": 340, "magtag": 340, "pybadge": 300, "badger2350": 340}).get(
        name, 240 if not board.panel.lit else 40
    )
    assert 16 <= board.sim.rig.panel.bytes_received - before <= most


@pytest.mark.parametrize("name", HANDHELDS)
def test_a_built_drive_plays_on_its_handheld(boot, tmp_path, name):
    build.write(build.build(name), tmp_path)
    sim = boot("billy", drive=tmp_path)
    assert sim.rig.handheld is HANDHELDS[name]
    sim.press("up", "ok")
    assert "Bet 30" in sim.text
    assert inked(sim) == of_strips(sim.shell.screen.shown)


@pytest.mark.parametrize("x", [0, 295])
def test_a_change_in_one_column_keeps_to_the_uc8151s_smallest_window(driver, x):
    board = driver("badger")
    board.show(bands_of(set(), 296, 128))
    board.settle()
    board.show(bands_of({(x, 20)}, 296, 128), {1: (x, x + 1)})
    assert (inked(board.sim), board.sim.rig.panel.abuses) == ({(x, 20)}, [])


def test_a_wrong_ram_offset_shows(driver):
    board = driver("eink213")
    model = board.sim.rig.panel
    model.glass = replace(model.glass, offset=8)
    bands = noise(board.panel, random.Random(1))
    board.show(bands)
    assert board.sim.picture.tobytes() != expected(board.panel, bands)


@pytest.mark.parametrize("name", ["oled", "oled-i2c", "sh1106", "sh1106-i2c", "macropad"])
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


@pytest.mark.parametrize("name", HANDHELDS)
def test_a_panel_works_without_the_files_that_it_is_said_not_to_need(boot, name):
    unused = unused_files(name)
    assert len(unused) > 10 and unused <= build.firmware().keys()
    sim = boot(None, name, files=dict.fromkeys(unused))
    assert inked(sim) == of_strips(sim.shell.screen.shown) != set()


@pytest.mark.parametrize("name", ["oled", "eink29", "eink154", "eink42"])
def test_adafruits_drivers_are_unloaded_after_start_up(boot, name):
    modules = boot(None, name).machine.runtime.modules
    assert not [module for module in modules if module.startswith("adafruit")]


@pytest.mark.parametrize(
    ("name", "settings", "mhz"),
    [("eink29", {}, 4), ("eink42", {"SNAIL_SPI_MHZ": "10"}, 10), ("badger", {}, 12)],
)
def test_the_eink_bus_is_slow_enough_for_jumper_wires_unless_set(driver, name, settings, mhz):
    assert driver(name, **settings).panel.spi.frequency == mhz * 1_000_000


def test_the_lcds_backlight_is_on_except_in_sleep(driver):
    board, seen = driver("waveshare-lcd13"), []
    for call in ("dim", 1), ("sleep", True), ("sleep", False):
        board.call(*call)
        seen.append(board.sim.rig.driven("backlight"))
    assert seen == [True, False, True]


@given(
    st.sets(st.tuples(st.integers(0, 8), st.integers(0, 47))),
    st.integers(-15, 47),
    st.integers(0, 4),
    st.integers(5, 9),
    st.tuples(st.booleans(), st.booleans(), st.booleans()),
)
def test_a_strip_equals_its_per_pixel_version(dots, top, left, right, order):
    top_first, left_first, inverted = order
    xs = range(left, right)[:: 1 if left_first else -1]
    ys = range(top, top + 16)[:: 1 if top_first else -1]
    bits = "".join("01"[((x, y) in dots) != inverted] for x in xs for y in ys)
    options = {"top_first": top_first, "left_first": left_first, "inverted": inverted}
    made = strip(bands_of(dots, 9, 48), top, left, right, **options)
    assert made == int(bits, 2).to_bytes(2 * len(xs))
