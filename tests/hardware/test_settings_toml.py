"""settings.toml as people write and save it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from host_sim.devices.catalog import HANDHELDS
from host_sim.devices.check import check_settings
from host_sim.drive import settings
from host_sim.testing import BoardFault
from snail.hardware import HardwareError
from snail.hardware.settings import parse
from tests.support.pixels import words

CLEAN = 'SNAIL_PANEL = "eink29"\nSNAIL_PIN_OK = "GP9"\nSNAIL_START = "billy"\n'
SAME = {
    "lower case": CLEAN.lower(),
    "upper case": CLEAN.upper(),
    "BOM": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last newline": CLEAN.rstrip(),
    "tight": CLEAN.replace(" ", ""),
    "loose": CLEAN.replace("SNAIL", "\t SNAIL").replace('"\n', ' "  \n\n'),
    "no-break spaces": "\xa0" + CLEAN.replace(" ", "\xa0"),
    "no quotes": CLEAN.replace('"', ""),
    "single quotes": CLEAN.replace('"', "'"),
    "curly quotes": CLEAN.replace(' "', " \u201c").replace('"', "\u201d"),
    "comments": '# SNAIL_PANEL = "oled"\n' + CLEAN.replace("\n", ' # "caf\xe9"\n'),
    "other keys": 'CIRCUITPY_WIFI_SSID = "home"\n' + CLEAN,
    "exported": CLEAN.replace("SNAIL", "export SNAIL"),
    "quoted keys": CLEAN.replace("SNAIL", '"SNAIL').replace(" =", '" ='),
    "dashes": CLEAN.replace("_", "-"),
    "set": CLEAN.replace("SNAIL", "set SNAIL"),
    "dots": CLEAN.replace("_", "."),
    "other comments": '; SNAIL_PANEL = "oled"\n// SNAIL_PANEL = "oled"\n' + CLEAN,
    "said twice": CLEAN + CLEAN.lower(),
    "Windows-1252 comments": ("# caf\xe9\n" + CLEAN.replace("\n", " # \xe9\n")).encode("cp1252"),
}


def saved(form):
    return SAME[form] if isinstance(SAME[form], bytes) else SAME[form].encode()


@pytest.mark.parametrize("form", SAME)
def test_every_form_gives_the_same_keys(form):
    warnings = []
    keys = {key: value.lower() for key, value in parse(saved(form), warnings).items()}
    assert warnings == []
    assert keys == {"SNAIL_PANEL": "eink29", "SNAIL_PIN_OK": "gp9", "SNAIL_START": "billy"}


def test_a_quoted_value_keeps_its_hash_and_apostrophe():
    assert parse('SNAIL_START = "Zo\xeb\u2019s #1" # x'.encode()) == {
        "SNAIL_START": "Zo\xeb\u2019s #1"
    }


@pytest.mark.parametrize("form", ["lower case", "upper case", "BOM", "CRLF"])
def test_each_form_gives_the_same_handheld(boot, form):
    sim = boot(files={"settings.toml": SAME[form]})
    assert (sim.picture.size, sim.app, sim.rig.wires["ok"]) == ((296, 128), "billy", 9)
    before = sim.text
    sim.press("ok")
    assert sim.text != before


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('SNAIL_PANEL = "eink99"', "SNAIL_PANEL is 'eink99'. Use one of badger2350-eink, builtin"),
        ("SNAIL_SPI_MHZ = 4000000", "SNAIL_SPI_MHZ is '4000000'. Use a whole number from 1 to 62"),
        ('SNAIL_PIN_DC = "GP99"', "no pin GP99. Set SNAIL_PIN_DC"),
        ('SNAIL_PIN_DC = "board_id"', "no pin BOARD_ID. Set SNAIL_PIN_DC"),
        ('SNAIL_PIN_DC = "GP17"', "SNAIL_PIN_CS and SNAIL_PIN_DC are both GP17"),
        ('SNAIL_PIN_SCK = "GP9"', "The display cannot start"),
        ('SNAIL_PANEL = "oled-i2c"\nSNAIL_PIN_SDA = "GP9"', "cannot start: Invalid pins"),
        (
            'SNAIL_PANEL = "eink213"\nSNAIL_EINK_OFFSET = 3',
            "OFFSET is '3'. Use one of -8, 0, 8, 16",
        ),
        ('SNAIL_PANEL = "oled"\nsnail_panel = "eink29"', "SNAIL_PANEL is set twice"),
        ('SNAIL_PANEL: "oled"', 'SNAIL_PANEL cannot be read. Write it as KEY = "value"'),
        ('SNAIL_PANEL = "oled', 'as KEY = "value"'),
        ('SNAIL_PANEL = "caf\xe9"'.encode("cp1252"), "is not UTF-8"),
        (CLEAN.encode("utf-16"), "is UTF-16"),
        pytest.param("#" * 33_000, "is over 32 KB", id="huge"),
    ],
)
def test_the_console_says_why_the_display_cannot_start(boot, text, message):
    sim = boot(files={"settings.toml": text}, strict=False)
    assert message in sim.console
    assert "Traceback" not in sim.console
    if "cannot start" not in message:  # only the chip knows which pins its buses can use
        problems = check_settings(text if isinstance(text, bytes) else text.encode())
        assert [message in problem for problem in problems] == [True]


@pytest.mark.parametrize(("panel", "led"), [("oled", 25), ("badger", 25), ("thinkink", 13)])
def test_with_no_screen_the_led_blinks_and_the_reason_repeats_until_mended(boot, panel, led):
    sim = boot(None, panel, settings={"SNAIL_PIN_DC": "GP99"}, strict=False)
    sim.rig.wires["led"], levels = led, ""
    for _ in range(44):
        sim.wait(250)
        levels += "01"[sim.rig.driven("led")]
    assert levels in ("01" * 22, "10" * 22)
    assert sim.console.count("Snailbox has stopped. This board has no pin GP99") == 3
    sim.drive.keys.clear()
    sim.copy({"settings.toml": 'SNAIL_START = "billy"'})
    assert sim.app == "billy"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('SNAIL_PANNEL = "oled"', "SNAIL_PANNEL is not a setting"),
        ('PANEL = "eink29"', "PANEL is ignored. A key must start with SNAIL_"),
        ("SNAIL_START billy", "cannot be read"),
        ('SNAIL_TRACE = "yes"', "SNAIL_TRACE is ignored. Use 0 or 1"),
    ],
)
def test_a_lesser_mistake_is_a_notice_and_the_board_goes_on(boot, text, message):
    sim = boot(None, "eink29", files={"settings.toml": text})
    assert message in words(sim) and message in sim.console
    assert [message in problem for problem in check_settings(text.encode())] == [True]
    sim.press("back")
    sim.open("billy")
    assert sim.app == "billy"


@pytest.mark.parametrize(
    ("proper", "message", "ok"),
    [
        ("# nothing", "Rename settings.toml.txt to settings.toml", "GP9"),
        ('SNAIL_PIN_OK = "GP8"', "settings.toml.txt is ignored", "GP8"),
    ],
)
def test_a_misnamed_file_is_named_and_read_if_it_is_the_only_one(boot, proper, message, ok):
    sim = boot(files={"settings.toml": proper, "settings.toml.txt": 'SNAIL_PIN_OK = "GP9"'})
    assert message in sim.console
    assert f"GP{sim.shell.buttons.pins[4].id}" == ok


@pytest.mark.parametrize("panel", HANDHELDS)
def test_the_check_passes_every_new_drive(panel):
    assert check_settings(settings.starter(panel), HANDHELDS[panel].board_id) == []


def test_the_check_lists_every_problem_and_suggests_spellings():
    text = b'SNAIL_PIN_RIHGT = "GP9"\nSNAIL_PIN_UP = "9"\nSNAIL_PRESSED = "up"'
    first, *rest = check_settings(text, "raspberry_pi_pico_w")
    assert first.endswith("Did you mean SNAIL_PIN_RIGHT?")
    assert ["SNAIL_PRESSED" in rest[0], "no pin 9" in rest[1], len(rest)] == [True, True, 2]
    assert len(check_settings(text, "acme_gadget")) == 2  # its pins are not known


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('SNAIL_PIN_OK = "6"', "This board has no pin 6. Set SNAIL_PIN_OK"),
        ('SNAIL_PIN_OK = "GP2"', "SNAIL_PIN_UP and SNAIL_PIN_OK are both GP2"),
        ('SNAIL_PIN_OK = "gp18"', "SNAIL_PIN_SCK and SNAIL_PIN_OK are both GP18"),
        ('SNAIL_PIN_UP = "GP26"\nSNAIL_PIN_OK = "A0"', "SNAIL_PIN_UP and SNAIL_PIN_OK are both"),
        ('SNAIL_PRESSED = "up"', "Use one of low, high"),
    ],
)
def test_a_wrong_button_is_explained_on_the_screen_until_it_is_mended(boot, text, message):
    sim = boot(None, "eink29", files={"settings.toml": text}, strict=False)
    assert message in words(sim)
    sim.copy({"settings.toml": 'SNAIL_PANEL = "eink29"\nSNAIL_START = "billy"'})
    assert sim.app == "billy"


@pytest.mark.parametrize(
    ("panel", "library"),
    [
        ("oled", "adafruit_displayio_ssd1306"),
        ("oled-i2c", "adafruit_displayio_ssd1306"),
        ("eink42", "adafruit_epd/ssd1683"),
    ],
)
def test_a_missing_library_is_named(boot, panel, library):
    with pytest.raises(BoardFault, match=f"{library.replace('/', '.')}.*Run `snail install` again"):
        boot(None, panel, files={f"lib/{library}.py": None})


@pytest.mark.parametrize("form", SAME)
def test_a_tool_changes_one_key_in_any_form(form):
    data = saved(form)
    keys = {"SNAIL_PANEL": "oled", "SNAIL_START": "snake", "SNAIL_TRACE": "1"}
    assert parse(settings.changed(data, keys)) == parse(data) | keys


PIECES = (
    b"""SNAIL_PANEL SNAIL_PIN_OK SNAIL_SPI_MHZ snail export = " ' # : eink29 badger 4""".split()
)


@given(st.lists(st.sampled_from([*PIECES, b"\n", b" "]) | st.binary(max_size=2)))
def test_any_bytes_give_settings_or_an_explanation(pieces):
    data = b"".join(pieces)
    problems = check_settings(data)
    try:
        assert all(key.startswith("SNAIL_") for key in parse(data))
    except HardwareError as error:
        assert str(error).startswith("settings.toml") and f"{error}." in problems


@given(st.text(st.characters(exclude_categories=["C", "Z"], exclude_characters='"'), max_size=20))
def test_a_quoted_value_comes_back_as_it_was_written(value):
    assert parse(f'SNAIL_START = "{value}" # why'.encode()) == {"SNAIL_START": value}
