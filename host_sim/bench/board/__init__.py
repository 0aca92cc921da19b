"""Programs that the bench puts on the emulated board."""
