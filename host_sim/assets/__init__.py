"""Makes the fonts, icons, card faces and portrait: `python -m host_sim.assets`."""
