"""CircuitPython runs this to start Snailbox."""

if __name__ == "__main__":
    import sys

    # CircuitPython looks in the root first, where a stray snail.py would hide the package.
    sys.path.insert(0, "/lib")
    from snail.shell.main import run

    sys.path.pop(0)
    run()
else:
    # On a PC this hides the standard library's `code`, which pdb and pytest import.
    import os

    with open(os.__file__.replace("os.py", "code.py"), encoding="utf-8") as standard:
        exec(standard.read())
