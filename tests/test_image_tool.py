"""`snail image`."""

import io
import random
from itertools import cycle
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageOps, ImageStat

from host_sim.devices.catalog import LAYOUTS
from host_sim.errors import UserError
from host_sim.pictures.photo import load
from host_sim.pictures.pixel_art import recognise
from host_sim.pictures.strips import strips


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def convert(snail_command):
    """Converts a picture, and gives its largest size."""

    def run(photo, *options, file="cat.png", **saving):
        photo.save(file, **saving)
        code, _, error = snail_command("image", file, *options)
        assert code == 0, error
        sizes = [Image.open(io.BytesIO(data)) for data in art().values()]
        return max(sizes, key=lambda picture: picture.size)

    return run


def art():
    return {f"apps/art/{path.name}": path.read_bytes() for path in Path("art").iterdir()}


def ramp(size=(300, 200)):
    """Black on the left, white on the right."""
    return Image.linear_gradient("L").rotate(90).resize(size)


def thirds(picture):
    """How white the left, the middle and the right are, from 0 to 1."""
    w, h = picture.size
    parts = [picture.convert("L").crop((n * w // 3, 0, (n + 1) * w // 3, h)) for n in range(3)]
    return [ImageStat.Stat(part).mean[0] / 255 for part in parts]


@pytest.mark.parametrize(
    ("mode", "file"),
    [("L", "a.png"), ("P", "a.png"), ("LA", "a.png"), ("RGB", "a.jpg"), ("CMYK", "a.jpeg")],
)
def test_greys_become_dots(convert, mode, file):
    picture = convert(ramp().convert(mode), file=file)
    assert picture.mode == "1" and picture.width / picture.height == pytest.approx(1.5, abs=0.01)
    assert thirds(picture) == pytest.approx([0.1, 0.5, 0.9], abs=0.05)


def test_sixteen_bits_are_scaled_and_not_clipped(convert):
    deep = ramp().convert("I").point(lambda level: level * 257).convert("I;16")
    assert convert(deep).tobytes() == convert(ramp()).tobytes()


def test_exif_rotation_is_applied(convert):
    exif = Image.Exif()
    exif[0x0112] = 6
    picture = convert(ramp().transpose(Image.Transpose.ROTATE_90), file="a.jpg", exif=exif)
    assert picture.width > picture.height
    assert thirds(picture) == pytest.approx([0.1, 0.5, 0.9], abs=0.05)


@pytest.mark.parametrize("mode", ["RGBA", "P", "I;16"])
def test_transparency_becomes_the_background(convert, mode):
    colours = {
        "RGBA": [(0, 0, 0), (9, 9, 9, 0), (255, 255, 255)],
        "P": [0, 9, 255],
        "I;16": [0, 9, 65535],
    }
    photo = Image.new("L", (3, 1)).convert(mode)
    for x, colour in enumerate(colours[mode]):
        photo.putpixel((x, 0), colour)
    photo = photo.resize((300, 200), Image.Resampling.NEAREST)
    saving = {} if mode == "RGBA" else {"transparency": 9}
    assert thirds(convert(photo, **saving)) == pytest.approx([0, 1, 1], abs=0.02)
    dark = convert(photo, "--background", "black", **saving)
    assert thirds(dark) == pytest.approx([0, 0, 1], abs=0.02)


def test_line_art_can_go_without_dots(convert):
    assert thirds(convert(ramp(), "--no-dither")) == pytest.approx([0, 0.5, 1], abs=0.02)


@pytest.mark.parametrize(("panel", "shape"), list(zip(LAYOUTS, cycle([(400, 200), (300, 400)]))))
def test_every_panel_has_a_size_that_fills_it_and_one_to_go_with_text(
    convert, run_app, panel, shape
):
    convert(ramp(shape))
    source = """
        more = False
        def key(k):
            global more
            more = True
        def draw():
            snail.hint(ok="more")
            if more:
                snail.status("Cats", "1/9")
            snail.image("cat")
            if more:
                snail.title("Tom")
                snail.text("Asleep")
    """
    sim = run_app(source, panel, art())
    for least in 0.7, 0.3:
        marks = sim.shell.screen.marks
        _, _, w, h, _, (file, _) = next(it for it in marks if type(it[4]).__name__ == "Picture")
        assert sim.fits and max(w / sim.picture.width, h / sim.picture.height) > least
        sim.press("ok")


def test_the_panel_shows_the_files_pixels(convert, run_app):
    made = convert(ramp(), "--panel", "oled")
    sim = run_app('def draw():\n    snail.image("cat")', files=art())
    x, y, w, h, *_ = sim.shell.screen.marks[0]
    assert sim.picture.crop((x, y, x + w, y + h)).tobytes() == made.tobytes()


@pytest.mark.parametrize(("panel", "side"), [("oled", 11), ("eink29", 22), ("eink42", 33)])
def test_an_icon_fills_its_place_in_the_launcher(convert, boot, panel, side):
    logo = Image.new("RGBA", (200, 160))
    ImageDraw.Draw(logo).ellipse((0, 0, 199, 159), "navy")
    convert(logo, "--icon")
    sim = boot(panel=panel, files=art() | {"apps/a.py": "# icon: cat-icon\n"})
    pictures = [mark.content for mark in sim.shell.screen.marks if hasattr(mark.content, "white")]
    assert [(it.size.file, it.white) for it in pictures] == [
        (f"/apps/art/cat-icon-{side}.pbm", False)
    ]


def test_the_preview_holds_the_largest_size(convert):
    made = convert(ramp())
    with Image.open("cat-preview.png") as preview:
        paper = ImageOps.grayscale(preview).point(lambda level: 255 * (200 < level < 240))
    assert paper.histogram()[255] > 4 * made.convert("L").histogram()[255] > 0


def test_a_second_run_replaces_its_own_sizes_and_no_others(convert, snail_command):
    convert(ramp())
    assert convert(ramp(), "--panel", "oled").height <= 64
    Path("art/cat-8.pbm").write_bytes(b"P1 1 1 1")
    before = art()
    code, _, error = snail_command("image", "cat.png")
    assert code == 1 and "--force" in error and art() == before
    convert(ramp(), "--force")
    assert "apps/art/cat-8.pbm" not in art()


@pytest.mark.parametrize("shape", [(1, 1), (3000, 2), (2, 3000)])
def test_odd_shapes_and_names(convert, shape):
    convert(Image.new("L", shape), file="My Cat-2.png")
    assert {name.rpartition("-")[0] for name in art()} == {"apps/art/my-cat_2"}


def test_bad_input_writes_nothing(snail_command, monkeypatch):
    ramp().save("good.png")
    Path("cut.png").write_bytes(Path("good.png").read_bytes()[:200])
    Path("text.jpg").write_text("hello")
    for arguments, message in [
        (["gone.png"], "no file gone.png"),
        (["cut.png"], "cannot be read"),
        (["text.jpg"], "not a JPEG or PNG"),
        (["good.png", "--panel", "crt"], "no panel"),
        (["good.png", "--name", "?"], "cannot name a picture"),
        (["good.png", "--preview", "good.png"], "preview cannot be"),
        (["good.png", "--out", "text.jpg"], "is a file"),
    ]:
        code, _, error = snail_command("image", *arguments)
        assert code == 1 and message in error
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 1000)
    assert "too many pixels" in snail_command("image", "good.png")[2]
    assert not Path("art").exists()


def speckles(size=(21, 21), seed=1):
    """Random squares, as in a QR code."""
    chance = random.Random(seed)
    return Image.frombytes("L", size, bytes(chance.choices((0, 255), k=size[0] * size[1])))


def made_pictures():
    return {name[9:]: Image.open(io.BytesIO(data)) for name, data in art().items()}


def enlarged(picture, factor):
    size = round(picture.width * factor), round(picture.height * factor)
    return picture.resize(size, Image.Resampling.NEAREST)


@pytest.mark.parametrize(
    ("factor", "file"),
    [(1, "a.png"), (2, "a.png"), (10, "a.png"), (3.4, "a.png"), (14.3, "a.jpg"), (145, "a.png")],
)
def test_pixel_art_is_scaled_by_whole_numbers_however_it_was_enlarged(convert, factor, file):
    code = ImageOps.expand(speckles(), 4, 255)
    assert convert(enlarged(code, factor), file=file).size == (261, 261)
    for picture in made_pictures().values():
        assert picture.convert("L").tobytes() == enlarged(code, picture.width // 29).tobytes()


def test_a_photo_and_a_drawing_are_not_taken_for_pixel_art():
    drawing = Image.new("L", (400, 300), 255)
    ImageDraw.Draw(drawing).ellipse((20, 20, 380, 280), outline=0, width=6)
    noise = Image.frombytes("L", (60, 60), random.Random(1).randbytes(3600))
    assert [recognise(it) for it in (drawing, ramp(), noise)] == [None] * 3


def test_pixel_art_that_a_panel_cannot_hold_is_shrunk_with_a_warning(snail_command):
    speckles((60, 60)).save("code.png")
    assert "too large for oled, where it is shrunk" in snail_command("image", "code.png")[1]
    assert {"code-54.pbm", "code-60.pbm", "code-240.pbm"} <= set(made_pictures())


def test_an_icon_of_pixel_art_is_scaled_by_whole_numbers(convert):
    convert(enlarged(speckles((8, 8)), 6), "--icon")
    assert sorted(it.width for it in made_pictures().values()) == [8, 16, 32]


@pytest.mark.parametrize("shape", [(400, 300), (300, 300), (1600, 900)])
def test_a_photo_is_as_wide_as_the_largest_panel_allows(convert, shape):
    assert convert(ramp(shape)).width == 280


@pytest.mark.parametrize("factor", [1, 5])
def test_a_sheet_is_cut_into_frames_in_reading_order(convert, factor):
    sheet = speckles((24, 20))
    convert(enlarged(sheet, factor), "--frames", "3x2")
    corners = [(x, y) for y in (0, 10) for x in (0, 8, 16)]
    assert {name: it.convert("L").tobytes() for name, it in made_pictures().items()} == {
        f"cat{number}.pbm": sheet.crop((x, y, x + 8, y + 10)).tobytes()
        for number, (x, y) in enumerate(corners)
    }
    convert(sheet, "--frames", "2")
    assert sorted(made_pictures()) == ["cat0.pbm", "cat1.pbm"]


def test_a_light_sprite_on_nothing_is_kept_by_invert(convert, snail_command):
    sheet = Image.new("RGBA", (4, 2))
    sheet.putpixel((0, 0), (255, 255, 255, 255))
    sheet.save("walk1.png")
    assert "add --invert" in snail_command("image", "walk1.png", "--frames", "2")[1]
    snail_command("image", "walk1.png", "--frames", "2", "--invert")
    assert made_pictures()["walk1_0.pbm"].convert("L").tobytes() == b"\0\xff\xff\xff"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--frames", "7"], "900 x 600 pixels does not divide into 7 x 1"),
        (["--frames", "0"], "--frames cannot be '0'"),
        (["--frames", "30x30"], "may have 256 frames"),
        (["--frames", "2"], "No panel can show frames of 450 x 600"),
        (["--frames", "2", "--icon"], "Leave out --icon"),
        (["--pixel-art"], "No grid of squares"),
    ],
)
def test_a_wrong_option_writes_nothing(snail_command, options, message):
    ramp((900, 600)).save("a.png")
    code, _, error = snail_command("image", "a.png", *options)
    assert (code, message in error, Path("art").exists()) == (1, True, False)


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "P;2", "RGB", "RGBA", "I;16"])
def test_a_png_read_in_strips_equals_pillows_reading_and_is_never_loaded_whole(mode):
    noise = Image.frombytes("RGBA", (9, 11), random.Random(mode).randbytes(396)).resize((45, 53))
    if mode.startswith("P"):
        source = noise.quantize(4 if mode == "P;2" else 200)
    else:
        source = noise.convert("L").convert(mode) if mode == "I;16" else noise.convert(mode)
    source.save(path := Path("a.png"))
    with Image.open(path) as whole, Image.open(path) as file:
        file.load = None
        joined = b"".join(strip.convert("RGBA").tobytes() for strip in strips(file, path, 7))
        assert joined == whole.convert("RGBA").tobytes()


def test_a_pngs_exif_rotation_is_applied(convert):
    exif = Image.Exif()
    exif[0x0112] = 6
    picture = convert(ramp().transpose(Image.Transpose.ROTATE_90), exif=exif)
    assert thirds(picture) == pytest.approx([0.1, 0.5, 0.9], abs=0.05)


@given(st.lists(st.tuples(st.integers(8, 300), st.integers(0, 255)), max_size=3), st.integers(0))
def test_a_damaged_png_gives_a_picture_or_a_clear_error(damage, cut):
    speckles((40, 40)).convert("RGB").save(encoded := io.BytesIO(), "PNG")
    data = bytearray(encoded.getvalue())
    for at, byte in damage:
        data[at] = byte
    Path("a.png").write_bytes(data[: len(data) - cut % len(data)])
    try:
        assert load(Path("a.png")).size == (40, 40)
    except UserError as error:
        assert str(error).startswith("a.png ")
