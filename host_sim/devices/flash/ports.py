"""How CircuitPython's ports differ in the way they write flash, from their source in 10.2.1."""

from typing import NamedTuple

from host_sim.devices.flash.nvm import BlobNvm, Nvm, OneBlockNvm, PagedNvm


class Port(NamedTuple):
    platform: str
    """What `sys.platform` is."""
    nvm: type[Nvm]
    nvm_size: int
    caches_writes: bool = True
    """Whether writes to one sector of the drive are gathered, or each erases the sector anew."""


RP2040 = Port("RP2040", Nvm, 4096)
RP2350 = Port("RP2350", Nvm, 4096)
ESP32 = Port("Espressif", BlobNvm, 8192, caches_writes=False)
SAMD51 = Port("MicroChip SAMD51", OneBlockNvm, 8192)
NRF52840 = Port("nRF52840", PagedNvm, 8192)
