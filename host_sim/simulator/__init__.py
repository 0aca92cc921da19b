"""The simulator: a board on which the real boot.py and code.py run, under Blinka."""
