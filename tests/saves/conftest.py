"""Runs boot.py and snail.saves against a Flash, with a board's modules and nothing else."""

import builtins
import os
from functools import cache
from pathlib import Path
from types import ModuleType, SimpleNamespace

import pytest

from host_sim.devices.flash import Flash

ROOT = Path(__file__).parents[2]
FIRMWARE = {"code.py": b"pass\n" * 60, "lib/a.py": b"a" * 3000, "apps/Long name.py": b"b" * 700}


@cache
def compiled(name):
    path = ROOT / "boot.py" if name == "boot" else ROOT / "lib" / name.replace(".", "/")
    path = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
    return compile(path.read_text(encoding="utf-8"), str(path), "exec")


class Console:
    """A board as far as saves can tell. `store` is the Store of the code that is running."""

    firmware = FIRMWARE

    def __init__(self, flash=None, *, pc=False, start=True, **kind_of_flash):
        self.flash = flash or Flash(FIRMWARE, **kind_of_flash)
        self.flash.pc_attached = pc
        self.watchdog = SimpleNamespace(mode=None)
        if start:
            self.reset()

    def boot(self):
        self.flash.power_on()
        self._new_interpreter()
        exec(compiled("boot"), {"__builtins__": self._builtins})
        self.imported_at_boot = self.imported
        self.flash.start_usb()

    def reset(self):
        self.boot()
        return self.reload()

    def reload(self):
        self._new_interpreter()
        package = self._import("snail.saves")
        self.SaveError = package.SaveError
        self.store = package.Store()
        return self

    def clone(self):
        """Another console with the same bytes on its flash, not yet started."""
        nvm = bytes(self.flash.nvm[:]) if self.flash.nvm else b""
        flash = Flash.from_image(self.flash.image(), nvm, len(nvm), self.flash.port)
        return Console(flash, pc=self.flash.pc_attached, start=False)

    def saver(self):
        """The shell's Saver, whose Store replaces this one's."""
        saver = self._import("snail.shell.saver").Saver()
        self.store = saver.store
        return saver

    def blobs(self, names=None):
        loaded = {name: self.store.load(name) for name in names or self.store.names()}
        return {name: blob for name, blob in loaded.items() if blob}

    def save_all(self, blobs):
        for name, blob in blobs.items():
            self.store.save(name, blob)

    def room(self):
        """How many bytes are blank at the journal's end."""
        return len(self.flash.nvm) - len(self.flash.nvm[:].rstrip(b"\xff"))

    def fill_journal(self, name="filler"):
        """Save until a record of 100 bytes no longer fits. Returns the last blob."""
        blob = self.store.load(name)
        while self.store.appends and self.room() >= 100:
            blob = f"{self.room():060}"
            self.store.save(name, blob)
        return blob

    def fold(self):
        """Bring every blob to the drive, the way a user can: with a full journal and a reset."""
        self.fill_journal()
        self.store.save("filler", "")
        return self.reset()

    def _new_interpreter(self):
        flash = self.flash
        self.imported = set()
        self.modules = {
            "microcontroller": SimpleNamespace(nvm=flash.nvm, watchdog=self.watchdog),
            "gc": SimpleNamespace(collect=lambda: None),
            "micropython": SimpleNamespace(const=lambda value: value),
            "os": flash,
            "storage": flash,
            "time": SimpleNamespace(sleep=lambda seconds: None),
        }
        self.modules["sys"] = SimpleNamespace(platform=flash.platform, path=[])
        self._builtins = {**vars(builtins), "open": flash.open, "__import__": self._import}

    def _import(self, name, _globals=None, _locals=None, fromlist=(), _level=0):
        if name in ("__future__", "binascii", "collections", "json", "struct"):
            return __import__(name)
        if name.startswith("snail.saves."):
            self._import("snail.saves")
        if name not in self.modules:
            assert name.startswith(("snail.saves", "snail.shell.saver")), f"a board has no {name}"
            self.imported.add(name)
            module = self.modules[name] = ModuleType(name)
            module.__builtins__ = self._builtins
            try:
                exec(compiled(name), vars(module))
            except BaseException:
                del self.modules[name]
                raise
            if name.startswith("snail.saves."):
                setattr(self.modules["snail.saves"], name.rpartition(".")[2], module)
        module = self.modules[name]
        for item in fromlist or ():
            if not hasattr(module, item):
                self._import(f"{name}.{item}")
        return module


@pytest.fixture(scope="session")
def new_console():
    return Console


@pytest.fixture
def console():
    return Console()


@pytest.fixture(scope="session")
def thorough():
    """Whether the sweeps visit every point instead of a sample."""
    return bool(os.environ.get("SNAIL_THOROUGH"))
