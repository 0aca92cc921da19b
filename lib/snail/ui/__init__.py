"""Turns an app's display list into a one-bit frame.

Each item of the list names a widget (`widget.py`). The layout asks the widgets for their marks, and
gives each item a placement (`layout.py`). The screen works out which areas have changed, paints the
marks that lie there on a canvas, and copies the canvas into the frame (`screen.py`).
"""
