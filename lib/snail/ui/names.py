"""Lists names in the order in which people count, so that each can be told from the others."""

from __future__ import annotations

from micropython import const

from snail.ui.text import TELLING, code_points, plain, shorten

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_ALIKE = const(6)  # letters at the start; the narrowest row shows about as many


def listing(names: Sequence[str]) -> list[tuple[str, int]]:
    """Each name's label for a row and its index in `names`, in order."""
    order = [at for _, _, at in sorted([(_key(name), name, at) for at, name in enumerate(names)])]
    rows: list[tuple[str, int]] = []
    while len(rows) < len(order):
        first = names[order[len(rows)]]
        end = len(rows) + 1
        while end < len(order) and names[order[end]][:_ALIKE] == first[:_ALIKE]:
            end += 1
        rows += _told_apart(names, order[len(rows) : end])
    return rows


def _told_apart(names: Sequence[str], alike: list[int]) -> list[tuple[str, int]]:
    """Names that start alike, each marked where it parts from its neighbours, and where all do."""
    rows = []
    of_all = _shared(names[alike[0]], names[alike[-1]])
    for place, at in enumerate(alike):
        name = names[at]
        neighbours = alike[max(0, place - 1) : place] + alike[place + 1 : place + 2]
        shared = [_shared(name, names[other]) for other in neighbours] + [of_all] * bool(neighbours)
        for end in sorted(set(shared), reverse=True):
            name = name[:end] + TELLING + name[end:]
        rows.append((name, at))
    return rows


def _shared(name: str, other: str) -> int:
    """How many letters two names share at the start, in whole words if they have words."""
    count = 0
    for code, other_code in zip(code_points(name), code_points(other)):
        if code != other_code:
            break
        count += 1
    word = max(name.rfind(" ", 0, count), name.rfind("/", 0, count)) + 1
    return word if count - word < _ALIKE else count


def cut(label: str, columns: int) -> str:
    """A marked label in one line. Its start gives way, so that each marked word stays in view."""
    parts = [plain(part) for part in label.split(TELLING) if part]
    for at in range(len(parts) - 1):
        # What follows needs room for its first words only.
        wanted = sum([len(part) for part in parts[: at + 1]])
        wanted += sum([min(len(part), columns // len(parts) + 1) for part in parts[at + 1 :]])
        if wanted > columns and len("".join(parts)) > columns:
            parts[at] = shorten(parts[at], max(columns // 4, len(parts[at]) - wanted + columns))
    return shorten("".join(parts), columns)


def _key(name: str) -> list[int]:
    """Case and accents do not count, and of two numbers the shorter comes first."""
    data = name.encode()
    codes = data.lower() if len(data) == len(name) else map(_small, code_points(plain(name)))
    key: list[int] = []
    length_at = 0  # within a number, where its length is in the key
    for code in codes:
        if not 48 <= code <= 57:
            length_at = 0
        elif not length_at:
            key += [48, 1]
            length_at = len(key) - 1
        elif key[length_at] == 1 and key[-1] == 48:
            key.pop()  # a leading zero
        else:
            key[length_at] += 1
        key.append(code)
    return key


def _small(code: int) -> int:
    from snail.ui.accents import without_accent

    code = without_accent(code)
    return (
        code + 32 if 65 <= code <= 90 or 0x391 <= code <= 0x3A9 or 0x410 <= code < 0x430 else code
    )
