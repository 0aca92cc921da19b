"""Draws the pictures of docs/troubleshooting.md: `python -m tests.hardware.symptoms`."""

from dataclasses import replace
from pathlib import Path

from PIL import Image, ImageOps

from host_sim.testing import Simulator

FOLDER = Path(__file__).parents[2] / "docs/img"

# The panel that is fitted, the one that the settings name, and the offset of the glass.
SYMPTOMS = {
    "right-oled": ("sh1106", "sh1106", 0),
    "wrong-controller": ("sh1106", "oled", 0),
    "right-eink": ("eink213", "eink213", 0),
    "wrong-offset": ("eink213", "eink213", 8),
    "wrong-size": ("eink29", "eink213", 0),
}


def picture(name):
    fitted, named, offset = SYMPTOMS[name]
    with Simulator("billy", fitted, settings={"SNAIL_PANEL": named}, strict=False) as sim:
        if offset:
            sim.rig.panel.glass = replace(sim.rig.panel.glass, offset=offset)
            sim.reboot()
        return sim.picture


if __name__ == "__main__":
    for name in SYMPTOMS:
        glass = picture(name).convert("L")
        scale = 3 if glass.width < 200 else 2
        large = glass.resize((scale * glass.width, scale * glass.height), Image.Resampling.NEAREST)
        ImageOps.expand(large, 6, 128).save(FOLDER / f"trouble-{name}.png", optimize=True)
