"""What the tests of several apps do alike."""

import random

PANELS = ("oled", "eink29", "eink213", "eink154", "eink42")
SCREENS = [(panel, large) for panel in PANELS for large in (False, True)]


def open_on(boot, app, panel, large, saves=None, **options):
    """The app on a panel, at one of the two text sizes."""
    saves = (saves or {}) | {"/settings": f"large={large:d}"}
    sim = boot(app, panel, saves=saves, **options)
    sim.reboot()
    return sim


def damaged(blob):
    """Every truncation of a blob, letters of it garbled, and some plain nonsense."""
    chance = random.Random(blob)
    for at in range(len(blob)):
        yield blob[:at]
        if at % 2:
            yield blob[:at] + chance.choice("09 -x;*.Fé²\0") + blob[at + 1 :]
    yield from (blob * 2, "9" * 1024, "9" * 500 + blob, " ", "-1 -1 -1 -1", "٣ ٣ ٣ ٣")


def reopen_with(sim, app, blob):
    """Close the app, and open it again with this blob on flash."""
    sim.hold("back", 1100)
    sim.shell.saver.store.save(app, blob)
    sim.press("ok")
    assert sim.app == app
