"""Lets a bot of the gallery play an arcade game frame by frame."""


def play_frame(sim, keys):
    """Tap these buttons together, and wait for the tick that sees them."""
    world = sim.globals["world"]
    ticked = world._ticked
    for down in True, False:
        for button in keys:
            sim.set_button(button, down)
        sim.run(12)
    sim.run(3000, lambda: world._ticked > ticked)
