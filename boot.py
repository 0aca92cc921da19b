"""Tidy the saves while the drive is ours, before a PC can take it.

Nothing is printed, because a changed boot_out.txt would rewrite the FAT.
"""

import sys

# A stray snail.py in the drive's root must not hide the package.
sys.path.insert(0, "/lib")

from snail.saves import startup  # noqa: E402

startup.tidy()
