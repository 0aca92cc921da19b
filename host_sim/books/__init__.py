"""Turns an EPUB or a text file into a text that the Reader shows, for `snail book`."""
