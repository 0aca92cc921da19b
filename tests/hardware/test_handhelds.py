"""What ready-made handhelds add: other chips, other buttons, a DAC, colours and a battery."""

import pytest

from host_sim.devices.check import check_settings
from host_sim.devices.rig import LONG_OK_MS
from tests.hardware.frames import bands_of
from tests.hardware.test_boards import KEYS, push
from tests.support.pixels import words


@pytest.mark.parametrize(
    ("name", "platform", "nvm"),
    [
        ("pybadge", "MicroChip SAMD51", 8192),
        ("pygamer", "MicroChip SAMD51", 8192),
        ("magtag", "Espressif", 8192),
        ("badger2350", "RP2350", 4096),
        ("badger-w", "RP2040", 4096),
    ],
)
def test_a_board_saves_on_its_own_chips_flash_and_wakes_from_sleep(run_app, name, platform, nvm):
    app = "import sys, microcontroller\ndef key(k): snail.save(k)\ndef draw(): snail.text('x')"
    sim = run_app(app, name)
    assert (sim.globals["sys"].platform, len(sim.globals["microcontroller"].nvm)) == (platform, nvm)
    sim.wait(130_000)
    assert sim.rig.panel.asleep
    sim.hold("down", 100)
    assert not sim.rig.panel.asleep
    sim.press("up")
    sim.reboot()
    assert sim.blob() == "up"


def test_on_a_magtag_a_long_right_is_ok_and_a_long_left_is_back(run_app):
    sim = run_app(KEYS, "magtag")
    for button in "right", "left":
        for ms in LONG_OK_MS - 30, LONG_OK_MS + 400:
            push(sim, button, ms)
    assert sim.globals["keys"] == ["right", "ok", "left", "back"]
    push(sim, "left", LONG_OK_MS + 1100)
    sim.wait(2000)
    assert sim.app == ""


def test_a_long_press_that_wakes_a_magtag_is_only_its_long_meaning(run_app):
    sim = run_app(KEYS, "magtag")
    sim.wait(130_000)
    push(sim, "right", LONG_OK_MS + 200)
    assert sim.globals["keys"] == ["ok"]


def test_the_pybadges_start_and_select_do_nothing_until_they_are_chosen(run_app):
    sim = run_app(KEYS, "pybadge", settings={"SNAIL_PIN_OK": "2"})
    for button in "select", "ok", "start":
        sim.rig.pressed.add(button)
        sim.wait(30)
        sim.rig.pressed.clear()
        sim.wait(30)
        assert sim.globals["keys"] == ["ok"] * (button == "start")


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("pybadge", {"SNAIL_PIN_OK": "D5"}, "SNAIL_OK is 'd5'. Use one of 0, 1"),
        ("pybadge", {"SNAIL_PIN_OK": "0"}, "Two buttons have the same place"),
        ("pybadge", {"SNAIL_BUTTONS": "stick"}, "This board has no stick"),
        ("oled", {"SNAIL_BUTTONS": "register"}, "This board has no shift register"),
        ("oled", {"SNAIL_PIN_OK": "none"}, "This board has no pin NONE"),
    ],
)
def test_wrong_buttons_are_named_on_the_screen_and_by_doctor(boot, name, settings, message):
    sim = boot(None, name, settings=settings, strict=False)
    assert message in words(sim)
    found = check_settings(sim.drive.files["settings.toml"], sim.rig.handheld.board_id)
    assert [message in problem for problem in found] == [True]


def test_a_stick_that_trembles_at_its_threshold_presses_once(run_app):
    sim = run_app(KEYS, "pygamer")
    for volts in 2.0, 2.5, 2.55, 2.5, 2.55, 2.4, 1.65, 0.8, 0.7:
        sim.set_pin("JOYSTICK_X", volts)
        sim.wait(20)
    assert sim.globals["keys"] == ["right", "left"]


@pytest.mark.parametrize("name", ["pybadge", "magtag"])
def test_the_speaker_sounds_and_its_pins_are_freed(run_app, name):
    sim = run_app("def key(k): snail.tone(440, 200)\ndef draw(): pass", name)
    sim.press("up")
    sim.wait(500)
    ((_, hertz, ms),) = sim.sounds
    assert (hertz, ms) == (440, pytest.approx(200, abs=5))
    assert (sim.pin("SPEAKER").use, sim.pin("SPEAKER_ENABLE").use) == ("free", "free")


def choose_colours(sim, presses):
    sim.open("Settings")
    sim.press("down", "down", "down", *["right"] * presses)


@pytest.mark.parametrize("name", ["pybadge", "picosystem", "waveshare-lcd13"])
def test_colours_change_at_once_and_are_kept(boot, name):
    sim = boot(None, name)
    before = sim.picture.tobytes()
    choose_colours(sim, 1)
    assert "> Colours  amber" in sim.lines
    sim.press("back", "down")
    sim.reboot()
    shown = {colour for _, colour in sim.rig.panel.in_colour().getcolors()}
    assert shown == {(255, 178, 0), (24, 12, 0)}
    assert (sim.picture.mode, sim.picture.tobytes()) == ("1", before)


