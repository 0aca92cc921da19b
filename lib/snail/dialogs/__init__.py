"""Screens that an app puts in front of itself: a menu, a keyboard, and a game's title and pause."""
