"""Turns a photograph into one-bit pictures for apps."""
