"""A font at a whole multiple of its size, for `snail.big`."""

from __future__ import annotations

from snail.ui import sheet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_made: dict[tuple[str, int], Zoomed] = {}


class Zoomed(sheet.Font):
    def __init__(self, name: str, scale: int) -> None:
        self._base = base = sheet.font(name)
        self._scale = scale
        self.name = "%s*%d" % (name, scale)
        self.width, self.height = base.width * scale, base.height * scale
        self.body = base.body * scale
        self.tables = [{} for _ in range(0, self.height, 16)]

    def read(self, codes: Sequence[int]) -> None:
        """A glyph takes up to a kilobyte, so only those of the latest line are kept."""
        for table in self.tables:
            for code in set(table) - set(codes):
                del table[code]
        self._base.read(codes)
        for code in codes:
            if code not in self.tables[0]:
                columns = self._columns([table[code] for table in self._base.tables])
                for at, table in enumerate(self.tables):
                    pairs = [column[2 * at : 2 * at + 2] * self._scale for column in columns]
                    table[code] = b"".join(pairs)

    def _columns(self, strips: list[bytes]) -> list[bytes]:
        """Each column of a glyph, stretched by repeating its binary digits."""
        columns = []
        stretched: dict[bytes, bytes] = {}
        for x in range(0, len(strips[0]), 2):
            column = b"".join([strip[x : x + 2] for strip in strips])
            if column not in stretched:
                digits = bin(int.from_bytes(column, "little"))[2:]
                digits = digits.replace("0", "0" * self._scale).replace("1", "1" * self._scale)
                stretched[column] = int(digits, 2).to_bytes(2 * len(self.tables), "little")
            columns.append(stretched[column])
        return columns


def zoomed(name: str, scale: int) -> Zoomed:
    return _made.get((name, scale)) or _made.setdefault((name, scale), Zoomed(name, scale))
