"""`python -m host_sim` is the `snail` command."""

from host_sim.cli import main

main()
