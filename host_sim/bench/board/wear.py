"""With ten small saves stored, makes 1,000 more of 20 bytes."""

from host_sim.bench.board.marks import mark
from snail.saves import Store

store = Store()
for app in range(10):
    store.save(f"app{app}", f"best {app}")
mark("key")
for count in range(1000):
    store.save("app0", f"{count:020}")
assert Store().load("app0") == f"{999:020}"
mark("frame")
