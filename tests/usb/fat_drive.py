"""A board's drive as a FAT image in memory, which the USB tools can write to."""

import errno
from pathlib import Path

from host_sim.usb import install
from host_sim.usb.board import identify
from host_sim.usb.change import recover
from host_sim.usb.drive import Drive


def new_files(board_id="raspberry_pi_pico", version="10.2.1"):
    """What CircuitPython puts on a drive that it has formatted."""
    boot_out = (
        f"Adafruit CircuitPython {version} on 2026-05-12; Raspberry Pi Pico with rp2040\r\n"
        f"Board ID:{board_id}\r\nUID:E660C0D1C7514D30\r\n"
    )
    return {
        "boot_out.txt": boot_out.encode(),
        "code.py": b'print("Hello World!")\n',
        "settings.toml": b"",
    }


class FatDrive(Drive):
    """A FAT image that calls `after_write` at every state in which a board could find it."""

    def __init__(self, flash):
        super().__init__(Path("CIRCUITPY"))
        self.flash = flash
        self.after_write = lambda: None
        self.plugged = True

    def _kind(self, name):
        if not self.plugged:
            raise OSError(errno.EIO, "Input/output error")
        try:
            return "folder" if self.flash.stat(name)[0] == 0x4000 else "file"
        except OSError:
            return None

    def read(self, name):
        return self.flash.read(name) if self._kind(name) == "file" else None

    def is_folder(self, name):
        return self._kind(name) == "folder"

    def names(self, folder):
        prefix = f"{folder}/" if folder else ""
        return sorted(name for name in self.flash.files() if name.startswith(prefix))

    def is_read_only(self):
        return not self.flash.pc_may_write

    def size(self):
        cluster, _, clusters, *_ = self.flash.statvfs("/")
        return clusters * cluster

    def space(self):
        cluster, _, _, free, *_ = self.flash.statvfs("/")
        return free * cluster, cluster

    def write(self, name, data):
        for part in data[: len(data) // 2], data:
            self._kind(name)
            self.flash.write(name, part)
            self.after_write()

    def move(self, old, new):
        self.remove(new)
        for folder in reversed(Path(new).parents[:-1]):
            if not self._kind(folder.as_posix()):
                self.flash.mkdir(folder.as_posix())
        self.flash.rename(old, new)
        self.after_write()

    def remove(self, name):
        if self._kind(name):
            self.flash.delete(name)
            self.after_write()

    def flush(self):
        self.flash.sync()

    def pull_after(self, writes):
        def count():
            nonlocal writes
            writes -= 1
            if not writes:
                self.plugged = False
                raise OSError(errno.EIO, "Input/output error")

        self.after_write = count

    def plug_in(self):
        self.plugged = True
        self.after_write = lambda: None

    def install(self, build, panel=None):
        recover(self)
        change = install.plan(identify(self), build, panel)
        change.apply()
        return change
