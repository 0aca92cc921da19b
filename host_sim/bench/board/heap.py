"""Runs ahead of Snailbox's own code.py, and prints the free heap after each frame.

It is apart from probe.py, so that the figure includes as little of the bench as it can.
"""

import gc

import snail.shell


def observe(shell: object, event: str, _: str) -> None:
    if event == "frame":
        gc.collect()
        print("answer>", gc.mem_free())  # type: ignore[attr-defined]


snail.shell.observer = observe
