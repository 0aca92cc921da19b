"""Plays a key script with no window."""

from collections.abc import Iterable
from pathlib import Path

from host_sim.player import Player
from host_sim.script import Step
from host_sim.views.recorder import Recorder


def play(
    player: Player, steps: Iterable[Step], screenshot: Path | None, record: Path | None
) -> None:
    recorder = Recorder(player) if record else None
    if recorder:
        player.on_frame = recorder.sample
    for step in steps:
        step(player)
    player.settle()
    if screenshot:
        player.picture.save(screenshot, "PNG")
    if recorder and record:
        recorder.save(record)
