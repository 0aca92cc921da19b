"""CircuitPython runs this to start Snailbox."""

if __name__ == "__main__":
    import gc
    import sys

    # Grow the heap in one piece, all but 9 KB, before anything is loaded. A huge list makes
    # CircuitPython add an area. It would give an empty area back, so the list is shrunk and kept.
    free = gc.mem_free()  # type: ignore[attr-defined]
    for size in range(min(200_000, (free - 16_000) * 32 // 33), 0, -4000):
        try:
            anchor = [None] * (size // 4)
        except MemoryError:
            continue
        anchor.clear()
        anchor += [None] * 8
        break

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
