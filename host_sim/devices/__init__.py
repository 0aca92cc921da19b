"""Models of what is wired to the chip: pins, buses, display controllers and flash."""
