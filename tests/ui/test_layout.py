import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

import snail
from snail import context
from snail.context import Session
from snail.shell import trace
from snail.ui import tiles
from snail.ui.canvas import Canvas
from snail.ui.mark import ROUNDED, SOLID
from snail.ui.pager import Pager
from snail.ui.screen import Screen
from tests.support.pixels import inked, of_strips

SIZES = [(128, 64), (296, 128), (250, 122), (200, 200), (240, 240), (300, 400)]
TILES = [None, 7, 2048, "A", ("#.", ".#"), *tiles.PATTERNS]


class Bare:
    """A screen driven through the app API, with no board under it."""

    def __init__(self, size=(128, 64), large=False):
        self.clock = self
        self.screen = Screen(*size, lit=size[1] < 100)
        self.screen.reset(large)
        self.session = context.app = Session(self, "")

    def now(self):
        return 0

    def show(self, calls):
        context.app = self.session
        self.session.draw = lambda: [getattr(snail, name)(*values) for name, *values in calls]
        self.screen.draw(self.session.compose(), self.session.hint)
        self.spans = self.screen.changes()
        self.lines = trace.lines(self.screen)
        return [int.from_bytes(band, "little") for band in self.screen.shown]


texts = st.one_of(st.text(max_size=30), st.text("ab \n", max_size=200))
hands = st.lists(st.sampled_from(["AS", "10H", "?"]), max_size=14).map(" ".join)
calls = st.one_of(
    st.tuples(st.sampled_from(["title", "text", "small", "big", "hint"]), texts),
    st.tuples(st.sampled_from(["gap", "rule"])),
    st.tuples(st.just("center"), st.booleans()),
    st.tuples(st.just("row"), texts, st.booleans(), texts),
    st.tuples(st.just("status"), texts, texts),
    st.tuples(st.just("bar"), st.floats(), st.floats()),
    st.tuples(st.just("cards"), hands, st.sampled_from(["", "You", "a long label\nof lines"])),
    st.tuples(st.just("image"), st.builds(lambda w, h: ["#" * w] * h, *[st.integers(1, 90)] * 2)),
)
screens = st.builds(
    lambda under, over: under + [("box",)] * bool(over) + over,
    st.lists(calls, max_size=9),
    st.one_of(st.just([]), st.lists(calls, max_size=3)),
)


@given(st.sampled_from(SIZES), st.booleans(), screens)
def test_nothing_is_drawn_outside_its_box_or_over_anything_else(size, large, screen):
    bare = Bare(size, large)
    bare.show(screen)
    for marks in bare.screen.marks, bare.screen.box.marks if bare.screen.box else []:
        for mark in marks:
            x, y, w, h = mark[:4]
            assert 0 <= x <= size[0] - w
            assert 0 <= y <= size[1] - h
            canvas = Canvas(0, 0, w + 20, h + 20)
            mark.painter.paint(canvas, mark, 1, 1)
            assert all(0 < dx <= w and 0 < dy <= h for dx, dy in of_strips(canvas.strips))
        boxes = [mark[:4] for mark in marks if mark.painter not in (SOLID, ROUNDED)]
        for at, (x, y, w, h) in enumerate(boxes):
            for a, b, c, d in boxes[:at]:
                assert x + w <= a or a + c <= x or y + h <= b or b + d <= y


def forget_history(bare):
    """A list stays scrolled, and a box keeps the room of the hint before it."""
    bare.screen.layout.first = bare.screen._hint_height = 0


@given(st.sampled_from(SIZES), st.lists(screens, min_size=2, max_size=3))
def test_painting_the_changes_equals_painting_afresh(size, sequence):
    used = Bare(size)
    for screen in sequence:
        forget_history(used)
        before = [int.from_bytes(band, "little") for band in used.screen.shown]
        after = used.show([("hint", ""), *screen])
    assert after == Bare(size).show(screen)
    flipped = of_strips([old ^ new for old, new in zip(before, after, strict=True)])
    assert all(used.spans[y >> 4][0] <= x < used.spans[y >> 4][1] for x, y in flipped)


