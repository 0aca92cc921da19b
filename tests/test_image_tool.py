"""`snail image`."""

import io
from itertools import cycle
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageOps, ImageStat

from host_sim.devices.catalog import LAYOUTS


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
    assert (f"cat-icon-{side}.pbm", False) in [mark[5] for mark in sim.shell.screen.marks]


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
