"""Tidy the saves while the drive is ours, before a PC can take it.

Compiling the code for that is slow, so it is imported only if there is work. docs/saves.md gives
the offsets. Nothing is printed, as a changed boot_out.txt would rewrite the FAT.
"""

import os

from microcontroller import nvm


def has_work() -> bool:
    taken = None
    if nvm and len(nvm) >= 4096:
        half = len(nvm) // 2
        half_full = nvm[half:] != b"\xff" * half
        damage_seen = nvm[33] < nvm[32]
        if half_full or damage_seen:
            return True
        taken = bytes(nvm[14:18])
    try:
        os.stat("/saves/a/save.bin")
        os.stat("/saves/b/save.bin")
    except OSError:
        return True
    try:
        with open("/saves/inbox.bin", "rb") as inbox:
            return taken != inbox.read(32)[28:]
    except OSError:
        return False


if has_work():
    from snail.saves.upkeep import at_boot

    at_boot()