@given(
    st.sampled_from(SIZES),
    st.sampled_from([(4, 4, True, 4), (10, 20, True, 0), (3, 3, False, 0), (0, 0, True, 1)]),
    st.lists(
        st.tuples(st.integers(0, 2), st.integers(0, 2), st.sampled_from(TILES), st.booleans())
    ),
)
def test_a_grid_repainted_cell_by_cell_equals_one_painted_whole(size, shape, edits):
    bare = Bare(size)
    grid = snail.grid(*shape)
    shown = bare.show([("board", grid)])
    for x, y, tile, show in edits:
        grid[x, y] = tile
        grid.cursor = (y, x) if show else None
        if show:
            bare.show([("board", grid)])
    shown = bare.show([("board", grid)])
    assert not any(bare.show([]))
    assert bare.show([("board", grid)]) == shown


@pytest.mark.parametrize("side", [4, 5, 8, 14, 19])
def test_the_games_tiles_differ_at_every_size(side):
    looks = {
        b"".join(tiles.draw(name, tiles.Cell(side, side, False)))
        for name in ["solid", "block", "ball", "hollow", "checker", "dot"]
    }
    assert len(looks) == 6 and all(map(any, looks))


def heights(bare):
    return [mark.height for mark in bare.screen.marks]


def test_a_tall_screen_loses_air_then_type_size_then_ends_in_a_mark():
    bare = Bare()
    bare.show([("text", "line")] * 5)
    assert [mark.y for mark in bare.screen.marks] == [0, 12, 24, 36, 48]
    bare.show([("text", "line")] * 6)
    assert [mark.y for mark in bare.screen.marks] == [0, 10, 20, 30, 40, 50]
    bare.show([("text", "line")] * 8)
    assert (heights(bare), bare.screen.layout.cut) == ([8] * 8, False)
    bare.show([("text", "line")] * 9)
    assert (bare.lines[-1], bare.screen.layout.cut) == ("line  ▼", True)


def test_cards_step_down_before_type_does():
    bare = Bare()
    bare.show([("cards", "AS")] * 2 + [("text", "one")] * 2)
    assert heights(bare) == [22, 22, 10, 10]
    bare.show([("cards", "AS")] * 2 + [("text", "one")] * 3)
    assert heights(bare) == [17, 17, 10, 10, 10]


@pytest.mark.parametrize(("size", "height"), [((128, 64), 48), ((296, 128), 96)])
def test_big_text_takes_the_room_there_is(size, height):
    bare = Bare(size)
    bare.show([("big", "12:34")])
    assert heights(bare) == [height]


def test_a_list_scrolls_only_to_keep_its_selected_row_in_view():
    bare, firsts = Bare(), []
    for selected in 0, 3, 4, 19, 17, 15, 0:
        bare.show([("small", "Pick")] + [("row", f"r{n}", n == selected) for n in range(20)])
        assert bare.lines[0] == "Pick"
        assert f"> r{selected}" in bare.lines
        assert not bare.screen.layout.cut
        firsts.append(bare.lines[1].lstrip("> "))
    assert firsts == ["r0", "r0", "r1", "r16", "r16", "r15", "r0"]


@pytest.mark.parametrize(("size", "beside"), [((296, 128), True), ((300, 400), False)])
@pytest.mark.parametrize("first", [("image", ["#" * 9] * 9), ("cards", "AS", "You")])
def test_text_stands_beside_a_picture_only_on_a_wide_panel(size, beside, first):
    bare = Bare(size)
    bare.show([first, ("text", "words")])
    a, b = bare.screen.marks[:2]
    assert (a[0] + a[2] <= b[0]) == beside


def test_only_what_changed_is_sent(run_app):
    sim = run_app("""
        n = 0
        def key(k):
            global n
            n += k == "up"
        def draw():
            for line in "one", "two", str(n), "four", "five":
                snail.text(line)
    """)
    sent, before = sim.rig.panel.bytes_received, inked(sim)
    sim.press("down")
    assert sim.rig.panel.bytes_received == sent
    sim.press("up")
    assert 0 < sim.rig.panel.bytes_received - sent < 40
    assert all(x < 8 and 24 <= y < 34 for x, y in before ^ inked(sim))


