"""QR codes, read by ZXing from what the panel shows."""

import pytest
import zxingcpp
from PIL import Image, ImageOps

from host_sim.devices.catalog import HANDHELDS

URL = "https://example.org/snail"
SHOW = "text = %r\ndef draw():\n    snail.center(True)\n    snail.qr(text)\n"


def scan(sim):
    """What a reader finds that takes neither inverted nor mirrored codes."""
    picture = sim.picture.convert("L")
    large = picture.resize((4 * picture.width, 4 * picture.height), Image.Resampling.NEAREST)
    (found,) = zxingcpp.read_barcodes(large, zxingcpp.BarcodeFormat.QRCode, try_invert=False)
    corners = found.position
    assert corners.top_left.x < corners.top_right.x and corners.top_left.y < corners.bottom_left.y
    return found.bytes.decode()


@pytest.mark.parametrize("panel", HANDHELDS)
def test_it_is_read_on_every_panel_among_text(run_app, panel):
    sim = run_app(SHOW % URL + "    snail.small('Scan me')\nsnail.hint(back='menu')", panel)
    assert scan(sim) == URL and sim.fits


def test_every_version_is_read_when_full_and_when_barely_needed(run_app):
    sim = run_app(SHOW % "")
    for capacity in 0, 17, 32, 53, 78, 106, 134, 154, 192, 229:
        for length in max(1, capacity), capacity + 1:
            sim.globals["text"] = text = (URL * 10)[:length]
            sim.press("ok")
            assert scan(sim) == text


def test_it_holds_utf_8(run_app):
    assert scan(run_app(SHOW % "Schnecke für 5 €, улитка")) == "Schnecke für 5 €, улитка"


@pytest.mark.parametrize(("panel", "scale"), [("oled", 2), ("eink29", 4), ("eink42", 10)])
def test_it_takes_the_largest_whole_scale_and_has_four_light_modules_round_it(
    run_app, panel, scale
):
    sim = run_app(SHOW % "snail", panel)
    (mark,) = sim.shell.screen.marks
    square = sim.picture.convert("L").crop(
        (mark.x, mark.y, mark.x + 29 * scale, mark.y + 29 * scale)
    )
    assert ImageOps.invert(square).getbbox() == (4 * scale, 4 * scale, 25 * scale, 25 * scale)


def test_a_text_is_encoded_once(run_app):
    sim = run_app(SHOW % URL)
    (before,) = sim.shell.screen.marks
    sim.press("ok")
    assert sim.shell.screen.marks[0].painter is before.painter


@pytest.mark.parametrize(
    ("text", "words"), [("é" * 116, "up to 230 bytes, not 232"), (7, "qr() needs")]
)
def test_bad_text_is_refused_on_the_apps_line(run_app, text, words):
    (fault,) = run_app(SHOW % text, strict=False).faults
    assert words in fault and 'probe.py", line 5' in fault
