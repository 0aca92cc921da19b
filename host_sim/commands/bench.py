"""`snail bench`."""

from typing import Annotated

import typer

from host_sim.bench import rows
from host_sim.commands.options import Firmware, MpyCross, Source
from host_sim.errors import UserError, printable


def bench(
    firmware: Firmware = None,
    only: Annotated[
        str,
        typer.Option(
            metavar="WORDS",
            help=f"The rows whose names hold these words, as in oled,snake: {', '.join(rows.ROWS)}",
        ),
    ] = "",
    mpy_cross: MpyCross = None,
    rounds: Annotated[
        int,
        typer.Option(
            min=2,
            metavar="N",
            help="How often the leak row opens every app. The memory rows play a fifth as often.",
        ),
    ] = 20,
    source: Source = False,
) -> None:
    """Measure speed, memory and wear on real CircuitPython, on an emulated RP2040."""
    from host_sim.bench.run import measure
    from host_sim.bench.stopwatch import Setup
    from host_sim.drive import compiler
    from host_sim.emulator.progress import Progress

    names = rows.chosen(only)
    if not firmware:
        raise UserError("Give --firmware, with CircuitPython's .uf2 for the Raspberry Pi Pico.")
    chosen_compiler, note = compiler.choose(source, mpy_cross)
    findings = [note] if note else []
    with Progress().shown() as progress:
        setup = Setup(firmware, mpy_cross, rounds, progress, not source, findings.append)
        samples, failures = measure(setup, names, progress.turn_to)
    form = "compiled" if chosen_compiler else "as source"
    leak = f", {rounds} rounds of apps" if "leak" in names else ""
    typer.echo(f"{firmware.name} on an emulated RP2040 at 125 MHz, lib/ {form}{leak}.\n")
    typer.echo(rows.table(names, samples))
    for finding in dict.fromkeys(findings):
        typer.echo(f"\n{printable(finding)}")
    if failures:
        raise UserError("\n".join(failures))
