"""One run of the board's Python: its own modules, imported from its own drive."""

from __future__ import annotations
import __future__

import builtins
import functools
import linecache
from types import CodeType, ModuleType
from typing import TYPE_CHECKING, Any

from host_sim.simulator import modules

if TYPE_CHECKING:
    from host_sim.simulator.machine import Machine


class ReloadException(BaseException):
    """What CircuitPython raises in the running program when a PC writes to the drive."""


@functools.lru_cache(maxsize=512)
def _compiled(source: bytes | str, path: str, mode: str) -> CodeType:
    # A board never evaluates annotations.
    flags = __future__.annotations.compiler_flag
    code: CodeType = compile(source, path, mode, flags, dont_inherit=True)
    return code


def _compile(source: bytes | str, path: str, mode: str) -> CodeType:
    text = source if isinstance(source, str) else source.decode(errors="replace")
    linecache.cache[path] = len(text), None, text.splitlines(True), path  # for tracebacks
    if text.startswith("\ufeff"):
        raise SyntaxError("a board cannot read a byte order mark", (path, 1, 1, ""))
    return _compiled(source, path, mode)


class Runtime:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._built_in: dict[str, Any] = {}
        self.modules: dict[str, Any] = {}
        """The board's `sys.modules`."""
        self.path = ["", "/lib"]
        self._builtins = vars(builtins) | {
            "__import__": self._import,
            "compile": _compile,
            "open": machine.flash.open,
            "print": machine.print,
            "ReloadException": ReloadException,
        }

    def run(self, path: str) -> None:
        """Run a file of the drive as the main program."""
        self._execute(ModuleType("__main__"), path)

    def _execute(self, module: ModuleType, path: str) -> None:
        vars(module).update(__builtins__=self._builtins, __file__=path)
        exec(_compile(self._machine.flash.read(path), path, "exec"), vars(module))

    def _import(
        self, name: str, scope: Any = None, _: Any = None, names: Any = (), level: int = 0
    ) -> Any:
        if isinstance(names, list):  # CPython's own C code asks this way, for its helpers
            return __import__(name, scope, None, names, level)
        self._machine.check_power()
        if level:
            package = scope["__name__"] + (".__init__" if "__path__" in scope else "")
            name = ".".join([*package.split(".")[:-level], name]).strip(".")
        module = self._module(name)
        if not names:
            return self._module(name.partition(".")[0])
        for child in names:
            if child != "*" and not hasattr(module, child) and hasattr(module, "__path__"):
                self._module(f"{name}.{child}")
        return module

    def _module(self, name: str) -> Any:
        if name in self.modules:
            return self.modules[name]
        if name not in self._built_in:
            self._built_in[name] = modules.find(self._machine, name)
        if self._built_in[name] is not None:
            return self._built_in[name]

        package, _, child = name.rpartition(".")
        parent = self._module(package) if package else None
        if name in self.modules:  # its package imported it
            return self.modules[name]
        module = ModuleType(name)
        source = self._source(module, getattr(parent, "__path__", []) if parent else self.path)
        self.modules[name] = module
        try:
            if source:
                self._execute(module, source)
        except BaseException:
            self.modules.pop(name, None)
            raise
        if parent:
            setattr(parent, child, module)
        self._machine.on_import(module)
        return module

    def _source(self, module: ModuleType, folders: list[str]) -> str:
        """The file that makes `module`; "" for a package that is only a folder."""
        for folder in folders:
            path = f"{folder}/{module.__name__.rpartition('.')[2]}"
            if self._exists(path + ".py"):
                return path + ".py"
            if self._exists(path):
                module.__path__ = [path]
                return path + "/__init__.py" if self._exists(path + "/__init__.py") else ""
        raise ImportError(f"no module named {module.__name__!r}")

    def _exists(self, path: str) -> bool:
        try:
            return bool(self._machine.flash.stat(path))
        except OSError:
            return False
