"""Plays the scenes that the chosen rows need."""

from collections import defaultdict
from collections.abc import Callable, Collection

from host_sim.bench import games, scenes, stock
from host_sim.bench.rows import Samples
from host_sim.bench.scenes import Figures
from host_sim.bench.stopwatch import NotMeasured, Setup

SCENES: dict[Callable[[Setup], Figures], tuple[str, ...]] = {
    scenes.text_oled: ("five-oled", "one-oled", "unchanged", "pause"),
    stock.oled: ("five-oled", "one-oled", "unchanged"),
    scenes.text_eink: ("five-eink", "settled-eink"),
    stock.eink: ("five-eink", "settled-eink"),
    scenes.launcher_oled: ("start-oled", "heap-oled", "latency", "open", "deal"),
    scenes.launcher_eink: ("start-eink", "heap-eink"),
    stock.bare: ("heap-oled", "heap-eink"),
    scenes.few_apps: ("move-10",),
    scenes.many_apps: ("move-100",),
    games.snake: ("snake-3", "snake-200"),
    games.tetris: ("tetris", "pause"),
    games.lander: ("lander", "pause"),
    games.breakout: ("breakout", "pause"),
    scenes.saving: ("erases", "erases-fat"),
    scenes.every_app: ("leak", "largest"),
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
                owed = [row for row in owed if row != name.removeprefix("stock-")]
                if not owed:
                    break
        except NotMeasured as error:
            failures.append(f"Could not measure {', '.join(owed)}: {error}")
        except KeyboardInterrupt:
            return samples, [*failures, "Interrupted. The table has what was measured until then."]
    return samples, failures
