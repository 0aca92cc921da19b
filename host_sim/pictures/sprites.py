"""Cuts a sprite sheet into its frames."""

import re

from PIL import Image

from host_sim.errors import UserError

MOST_FRAMES = 256
LONGEST_SIDE = 400  # that of the largest panel


def grid(text: str) -> tuple[int, int]:
    """The columns and rows that `--frames` gives: "4" or "4x2"."""
    found = re.fullmatch(r"([0-9]{1,3})(?:x([0-9]{1,3}))?", text.strip().lower())
    columns, rows = (int(found[1]), int(found[2] or 1)) if found else (0, 0)
    if not 0 < columns * rows <= MOST_FRAMES:
        raise UserError(
            f"--frames cannot be {text!r}. Give the number of frames in the row, such as 4, "
            f"or columns and rows, such as 4x2. A sheet may have {MOST_FRAMES} frames."
        )
    return columns, rows


def divides(sheet: Image.Image, columns: int, rows: int) -> bool:
    return sheet.width % columns == sheet.height % rows == 0


def cut(sheet: Image.Image, columns: int, rows: int) -> list[Image.Image]:
    """The frames in reading order."""
    if not divides(sheet, columns, rows):
        raise UserError(
            f"A sheet of {sheet.width} x {sheet.height} pixels does not divide into {columns} x "
            f"{rows} equal frames. Give --frames its columns and rows, or crop its border."
        )
    width, height = sheet.width // columns, sheet.height // rows
    if max(width, height) > LONGEST_SIDE:
        raise UserError(f"No panel can show frames of {width} x {height}. Make the sheet smaller.")
    return [
        sheet.crop((x, y, x + width, y + height))
        for y in range(0, sheet.height, height)
        for x in range(0, sheet.width, width)
    ]
