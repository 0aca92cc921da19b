"""When an allocation fails, painting and sending go on in small pieces, to the same pixels."""

import itertools
import random

import pytest

from snail.hardware import strips
from snail.ui import sheet
from tests.support.pixels import inked

APP = """
def key(k): pass
def draw():
    snail.status("Left", "Right")
    snail.title("A title of some width")
    snail.image("billy")
    snail.row("A row", True, "value")
    snail.hint(ok="go")
"""


@pytest.mark.parametrize(
    ("top_first", "left_first", "inverted"), list(itertools.product([False, True], repeat=3))
)
def test_a_strip_made_in_pieces_equals_one_made_at_once(
    monkeypatch, top_first, left_first, inverted
):
    bands = [bytearray(random.Random(n).randbytes(600)) for n in range(2)]
    order = {"top_first": top_first, "left_first": left_first, "inverted": inverted}
    whole, real = strips.strip(bands, 5, 3, 300, **order), strips._at_once

    def narrow_only(bands, top, left, right, *rest):
        if right - left > 100:
            raise MemoryError
        return real(bands, top, left, right, *rest)

    monkeypatch.setattr(strips, "_at_once", narrow_only)
    assert bytes(strips.strip(bands, 5, 3, 300, **order)) == whole


@pytest.mark.parametrize("panel", ["oled", "eink29", "eink42"])
def test_a_screen_painted_in_small_tiles_equals_one_painted_at_once(run_app, panel):
    sim = run_app(APP, panel)
    screen, whole, widths = sim.shell.screen, inked(sim), []
    real = screen._frame.put

    def narrow_only(canvas):
        widths.append(canvas.right - canvas.left)
        if widths[-1] > 100:
            raise MemoryError
        real(canvas)

    screen._frame.put = narrow_only
    for band in screen.shown:
        band[:] = bytes(len(band))
    screen.forget()
    sim.press("down")
    assert widths[0] > 100 > widths[-1]
    assert inked(sim) == whole


def test_a_glyph_is_inflated_in_the_block_kept_for_that_which_is_then_kept_again(monkeypatch):
    whole, real = sheet.Font("12x24").line("Жук"), sheet.decompress

    def only_in_that_block(*arguments):
        if sheet._set_aside:
            raise MemoryError
        return real(*arguments)

    monkeypatch.setattr(sheet, "decompress", only_in_that_block)
    assert sheet.Font("12x24").line("Жук") == whole and any(whole)
    assert len(sheet._set_aside) == 1

    def never(*arguments):
        raise MemoryError

    monkeypatch.setattr(sheet, "decompress", never)
    with pytest.raises(MemoryError):
        sheet.Font("12x24").line("Жук")
    assert len(sheet._set_aside) == 1