def test_every_pair_of_colours_is_one_light_and_one_dark_and_pictures_know_which(boot):
    sim = boot(None, "pybadge")
    choose_colours(sim, 0)
    seen = set()
    for _ in sim.shell.panel.colours:
        paper_is_dark = not sim.picture.getpixel((0, 0))
        assert (len(sim.picture.getcolors()), sim.shell.screen.layout.lit) == (2, paper_is_dark)
        seen.add(frozenset(colour for _, colour in sim.rig.panel.in_colour().getcolors()))
        sim.press("right")
    assert (len(seen), "> Colours  white" in sim.lines) == (6, True)


def test_a_screen_without_colours_offers_none(boot):
    sim = boot(None, "badger2350")
    sim.open("Settings")
    assert "Turn screen" in sim.text and "Colours" not in sim.text


def test_a_large_lcd_is_sent_only_what_differs_and_is_handed_back_as_it_was(driver):
    board = driver("picosystem")
    model = board.sim.rig.panel
    board.show(bands_of({(5, 3)}, 240, 240))
    before = model.bytes_received
    board.show(bands_of({(5, 3), (150, 100)}, 240, 240))
    assert 40 * 32 < model.bytes_received - before < 40 * 32 + 100
    board.call("close")
    assert model._registers[0x36] == b"\x04"


@pytest.mark.parametrize(("name", "pin"), [("pybadge", "TFT_LITE"), ("picosystem", "BACKLIGHT")])
def test_a_boards_backlight_follows_the_contrast_and_is_off_in_sleep(driver, name, pin):
    board, seen = driver(name), []
    for call in ("dim", 2), ("sleep", True), ("sleep", False), ("dim", 5):
        board.call(*call)
        seen.append(round(board.sim.pin(pin).duty, 2))
    assert seen == [0.2, 0, 0.2, 1]


# The dividers are those of the makers' own libraries.
@pytest.mark.parametrize(
    ("name", "pins", "shown"),
    [
        ("pybadge", {"A6": 4.2 / 2}, "100%"),
        ("pygamer", {"A6": 3.83 / 2}, "50%"),
        ("magtag", {"BATTERY": 3.4 / 2}, "0%"),
        ("badger2350", {"VBAT_SENSE": 3.7 / 2}, "20%"),
        ("picosystem", {"BAT_SENSE": 4.0 / 3}, "80%"),
        ("badger-w", {"VOLTAGE_MONITOR": 2.9 / 3}, "2.9 V"),
        ("badger", {"VBAT_SENSE": 3.9 / 3}, "3.9 V"),
        # Two weak cells, which are also the supply, read like a third of 3.3 V.
        ("badger", {"VBAT_SENSE": 1.1, "REF_1V2": 1.24 * 3.3 / 2.6}, "2.6 V"),
        ("badger-w", {"VOLTAGE_MONITOR": 4.9 / 3}, None),
        ("badger", {"VBAT_SENSE": 0.0}, None),
        ("badger", {"REF_1V2": 0.0}, None),
        ("oled", {}, None),
    ],
)
def test_the_launcher_shows_the_battery(boot, name, pins, shown):
    sim = boot(None, name, pins=pins)
    assert sim.lines[0].split("  ")[1:-1] == [shown] * bool(shown)
    assert [sim.pin(pin).use for pin in pins] == ["free"] * len(pins)


def test_the_battery_is_steady_under_noise_and_follows_a_real_fall_on_sleeping_eink(boot):
    sim = boot(None, "magtag", pins={"BATTERY": 3.815 / 2})
    sim.set_pin("BATTERY", 3.8 / 2)
    sim.press("down")
    assert "50%" in sim.lines[0]
    sim.set_pin("BATTERY", 3.6 / 2)
    sim.wait(700_000)
    assert ("10%" in sim.lines[0], sim.rig.panel.asleep) == (True, True)


def test_the_battery_can_be_left_out_and_a_wrong_setting_is_a_notice(boot):
    assert "%" not in boot(None, "pybadge", settings={"SNAIL_PIN_BATTERY": "none"}).text
    sim = boot(None, "pybadge", settings={"SNAIL_BATTERY_KIND": "nimh"})
    assert "SNAIL_BATTERY_KIND is 'nimh'. Use one of lipo, other" in words(sim)


def test_a_pico_loads_none_of_this(boot):
    loaded = {name.rpartition(".")[2] for name in boot(None, "oled").machine.runtime.modules}
    assert not loaded & {"battery", "gauge", "lcd", "long_press", "boards", "analogio"}


def test_the_badger_2350_redraws_quickly_and_cleans_slowly(driver):
    board, times = driver("badger2350"), []
    for _ in range(2):
        board.show(bands_of({(5, 3)}, 264, 176))
        start, end = board.sim.rig.panel._refreshing
        times.append(round(end - start))
        board.settle()
    assert times == [1680, 840]
