"""A FAT12 volume's geometry and allocation table. Clusters are handed out in FatFs's order."""

import errno
import math
import struct
from collections.abc import Iterator

from host_sim.devices.flash.disk import BLOCK, Disk, error

_GEOMETRY = struct.Struct("<HBHBHHBH")
_GEOMETRY_AT = 11
_SIGNATURE = b"\x55\xaa"
_LABEL = b"CIRCUITPY  "
_END = 0xFFF
_MOST_CLUSTERS = 4084


def blank_volume(megabytes: float = 1) -> bytes:
    """An empty drive with the geometry that CircuitPython 10 gives a Pico's 1 MB.

    A larger one has larger clusters, and a smaller one a smaller FAT.
    """
    blocks, root_entries = int(2048 * megabytes), 512
    per_cluster = 1 << (math.ceil(megabytes) - 1).bit_length()  # FAT allows only powers of two
    fat_blocks = math.ceil((blocks // per_cluster + 2) * 1.5 / BLOCK)
    boot = (
        b"\xeb\xfe\x90MSDOS5.0"
        + _GEOMETRY.pack(BLOCK, per_cluster, 1, 1, root_entries, blocks, 0xF8, fat_blocks)
        + struct.pack("<HHIIBBBI", 63, 255, 1, 0, 0x80, 0, 0x29, 0x5A11B0C5)
        + _LABEL
        + b"FAT12   "
    )
    return (
        boot.ljust(BLOCK - 2, b"\0")
        + _SIGNATURE
        + b"\xf8\xff\xff".ljust(fat_blocks * BLOCK, b"\0")
        + (_LABEL + b"\x08").ljust(root_entries * 32, b"\0")
    ).ljust(blocks * BLOCK, b"\xff")


class Table:
    """Where things are on the volume, and which cluster follows which."""

    def __init__(self, disk: Disk) -> None:
        """Raises ValueError unless the disk holds a FAT12 volume with one table."""
        boot = disk.view(0)
        block, per_cluster, reserved, fats, root_entries, blocks, _, fat_blocks = (
            _GEOMETRY.unpack_from(boot, _GEOMETRY_AT)
        )
        if boot[-2:] != _SIGNATURE or block != BLOCK or fats != 1 or not per_cluster:
            raise ValueError("not a FAT volume as CircuitPython formats them")
        self.disk = disk
        self.per_cluster: int = per_cluster
        self.cluster_size: int = per_cluster * BLOCK
        self._start: int = reserved
        self.root = range(reserved + fat_blocks, reserved + fat_blocks + root_entries * 32 // BLOCK)
        self.clusters = range(2, 2 + (blocks - self.root.stop) // per_cluster)
        most = min(_MOST_CLUSTERS, fat_blocks * BLOCK * 2 // 3 - 2)
        if blocks > disk.blocks or not 0 < len(self.clusters) <= most:
            raise ValueError("not a whole FAT12 volume")
        self.last_allocated = 1
        self._maps: dict[int, list[int]] = {}

    def blocks(self, cluster: int) -> range:
        if cluster not in self.clusters:
            raise error(errno.EIO)
        first = self.root.stop + (cluster - 2) * self.per_cluster
        return range(first, first + self.per_cluster)

    def chain(self, cluster: int) -> Iterator[int]:
        # The bound ends a chain that damage has turned into a loop.
        for _ in self.clusters:
            if cluster not in self.clusters:
                return
            yield cluster
            cluster = self._get(cluster)

    def map(self, cluster: int) -> list[int]:
        """A whole chain, remembered until the table changes."""
        if cluster not in self._maps:
            self._maps[cluster] = list(self.chain(cluster))
        return self._maps[cluster].copy()

    def follow(self, cluster: int, *, grow: bool) -> int | None:
        """The cluster after this one, or a chain's first after 0. None if the drive is full."""
        if cluster:
            following = self._get(cluster)
            if following in self.clusters:
                return following
            if following < 2:
                raise error(errno.EIO)
        if not grow:
            raise error(errno.EIO)
        new = self._find_free(cluster)
        if new is not None:
            self._set(new, _END)
            if cluster:
                self._set(cluster, new)
            self.last_allocated = new
        return new

    def release(self, cluster: int) -> None:
        while cluster in self.clusters and (following := self._get(cluster)):
            self._set(cluster, 0)
            cluster = following

    def count_free(self) -> int:
        table = self.disk.read(self._start, self.root.start - self._start)
        return sum(not _unpack(table, cluster * 3 // 2, cluster) for cluster in self.clusters)

    def _find_free(self, after: int) -> int | None:
        if after and after + 1 in self.clusters and not self._get(after + 1):
            return after + 1
        for step in range(len(self.clusters)):
            cluster = self.clusters[(self.last_allocated - 1 + step) % len(self.clusters)]
            if not self._get(cluster):
                return cluster
        return None

    def _get(self, cluster: int) -> int:
        block, at = divmod(self._start * BLOCK + cluster * 3 // 2, BLOCK)
        window = self.disk.view(block)
        if at + 1 < BLOCK:
            return _unpack(window, at, cluster)
        return _unpack(window[at:] + self.disk.view(block + 1), 0, cluster)

    def _set(self, cluster: int, value: int) -> None:
        self._maps.clear()
        at = self._start * BLOCK + cluster * 3 // 2
        bits, keep = (value << 4, 0x000F) if cluster & 1 else (value, 0xF000)
        for byte in at, at + 1:
            window = self.disk.edit(byte // BLOCK)
            window[byte % BLOCK] = window[byte % BLOCK] & keep | bits & 0xFF
            bits, keep = bits >> 8, keep >> 8


def _unpack(table: bytearray, at: int, cluster: int) -> int:
    """The twelve bits of a cluster's entry, which starts in the byte at `at`."""
    pair = table[at] | table[at + 1] << 8
    return pair >> 4 if cluster & 1 else pair & 0xFFF
