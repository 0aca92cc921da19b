"""Puts the firmware, apps and saves on a board that is plugged in."""
