"""What is measured, the targets, and the table of results."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import median

from host_sim.errors import UserError

Samples = Mapping[str, Sequence[float]]
"""By the name of a row. The stock way's are under "stock-" and that name."""


@dataclass(frozen=True)
class Row:
    work: str
    target: float | None = None
    """For the median."""
    unit: str = "ms"
    worst: float | None = None
    """The target for the worst."""
    at_least: bool = False
    like: str = ""
    """A row whose median this one's may pass by a tenth at most."""


ROWS = {
    "five-oled": Row("OLED, five new lines of text", 10),
    "one-oled": Row("OLED, one line of five changed", 4),
    "deal": Row("OLED, Billy deals a hand", 25),
    "five-eink": Row("E-ink, five new lines, to the waveform", 50),
    "settled-eink": Row("E-ink, five new lines, to a settled picture", 450),
    "unchanged": Row("Unchanged frame, on the bus", 0, "B", worst=0),
    "latency": Row("Button edge to key(), idle", 15, worst=15),
    "start-oled": Row("code.py starts to launcher sent, OLED", 1200),
    "start-eink": Row("code.py starts to launcher sent, e-ink", 2200),
    "open": Row("Opening Billy", 500),
    "heap-oled": Row("Heap free in the launcher, OLED", 130_000, "B", at_least=True),
    "heap-eink": Row("Heap free in the launcher, e-ink", 95_000, "B", at_least=True),
    "leak": Row("Heap lost to opening every app, after round 1", 999, "B"),
    "largest": Row("Then opening an app at the size limit"),
    "move-10": Row("Launcher, a cursor move among 10 apps"),
    "move-100": Row("Launcher, a cursor move among 100 apps", like="move-10"),
    "pause": Row("Garbage collection between frames"),
    "snake-3": Row("Snake, a step at length 3", 4),
    "snake-200": Row("Snake, a step at length 200", 4),
    "tetris": Row("Tetris, a move", 8),
    "lander": Row("Lunar Lander, a frame", 16, worst=33),
    "breakout": Row("Breakout, a frame", 16, worst=33),
    "erases": Row("Sectors erased by 1,000 saves", 50, ""),
    "erases-fat": Row("Of those, the FAT's", 0, ""),
}


def chosen(words: str) -> list[str]:
    """The rows whose names hold any of these comma-separated words; with no word, all."""
    wanted = words.lower().replace(",", " ").split()
    for word in wanted:
        if not any(word in name for name in ROWS):
            raise UserError(f"No row's name has {word!r} in it. The rows: {', '.join(ROWS)}.")
    names = {name for name in ROWS if not wanted or any(word in name for word in wanted)}
    names |= {ROWS[name].like for name in names}
    return [name for name in ROWS if name in names]


def table(names: Iterable[str], samples: Samples) -> str:
    """In Markdown, with its columns lined up."""
    lines = [["Row", "Work", "Stock", "Median", "Worst", "Of", "Target", "Met"]]
    lines += [[name, ROWS[name].work, *_figures(name, samples)] for name in names]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def _figures(name: str, samples: Samples) -> list[str]:
    row, ours, stock = ROWS[name], samples.get(name), samples.get(f"stock-{name}")
    beside = _amount(median(stock), row.unit) if stock else ""
    if not ours:
        return [beside, "not measured", "", "0", "", ""]
    middle, worst = median(ours), min(ours) if row.at_least else max(ours)
    if stock and row.unit == "ms":
        beside += f" ({median(stock) / middle:.1f}x)"
    target = 1.1 * median(samples[row.like]) if samples.get(row.like) else row.target
    aim = verdict = ""
    if target is not None:
        aim = f"{'>=' if row.at_least else '<='} {_amount(target, row.unit)}"
        met = middle >= target if row.at_least else middle <= target
        if row.worst is not None:
            aim += f", worst {row.worst:g}"
            met = met and worst <= row.worst
        verdict = "yes" if met else "NO"
    return [beside, *(_amount(v, row.unit) for v in (middle, worst)), str(len(ours)), aim, verdict]


def _amount(value: float, unit: str) -> str:
    digits = 0 if value >= 100 or value == int(value) else 1 if value >= 10 else 2
    return f"{value:,.{digits}f} {unit}".strip()
