"""What is measured, the targets, and the table of results."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import median

from host_sim.errors import UserError

Samples = Mapping[str, Sequence[float]]
"""By the name of a row. The stock way's have "stock-" before it, and a bare sketch's "bare-"."""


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
    times_bare: float | None = None
    """How many times the bare sketch's figure the median may be."""


ROWS = {
    "five-oled": Row("OLED, five new lines, ticking flat out: busy per frame", 10, times_bare=2),
    "one-oled": Row("OLED, one line changed, ticking flat out: busy per frame", 4),
    "breakout": Row("Breakout in play: busy per frame", 8),
    "breakout-late": Row("Breakout: frames over 50 ms after the last, in 1,000", 0, ""),
    "breakout-gap": Row("Breakout: from one frame to the next"),
    "lander": Row("Lunar Lander in play: busy per frame", 8),
    "lander-late": Row("Lunar Lander: frames over 50 ms after the last, in 1,000", 0, ""),
    "lander-gap": Row("Lunar Lander: from one frame to the next"),
    "trail-rate": Row("Snail Trail while it scrolls: frames a second", 30, "", at_least=True),
    "trail": Row("Snail Trail while it scrolls: busy per frame"),
    "trail-late": Row("Snail Trail: frames over 50 ms after the last, in 1,000", unit=""),
    "trail-gap": Row("Snail Trail: from one frame to the next"),
    "start-press": Row("code.py starts to the first press answered, OLED", 600),
    "open": Row("OK on Billy until its first hand can be dealt", 350),
    "heap-oled": Row("Heap free in the launcher, OLED", 140_000, "B", at_least=True),
    "heap-eink": Row("Heap free in the launcher, e-ink", 95_000, "B", at_least=True),
    "start-oled": Row("code.py starts to launcher sent, OLED", 1200),
    "start-eink": Row("code.py starts to launcher sent, e-ink", 2200),
    "latency": Row("Button edge to key(), idle", 15, worst=15),
    "deal": Row("Billy: key() to a dealt hand sent", 25),
    "snake-3": Row("Snake at length 3: tick() to the step sent", 4),
    "snake-200": Row("Snake at length 200: tick() to the step sent", 4),
    "tetris": Row("Tetris: key() or tick() to the move sent", 8),
    "move-10": Row("Launcher of 10 apps: key() to the move sent"),
    "move-100": Row("Launcher of 100 apps: key() to the move sent", like="move-10"),
    "five-eink": Row("E-ink, five new lines: key() to the waveform", 50),
    "settled-eink": Row("E-ink, five new lines: key() to a settled picture", 450),
    "lcd-breakout": Row("PicoSystem, Breakout: from one tick to the next"),
    "lcd-trail": Row("PicoSystem, Snail Trail while it scrolls: the same"),
    "lcd-game": Row("PicoSystem, a whole frame of a scrolling game: sending it"),
    "lcd-all": Row("PicoSystem, the same with every pixel changed"),
    "lcd-text": Row("PicoSystem, a new page full of text"),
    "page-next": Row("Reader on eink29: key() to the waveform, next page", 100, worst=100),
    "page-back": Row("The same, previous page", 100, worst=100),
    "page-russian": Row("The same in a Russian book, both ways", 100, worst=100),
    "page-unaided-english": Row("English, both ways, with no read_ahead()", 100, worst=100),
    "page-unaided-russian": Row("The same in Russian", 100, worst=100),
    "unchanged": Row("Unchanged frame, on the bus", 0, "B", worst=0),
    "pause": Row("One garbage collection, in Breakout"),
    "idle": Row("Busy share of the time in the launcher, OLED", unit="%"),
    "leak": Row("Heap lost to reopening an app, after round 2", 999, "B"),
    "largest": Row("Then opening an app at the size limit"),
    "memory-eink42": Row("MemoryErrors in playing every app on eink42", 0, ""),
    "memory-eink42-large": Row("The same with large text", 0, ""),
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
    lines = [["Row", "Work", "Stock", "Bare", "Median", "Worst", "Of", "Target", "Met"]]
    lines += [[name, ROWS[name].work, *_figures(name, samples)] for name in names]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def _figures(name: str, samples: Samples) -> list[str]:
    row, ours = ROWS[name], samples.get(name)
    others = [_beside(row, samples.get(f"{way}-{name}"), ours) for way in ("stock", "bare")]
    if not ours:
        return [*others, "not measured", "", "0", "", ""]
    middle, worst = median(ours), min(ours) if row.at_least else max(ours)
    target = 1.1 * median(samples[row.like]) if samples.get(row.like) else row.target
    aim = verdict = ""
    if target is not None:
        aim = f"{'>=' if row.at_least else '<='} {_amount(target, row.unit)}"
        met = middle >= target if row.at_least else middle <= target
        if row.worst is not None:
            aim += f", worst {row.worst:g}"
            met = met and worst <= row.worst
        if row.times_bare and (bare := samples.get(f"bare-{name}")):
            aim += f", {row.times_bare:g}x bare"
            met = met and middle <= row.times_bare * median(bare)
        verdict = "yes" if met else "NO"
    amounts = [_amount(middle, row.unit), _amount(worst, row.unit)]
    return [*others, *amounts, str(len(ours)), aim, verdict]


def _beside(row: Row, theirs: Sequence[float] | None, ours: Sequence[float] | None) -> str:
    """Another way's figure. A time is also given as a multiple of Snailbox's."""
    if not theirs:
        return ""
    ratio = f" ({median(theirs) / median(ours):.1f}x)" if ours and row.unit == "ms" else ""
    return _amount(median(theirs), row.unit) + ratio


def _amount(value: float, unit: str) -> str:
    digits = 0 if value >= 100 or value == int(value) else 1 if value >= 10 else 2
    return f"{value:,.{digits}f} {unit}".strip()
