"""Plays the scenes that the chosen rows need. A scene boots a board and yields its figures."""

from collections import defaultdict
from collections.abc import Callable, Collection

from host_sim.bench import endurance, games, launcher, lcd, reading, text
from host_sim.bench.rows import Samples
from host_sim.bench.stopwatch import Figures, NotMeasured, Setup

SCENES: dict[Callable[[Setup], Figures], tuple[str, ...]] = {
    text.snailbox_oled: ("five-oled", "one-oled", "unchanged"),
    text.bare_oled: ("five-oled", "one-oled", "unchanged"),
    text.stock_oled: ("five-oled", "one-oled", "unchanged"),
    games.breakout: ("breakout", "breakout-late", "breakout-gap", "pause"),
    games.lander: ("lander", "lander-late", "lander-gap"),
    games.trail: ("trail-rate", "trail", "trail-late", "trail-gap"),
    launcher.launcher_oled: ("start-oled", "start-press", "idle", "latency"),
    launcher.billy: ("open", "deal"),
    launcher.launcher_eink: ("start-eink",),
    endurance.heap_oled: ("heap-oled",),
    endurance.heap_eink: ("heap-eink",),
    endurance.empty_program: ("heap-oled", "heap-eink"),
    text.snailbox_eink: ("five-eink", "settled-eink"),
    text.stock_eink: ("five-eink", "settled-eink"),
    lcd.picosystem: ("lcd-breakout", "lcd-trail", "lcd-game", "lcd-all", "lcd-text"),
    reading.english: ("page-next", "page-back", "page-unaided-english"),
    reading.russian: ("page-russian", "page-unaided-russian"),
    launcher.few_apps: ("move-10",),
    launcher.many_apps: ("move-100",),
    games.snake: ("snake-3", "snake-200"),
    games.tetris: ("tetris",),
    endurance.saving: ("erases", "erases-fat"),
    endurance.open_every_app: ("leak", "largest"),
    endurance.play_with_normal_text: ("memory-eink42",),
    endurance.play_with_large_text: ("memory-eink42-large",),
}
"""The rows that each scene has figures for."""


def measure(
    setup: Setup, names: Collection[str], on_scene: Callable[[str], object]
) -> tuple[Samples, list[str]]:
    """The samples, and the reason for each scene that failed."""
    samples: dict[str, list[float]] = defaultdict(list)
    failures = []
    for scene, rows in SCENES.items():
        owed = [row for row in rows if row in names]
        if not owed:
            continue
        on_scene(", ".join(owed))
        try:
            for name, values in scene(setup):
                samples[name] += values
                measured = name.removeprefix("stock-").removeprefix("bare-")
                owed = [row for row in owed if row != measured]
                if not owed:
                    break
        except NotMeasured as error:
            failures.append(f"Could not measure {', '.join(owed)}: {error}")
        except KeyboardInterrupt:
            return samples, [*failures, "Interrupted. The table has what was measured until then."]
    return samples, failures
