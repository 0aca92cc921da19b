"""Each big-integer trick against the plain per-pixel way."""

import io
import operator

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from host_sim.assets import icons
from snail.ui import mark, pbm, sheet
from snail.ui.basic import ICONS
from snail.ui.bitmap import from_columns, from_rows
from snail.ui.canvas import ADD, ERASE, FLIP, Canvas, Frame
from tests.support.pixels import of_strips, to_strips


@st.composite
def pictures(draw):
    width, height = draw(st.integers(1, 40)), draw(st.integers(1, 50))
    bits = draw(st.integers(0, 2 ** (width * height) - 1)) ^ draw(st.randoms()).getrandbits(999)
    dots = {divmod(at, height) for at in range(width * height) if bits >> at & 1}
    return width, height, dots


@st.composite
def areas(draw):
    left, top = draw(st.integers(0, 60)), draw(st.integers(0, 50))
    return left, top, draw(st.integers(left + 1, 100)), draw(st.integers(top + 1, 90))


def dots_of(left, top, right, bottom):
    return {(x, y) for x in range(left, right) for y in range(top, bottom)}


PLAIN_WAY = {FLIP: operator.xor, ADD: operator.or_, ERASE: operator.sub}
places = st.integers(-30, 90)
strokes = st.tuples(pictures(), places, places, st.sampled_from(list(PLAIN_WAY)), st.booleans())


@given(st.lists(st.tuples(areas(), areas(), st.lists(strokes, max_size=3)), max_size=3))
def test_a_canvas_replaces_its_area_with_exactly_what_was_painted_inside_it(paintings):
    frame, expected = Frame(100, 90), set()
    for area, clip, painting in paintings:
        canvas, painted = Canvas(*area), set()
        for (width, height, dots), x, y, mode, filled in painting:
            if filled:
                canvas.within(*clip).fill(x, y, width, height, mode)
                dots = dots_of(0, 0, width, height)
            else:
                canvas.within(*clip).draw(to_strips(dots, height), x, y, width, height, mode)
            painted = PLAIN_WAY[mode](painted, {(x + dx, y + dy) for dx, dy in dots})
        before, frame.spans = expected, {}
        expected = expected - dots_of(*area) | painted & dots_of(*area) & dots_of(*clip)
        frame.put(canvas)
        assert of_strips(frame.bands) == expected
        assert set(frame.spans) == {y >> 4 for _, y in before ^ expected}
        assert all(
            frame.spans[y >> 4][0] <= x < frame.spans[y >> 4][1] for x, y in before ^ expected
        )


@given(st.integers(2, 40), st.integers(2, 90), st.booleans())
def test_a_solid_is_a_rectangle_less_its_corners_if_rounded(width, height, rounded):
    expected = dots_of(0, 0, width, height)
    if rounded:
        expected -= {(x, y) for x in (0, width - 1) for y in (0, height - 1)}
    canvas = Canvas(0, 0, 50, 100)
    mark.paint(canvas, [mark.solid(1, 2, width, height, rounded)], 2, 3)
    assert of_strips(canvas.strips) == {(x + 3, y + 5) for x, y in expected}


@given(pictures())
def test_a_bitmap_gives_back_the_columns_that_it_was_made_of(picture):
    width, height, dots = picture
    columns = [sum(1 << y for at, y in dots if at == x) for x in range(width)]
    bitmap = from_columns(columns, height)
    assert (of_strips(bitmap.strips), bitmap.columns) == (dots, columns)


@pytest.mark.parametrize("name", ["5x8", "8x16", "12x24", "32x64"])
def test_a_line_of_text_is_its_glyphs_side_by_side(name):
    font, line = sheet.Sheet(name), bytes(range(33, 256, 5))
    expected = {
        (at * font.width + x, y)
        for at, code in enumerate(line)
        for x, y in of_strips(font.strips(bytes([code])))
    }
    assert of_strips(font.strips(line)) == expected


def test_a_glyph_looks_as_it_does_in_the_font():
    dots = of_strips(sheet.Sheet("6x10").strips(b"F"))
    rows = ["".join(".#"[(x, y) in dots] for x in range(5)) for y in range(1, 8)]
    assert rows == ["#####", "#....", "#....", "####.", "#....", "#....", "#...."]


@pytest.mark.parametrize("name", ["5x8", "6x10", "7x13", "7x13B", "6x12", "8x16", "12x24", "16x32"])
def test_every_font_covers_latin_1_and_has_a_box(name):
    font = sheet.Sheet(name)
    codes = [*range(33, 134), *range(161, 173), *range(174, 256)]
    assert [code for code in codes if not any(font.strips(bytes([code])))] == []


def test_the_icons_names_match_their_sheet():
    drawn = icons.read()
    assert tuple(drawn) == ICONS
    dots = of_strips(sheet.Sheet("icons1").strips(bytes([32 + list(drawn).index("note")])))
    assert dots == {(x, y) for x in range(11) for y in range(11) if drawn["note"].getpixel((x, y))}


def test_rows_of_text_scale_by_whole_numbers():
    assert of_strips(from_rows(["#.", ".."], 2).strips) == {(0, 0), (0, 1), (1, 0), (1, 1)}


@given(pictures(), st.booleans())
def test_a_pbm_reads_as_pillow_wrote_it(picture, white):
    width, height, dots = picture
    image, file = Image.new("1", (width, height), not white), io.BytesIO()
    for dot in dots:
        image.putpixel(dot, white)
    image.save(file, "PPM")
    file.seek(0)
    assert of_strips(pbm.parse(file, white)) == dots


@pytest.mark.parametrize(
    "data",
    [
        b"P1\n3 2\n100\n011\n",
        b"P1\r\n# made by hand\r\n3 2\r\n1 0 0\r\n0 1 1\r\n",
        b"P4\n# GIMP\n3 2\n\x80\x60",
        b"P4 3#odd\n2 \x9f\x7f",
    ],
)
def test_a_pbm_may_be_plain_or_have_comments(data):
    assert of_strips(pbm.parse(io.BytesIO(data), False)) == {(0, 0), (1, 1), (2, 1)}


@given(
    st.sampled_from([b"", b"P4", b"P1 ", b"P4\n9 3\n", b"P1 2 2 ", b"P4 0 ", b"P4 99999 "]),
    st.one_of(st.binary(max_size=12), st.text("01 #\n9", max_size=12).map(str.encode)),
)
def test_any_bytes_give_a_picture_within_its_size_or_a_message(start, rest):
    try:
        width, height, _ = pbm.header(io.BytesIO(start + rest))
        dots = of_strips(pbm.parse(io.BytesIO(start + rest), True))
    except ValueError as error:
        assert str(error).endswith(("Copy it again", "`snail image`"))
    else:
        assert all(x < width and y < height for x, y in dots)
