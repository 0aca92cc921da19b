"""Turns photographs, pixel art and sprite sheets into one-bit pictures for apps."""
