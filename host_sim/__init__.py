"""Everything that runs on the PC, behind the `snail` command."""
