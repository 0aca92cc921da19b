"""Reads bytes through the firmware's pager, with no board."""

import io

from snail.ui import sheet
from snail.ui.pager import Pager


def pager(data, position=0, encoding=""):
    return Pager(lambda: io.BytesIO(data), position, encoding)


def page_of(book, columns, rows):
    font = sheet.font("6x10")
    return [mark.content for mark in book.marks(font, columns * font.width, rows * font.height)]


def pages(book, columns, rows, step=1):
    while True:
        yield page_of(book, columns, rows)
        if not book.turn(step):
            return


def lines(data, columns=5000, encoding=""):
    data = data.encode() if isinstance(data, str) else data
    return [line for page in pages(pager(data, 0, encoding), columns, 7) for line in page]