@pytest.mark.parametrize(("panel", "side"), [("oled", 40), ("eink29", 100)])
def test_a_picture_is_the_largest_that_fits_and_black_stays_black(run_app, panel, side):
    art = {
        f"apps/art/half-{n}.pbm": b"P1 %d %d " % (n, n) + b"1" * (n * n // 2) + b"0" * (n * n // 2)
        for n in (20, 40, 100, 300)
    }
    sim = run_app('def draw(): snail.image("half")', panel, art)
    dots = inked(sim)
    assert len(dots) == side * side // 2
    assert (min(y for _, y in dots) == sim.picture.height // 2) == (panel == "oled")


def test_invert_flips_every_pixel_of_its_frame():
    plain, inverse = (
        of_strips(Bare().show([("text", "Hi"), *more])) for more in ([], [("invert",)])
    )
    assert inverse == {(x, y) for x in range(128) for y in range(64)} - plain


def variations(call):
    """Calls of the same kind, so that the screen may replace one item and keep the others."""
    return calls.filter(lambda other: other[0] == call[0]) | st.just(call)


@given(st.sampled_from(SIZES[:2]), st.lists(calls, min_size=1, max_size=4), st.data())
def test_replacing_items_in_place_equals_painting_afresh(size, screen, data):
    used = Bare(size)
    used.show(screen)
    changed = [data.draw(variations(call)) for call in screen]
    forget_history(used)
    after = used.show([("hint", ""), *changed])
    assert after == Bare(size).show(changed)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: snail.grid(2, 2)[1], "two whole numbers"),
        (lambda: snail.grid(2, 2)[0.5, 1], "two whole numbers"),
        (lambda: snail.grid(2, 2)["a", "b"], "two whole numbers"),
        (lambda: snail.grid(2, 2)[1, 1, 1], "two whole numbers"),
        (lambda: snail.grid(2, 2).__setitem__((0, 0), ["#"]), "no tile"),
        (lambda: snail.grid(2, 2).__setitem__((0, 0), 1.5), "no tile"),
        (lambda: setattr(snail.grid(2, 2), "cursor", 3), "two whole numbers"),
        (lambda: snail.grid(digits=-1), "0 to 9 digits"),
        (lambda: snail.surface().bitmap(5, 5), "list of whole numbers"),
        (lambda: snail.surface().bitmap([0.5], 5), "list of whole numbers"),
        (lambda: snail.surface().bitmap([1], "5"), "whole number for its height"),
        (lambda: snail.surface().bitmap([1], 10**9), "0 to 4,096"),
        (lambda: snail.surface().text(5), "text.. needs a str"),
        (lambda: snail.surface().image(5, 9, 9), "a name or rows"),
        (lambda: snail.surface().image(["#"], "9", 9), "a width and a height"),
        (lambda: snail.surface().put("a", "b", 0, 0), "a name, a bitmap"),
        (lambda: snail.surface().put([], snail.surface().text("a"), 0, 0), "a name such as"),
        (lambda: snail.surface().remove([]), "a name such as"),
        (lambda: snail.pager(5), "a file's path"),
        (lambda: Pager(lambda: io.BytesIO(b"a"), 0).turn("1"), "whole number of pages"),
        (lambda: Pager(lambda: io.BytesIO(b"a"), 0).jump("1"), "a number from 0 to 100"),
    ],
)
def test_a_wrong_argument_to_a_grid_surface_or_pager_says_what_is_needed(mistake, message):
    Bare()
    with pytest.raises((TypeError, ValueError), match=message):
        mistake()


def test_a_title_keeps_a_long_word_whole_if_the_type_of_text_can():
    bare = Bare((200, 200))
    bare.show([("title", "Incomprehensibility")])
    assert bare.lines == ["Incomprehensibility"]


@pytest.mark.parametrize("call", [("big", "18"), ("cards", "AS KH")], ids=["big", "cards"])
def test_large_text_gives_way_before_it_leaves_cards_or_a_big_number_tiny(call):
    def height(large):
        bare = Bare((296, 128), large)
        bare.show([("text", "one\ntwo\nthree\nfour"), call])
        return bare.screen.marks[-1].height

    assert height(True) == height(False) >= 32


def test_with_large_text_a_row_takes_small_type_to_keep_its_label_beside_its_value():
    bare = Bare((200, 200), True)
    bare.show([("row", "Sleep after", False, "2 min")])
    assert bare.lines == ["Sleep after  2 min"]
