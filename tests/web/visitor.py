"""What the tests do with the page."""

import base64
import contextlib
import gzip
import io
import json
import re
import textwrap
from pathlib import Path

from PIL import Image
from playwright.sync_api import TimeoutError as TimedOut
from playwright.sync_api import expect

expect.set_options(timeout=60_000)

KEYS = {"ok": "Enter", "back": "Escape"} | {
    name: f"Arrow{name.title()}" for name in ("up", "down", "left", "right")
}

KEY_LOG = """
    log = []
    def key(k):
        log.append(k)
        return True
    def draw():
        snail.small("keys " + " ".join(log) + ".")
"""


def app(source):
    """An app whose first line is `import snail`."""
    return "import snail\n" + textwrap.dedent(source).lstrip("\n")


def fragment_of(data):
    return "#app=" + base64.urlsafe_b64encode(gzip.compress(data)).decode().rstrip("=")


def link(source, files=None, name="probe"):
    """A link's fragment, made without the page's help."""
    encoded = {path: base64.b64encode(data).decode() for path, data in (files or {}).items()}
    return fragment_of(json.dumps({"name": name, "source": app(source), "files": encoded}).encode())


def one_bit(picture):
    return picture.convert("L").point(lambda grey: 255 * (grey > 127), "1")


class Visitor:
    def __init__(self, context, url, fragment, errors):
        self.context, self.url, self.errors = context, url, errors
        self.page = context.new_page()
        self.page.goto(url + fragment)

    def another_tab(self, fragment):
        return Visitor(self.context, self.url, fragment, self.errors)

    def go(self, fragment):
        self.page.evaluate("fragment => { location.hash = fragment }", fragment)

    def screen(self, panel="oled"):
        return self.page.locator(f"canvas[data-panel={panel}]")

    def sees(self, words, panel="oled"):
        """Wait until the screen has these words, wherever its lines break."""
        pattern = re.compile(r"\s+".join(map(re.escape, words.split())))
        stopped = self.page.locator("#status", has_text="The board has stopped")
        screen = self.screen(panel).and_(self.page.get_by_label(pattern))
        with contextlib.suppress(TimedOut):
            screen.or_(stopped).first.wait_for()
        assert screen.count(), (
            self.screen(panel).get_attribute("aria-label"),
            self.page.locator("#status").text_content(),
        )

    def picture(self, panel="oled"):
        address = self.screen(panel).evaluate("canvas => canvas.toDataURL()")
        return one_bit(Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2]))))

    def shows(self, picture, panel="oled"):
        """Wait until the canvas has exactly these pixels."""
        for _ in range(400):
            if self.picture(panel).tobytes() == picture.tobytes():
                return
            self.page.wait_for_timeout(50)
        raise AssertionError(f"{panel} never showed the picture")

    def press(self, *buttons):
        self.page.locator("#handheld").focus()
        for button in buttons:
            self.page.keyboard.press(KEYS[button])

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def write(self, source):
        """Replace all the code in the editor."""
        self.page.locator(".cm-content").focus()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(app(source))

    def add_file(self, name, data, kind="application/octet-stream"):
        self.page.set_input_files("#add-file", {"name": name, "mimeType": kind, "buffer": data})

    def download(self, button):
        """The name and the bytes of what a button downloads."""
        with self.page.expect_download() as started:
            self.click(button)
        return started.value.suggested_filename, Path(started.value.path()).read_bytes()

    def is_told(self, words):
        expect(self.page.get_by_role("dialog")).to_contain_text(words)

    def stored(self):
        return self.page.evaluate("({...localStorage})")
