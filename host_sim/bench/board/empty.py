"""Prints the heap that a program starts with."""

import gc
import time

time.sleep(0.3)  # for USB to connect
gc.collect()
print("answer>", gc.mem_free())  # type: ignore[attr-defined]
