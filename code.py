"""What CircuitPython runs: the Snailbox shell."""

if __name__ == "__main__":
    from snail.shell.main import run

    run()
else:
    # On a PC this file hides the standard library's `code`, which pdb and pytest import.
    import os

    with open(os.__file__.replace("os.py", "code.py"), encoding="utf-8") as standard:
        exec(standard.read())
