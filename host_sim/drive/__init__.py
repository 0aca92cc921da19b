"""What goes on a CIRCUITPY drive, and folders that stand for one."""
