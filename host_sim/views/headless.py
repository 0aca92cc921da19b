"""Plays a key script with no window."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from host_sim.cable import Cable
from host_sim.player import Player
from host_sim.script import CABLE_STEPS, Step
from host_sim.views.recorder import Recorder


def path_for(console: int, path: Path) -> Path:
    """The second console of a pair has files of its own, with -2 added to their names."""
    if not console:
        return path
    whole = path.resolve()
    return whole.parent / f"{whole.stem}-2{whole.suffix}"


def play(
    players: Sequence[Player], steps: Iterable[Step], screenshot: Path | None, record: Path | None
) -> None:
    """Two players are joined by a cable."""
    cable = Cable(players[0], players[1]) if len(players) > 1 else None
    recorders = [Recorder(player) for player in players] if record else []
    for player, recorder in zip(players, recorders, strict=False):
        player.on_frame = recorder.sample
    for step in steps:
        if step.action in CABLE_STEPS:
            getattr(cable, step.action)()
        else:
            step(players[step.console])
    for player in players:
        player.settle()
    for console, player in enumerate(players):
        if screenshot:
            player.picture.save(path_for(console, screenshot), "PNG")
        if record:
            recorders[console].save(path_for(console, record))
    if cable:
        cable.remove()
