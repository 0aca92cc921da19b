"""Measures the page in Chromium: what it loads, how soon it is playable, and its frame rate."""

import gzip
import statistics
from collections.abc import Iterator
from itertools import pairwise

from playwright.sync_api import Browser, Page

from host_sim.devices.catalog import LAYOUTS
from host_sim.drive.build import Files
from host_sim.web import chromium, site

_VISITS = 7
_PLAY_MS = 10_000
_OK_EVERY_MS = 100  # so that a lost ball is served again at once

# A screen's label changes once the firmware has drawn it and is ready for a press.
_WATCH = """
    window.paints = [];
    const { putImageData } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.putImageData = function (...values) {
      if (this.canvas.dataset.panel === "oled") paints.push(performance.now());
      putImageData.apply(this, values);
    };
    window.playable = new Promise((resolve) => {
      new MutationObserver((changes) => {
        if (changes.some(({ target }) => target.matches("canvas"))) resolve(performance.now());
      }).observe(document, { subtree: true, attributeFilter: ["aria-label"] });
    });
"""


def run() -> Iterator[str]:
    files = site.files()
    with chromium.serving(files) as server, chromium.browser() as browser:
        yield f"Chromium {browser.version}, headless"
        times = []
        for _ in range(_VISITS):
            with _open(browser, server.url) as page:
                times.append(page.evaluate("playable"))
        yield (
            f"Playable, on a first visit: {statistics.median(times):.0f} ms "
            f"(the median of {_VISITS}; the slowest took {max(times):.0f})"
        )
        with _open(browser, server.url) as page:
            page.evaluate("playable")
            yield f"Loaded to play, gzipped: {_loaded_kb(page, files)} KB"
            page.get_by_role("link", name="Write", exact=True).click()
            page.wait_for_selector(".cm-content")
            yield f"With the editor: {_loaded_kb(page, files)} KB"
        for panels in LAYOUTS[:1], LAYOUTS:
            with _open(browser, server.url + "#play/breakout", panels) as page:
                yield f"Breakout on {len(panels)} of the panels: {_frame_rate(page)}"


def _open(browser: Browser, url: str, panels: tuple[str, ...] = LAYOUTS[:1]) -> Page:
    """With a cache and storage of its own."""
    page = browser.new_page()
    choice = f"if (origin !== 'null') localStorage['snailbox/panels'] = '{' '.join(panels)}';"
    page.add_init_script(_WATCH + choice)
    page.goto(url)
    return page


def _loaded_kb(page: Page, files: Files) -> int:
    urls = page.evaluate("performance.getEntriesByType('resource').map(it => it.name)")
    names = {"index.html", "sandbox.html", *(url.rpartition("/")[2] for url in urls)}
    return sum(len(gzip.compress(files[name])) for name in names) // 1024


def _frame_rate(page: Page) -> str:
    """The OLED's pictures while the ball is in play, which the game moves every 33 ms."""
    page.evaluate("playable")
    page.wait_for_timeout(3000)  # until the last of several boards has started
    page.evaluate("paints.length = 0")
    for _ in range(_PLAY_MS // _OK_EVERY_MS):
        page.keyboard.press("Enter")
        page.wait_for_timeout(_OK_EVERY_MS)
    paints: list[float] = page.evaluate("paints")
    gaps = sorted(after - before for before, after in pairwise(paints))
    return (
        f"{1000 / statistics.mean(gaps):.1f} frames a second; "
        f"99 in 100 come within {gaps[len(gaps) * 99 // 100]:.0f} ms of the last"
    )
