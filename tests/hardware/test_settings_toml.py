"""settings.toml as people write and save it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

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
    "said twice": CLEAN + CLEAN.lower(),
    "Windows-1252 comments": ("# caf\xe9\n" + CLEAN.replace("\n", " # \xe9\n")).encode("cp1252"),
}


def saved(form):
    return SAME[form] if isinstance(SAME[form], bytes) else SAME[form].encode()


@pytest.mark.parametrize("form", SAME)
def test_every_form_gives_the_same_keys(form):
    keys = {key: value.lower() for key, value in parse(saved(form)).items()}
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
        ('SNAIL_PANEL = "eink99"', "SNAIL_PANEL is 'eink99'. Use one of oled, builtin, eink154"),
        ('SNAIL_PANNEL = "oled"', "SNAIL_PANNEL is not a setting"),
        ('SNAIL_PIN_DC = "GP99"', "no pin GP99. Set SNAIL_PIN_DC"),
        ('SNAIL_PIN_DC = "board_id"', "no pin BOARD_ID. Set SNAIL_PIN_DC"),
        ('SNAIL_PIN_DC = "GP17"', "SNAIL_PIN_DC and SNAIL_PIN_CS are both GP17"),
        ('SNAIL_PIN_SCK = "GP9"', "The display cannot start"),
        ('SNAIL_PANEL = "oled-i2c"\nSNAIL_PIN_SDA = "GP9"', "cannot start: Invalid pins"),
        ('SNAIL_PANEL = "eink213"\nSNAIL_EINK_OFFSET = 3', "OFFSET is '3'. Use one of 0, 8, 16"),
        ('SNAIL_PANEL = "oled"\nsnail_panel = "eink29"', "sets SNAIL_PANEL twice"),
        ('SNAIL_PANEL: "oled"', 'write SNAIL_PANEL: "oled" as KEY = "value"'),
        ('SNAIL_PANEL = "oled', 'as KEY = "value"'),
        ('SNAIL_START = "caf\xe9"'.encode("cp1252"), "is not UTF-8"),
        (CLEAN.encode("utf-16"), "is UTF-16"),
    ],
)
def test_the_console_says_why_the_display_cannot_start(boot, text, message):
    sim = boot(files={"settings.toml": text}, strict=False)
    assert message in sim.console
    assert "Traceback" not in sim.console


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
    with pytest.raises(BoardFault, match=f"{library.replace('/', '.')}.*Copy all of lib/"):
        boot(None, panel, files={f"lib/{library}.py": None})


@pytest.mark.parametrize("form", SAME)
def test_a_tool_changes_one_key_in_any_form(form):
    data = saved(form)
    keys = {"SNAIL_PANEL": "oled", "SNAIL_START": "snake", "SNAIL_TRACE": "1"}
    assert parse(settings.changed(data, keys)) == parse(data) | keys


@given(
    st.lists(st.sampled_from([b"SNAIL_A", b"=", b'"', b"#", b"\n", b" "]) | st.binary(max_size=2))
)
def test_any_bytes_give_settings_or_an_explanation(pieces):
    try:
        assert all(key.startswith("SNAIL_") for key in parse(b"".join(pieces)))
    except HardwareError as error:
        assert str(error).startswith("settings.toml")
