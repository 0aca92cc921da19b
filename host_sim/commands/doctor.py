"""`snail doctor`."""

import typer

from host_sim.commands.options import BoardDrive
from host_sim.usb.board import find
from host_sim.usb.doctor import examine
from host_sim.usb.output import count, say


def doctor(drive: BoardDrive = None) -> None:
    """Check a plugged-in board's drive, and say what is wrong and how to fix it."""
    problems = 0
    for subject, findings in examine(find(drive)):
        for finding in findings:
            say(f"{'WRONG' if finding.fix else 'ok':5}  {subject:8}  {finding.text}")
            if finding.fix:
                problems += 1
                say(f"{'':17}{finding.fix}")
    if problems:
        say(f"Found {count(problems, 'problem')}.")
        raise typer.Exit(1)
    say("The drive is sound. If the screen stays dark, `snail console` shows the board's reason.")
