"""The simulator: a board on which the real boot.py and code.py run, in the PC's own Python.

chip.py is the board as a program meets it: time, power and pins. machine.py boots it, on a thread
that takes turns with the caller. runtime.py runs one program, with the modules of modules.py.
"""
