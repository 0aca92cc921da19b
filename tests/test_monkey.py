"""A seeded monkey plays the whole device. SNAIL_MONKEY_STEPS sets how long."""

import os
import random

import pytest

STEPS = int(os.environ.get("SNAIL_MONKEY_STEPS", "2500"))
BUTTONS = {"ok": 8, "up": 5, "down": 7, "left": 4, "right": 4, "back": 1}


@pytest.mark.parametrize(("panel", "share", "least_apps"), [("oled", 0.8, 6), ("eink29", 0.2, 4)])
def test_no_press_wait_or_reboot_makes_a_fault(boot, panel, share, least_apps):
    sim, chance, visited = boot(panel=panel), random.Random(panel), set()
    for _ in range(int(STEPS * share)):
        (button,) = chance.choices(list(BUTTONS), list(BUTTONS.values()))
        luck = chance.random()
        if luck < 0.003:
            sim.reboot()
        elif luck < 0.005:
            sim.drive.flash.pc_attached ^= True
        elif luck < 0.02:
            sim.hold("back", 1100)
            sim.press(*["down"] * chance.randrange(1, 6))
        elif luck < 0.07:
            sim.hold(button, chance.randrange(600))
        elif luck < 0.12:
            sim.wait(chance.randrange(800))
        elif luck < 0.2:  # no waiting for the panel
            for down in True, False:
                sim.set_button(button, down)
                sim.wait(chance.randrange(30))
        else:
            sim.press(button)
        assert sim.fits, sim.text
        visited.add(sim.app)
    assert sim.faults == []
    assert len(visited) >= least_apps
