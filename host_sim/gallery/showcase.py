"""Plays the bundled apps for the README's gallery and the docs' animations."""

from collections.abc import Callable
from pathlib import Path

from PIL import Image

from host_sim import script
from host_sim.gallery import bots
from host_sim.gallery.sheet import arranged, framed
from host_sim.testing import Simulator
from host_sim.views.recorder import Recorder

Play = Callable[[Simulator], None]

_BOOK = (
    "The snail set out at dawn, as it had on each of the forty days before. The lettuce lay at "
    "the far end of the garden, and the garden was not getting any shorter.\n\n"
    "A thrush watched from the wall, and thought it could wait.\n\n"
) * 9


def keys(steps: str) -> Play:
    def play(sim: Simulator) -> None:
        for step in script.parse(steps):
            step(sim)

    return play


def steered(bot: Callable[[bots.App], set[str]], seconds: float) -> Play:
    """A bot starts an arcade game, and holds the buttons until a card covers it."""

    def play(sim: Simulator) -> None:
        keys("wait:900,ok")(sim)
        end = sim.now + 1000 * seconds
        while sim.now < end and sim.shell.stack[-1] is sim.shell.app:
            held = bot(sim.globals)
            for down in True, False:
                for button in held:
                    sim.set_button(button, down)
                sim.wait(16)
        if sim.now < end:
            sim.wait(1500)

    return play


def _tetris(presses: int) -> Play:
    def play(sim: Simulator) -> None:
        keys("wait:800,ok")(sim)
        for _ in range(presses):
            sim.wait(110)
            sim.press(bots.tetris(sim.globals))

    return play


def _snake(seconds: float) -> Play:
    def play(sim: Simulator) -> None:
        keys("wait:600,down,up,ok,up,ok,back,wait:300,ok")(sim)  # with rocks, and no walls
        end = sim.now + 1000 * seconds
        while sim.now < end and sim.globals["game"].under_way:
            if not sim.globals["turns"]:
                sim.press(*bots.snake(sim.globals))
            sim.wait(16)

    return play


def _lander(seconds: float, frame: float = 0.033) -> Play:
    return steered(lambda app: bots.lander(app, "pad 3", frame), seconds)


def _breakout(seconds: float) -> Play:
    return steered(bots.breakout, seconds)


_HANDS = (
    "wait:900,up,wait:400,ok,wait:1100,down,wait:1500,ok,wait:900,ok,wait:1100,ok,wait:900,down"
)
ANIMATIONS: dict[str, Play] = {
    "billy": keys(_HANDS),
    "snake": _snake(20),
    "tetris": _tetris(110),
    "lander": _lander(25),
    "breakout": _breakout(14),
    "trail": steered(bots.trail, 7),
}

# Rows of an app ("" is the launcher), a panel and what to play.
_HERO = [
    [("", "oled", keys("")), ("billy", "oled", keys("")), ("billy", "eink29", keys("ok,down"))]
]
_GALLERY = [
    [
        ("snake", "oled", _snake(26)),
        ("tetris", "oled", _tetris(75)),
        ("lander", "oled", _lander(5)),
    ],
    [
        ("breakout", "eink29", _breakout(40)),
        ("minesweeper", "eink29", keys("ok,ok")),
        ("reader", "eink213", keys("ok")),
    ],
    [
        ("2048", "eink154", keys("ok," + "left,down,right,down," * 14)),
        ("poker", "picosystem", keys("ok,ok,up,right,right,up")),
        ("timer", "eink154", keys("ok,wait:25000")),
    ],
    [
        ("trail", "oled", steered(bots.trail, 4)),
        ("sokoban", "oled", keys("ok,ok")),
        ("notes", "oled", keys("ok")),
    ],
]


def _sheet(rows: list[list[tuple[str, str, Play]]]) -> Image.Image:
    def still(app: str, panel: str, play: Play) -> Image.Image:
        with Simulator(app, panel, seed=7, files={"books/The snail.txt": _BOOK}) as sim:
            play(sim)
            return framed(sim, 2 if panel == "oled" else 1)

    return arranged([[still(*screen) for screen in row] for row in rows])


def write(folder: Path) -> None:
    _sheet(_HERO).save(folder / "hero.png")
    _sheet(_GALLERY).save(folder / "gallery.png")
    for app, play in ANIMATIONS.items():
        with Simulator(app, seed=7) as sim:
            recorder = Recorder(sim)
            sim.on_frame = recorder.sample
            play(sim)
            recorder.save(folder / f"{app}.gif")
