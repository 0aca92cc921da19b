"""One run of the board's Python: its own builtins and modules, imported from its own drive."""

import builtins
import sys
from collections.abc import Callable
from types import CodeType, ModuleType
from typing import Any

from host_sim.simulator import modules
from host_sim.simulator.chip import Chip, ReloadException
from host_sim.simulator.compiler import STEP, WRITABLE, compile_for_board
from host_sim.simulator.readonly import BuiltInModule, Builtins, writable

_STEPS_PER_PRINT = 50  # printing is slow on a board, so an endless loop prints fewer lines
_ONLY_ON_A_PC = ("breakpoint", "copyright", "credits", "exit", "help", "license", "quit", "_")


class Runtime:
    def __init__(self, chip: Chip) -> None:
        self._chip = chip
        self.modules: dict[str, Any] = {}
        """The board's `sys.modules`."""
        self._builtins = {
            name: value for name, value in vars(builtins).items() if name not in _ONLY_ON_A_PC
        }
        self._builtins |= {
            "__import__": self._import,
            "compile": compile_for_board,
            "delattr": lambda target, name: delattr(writable(target, name), name),
            "setattr": lambda target, name, value: setattr(writable(target, name), name, value),
            "eval": self._evaluator("eval"),
            "exec": self._evaluator("exec"),
            "open": chip.flash.open,
            "print": self._print,
            "ReloadException": ReloadException,
        }
        self._sys = BuiltInModule("sys", modules.sys_contents(chip, self.modules))
        self._built_in: dict[str, ModuleType | None] = {
            "builtins": Builtins(self._builtins),
            "sys": self._sys,
        }
        self._builtins |= {STEP: bool, WRITABLE: writable}

    def run(self, path: str) -> None:
        """Run a file of the drive as the main program."""
        self._execute(ModuleType("__main__"), path)

    def on_each_step(self, step: Callable[[], object]) -> None:
        """Call `step` at each turn of a loop and each call. It must return something false."""
        self._builtins[STEP] = step

    def _print(self, *values: object, **options: Any) -> None:
        for _ in range(_STEPS_PER_PRINT):
            self._builtins[STEP]()
        self._chip.print(*values, **options)

    def _evaluator(self, mode: str) -> Callable[..., Any]:
        """`eval` or `exec`, which gives a string the same checks as a file."""

        def evaluate(code: CodeType | str | bytes, scope: Any = None, local: Any = None) -> Any:
            if scope is None:
                caller = sys._getframe(1)
                scope, local = caller.f_globals, caller.f_locals if local is None else local
            if not isinstance(code, CodeType):
                code = compile_for_board(code, "<string>", mode)
            scope.setdefault("__builtins__", self._builtins)
            return eval(code, scope, local)

        return evaluate

    def _execute(self, module: ModuleType, path: str) -> None:
        vars(module).update(__builtins__=self._builtins, __file__=path)
        exec(compile_for_board(self._chip.flash.read(path), path, "exec"), vars(module))

    def _import(
        self, name: str, scope: Any = None, local: Any = None, names: Any = (), level: int = 0
    ) -> Any:
        if names == [] and scope is not None and scope is local:
            # CPython's own C code asks this way for its helpers, and then looks in its sys.modules.
            __import__(name)
            return None
        self._chip.check_power()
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
        if built_in := self._built_in_module(name):
            return built_in

        package, _, child = name.rpartition(".")
        parent = self._module(package) if package else None
        if name in self.modules:  # its package imported it
            return self.modules[name]
        module = ModuleType(name)
        folders = getattr(parent, "__path__", []) if parent else self._sys.path
        source = self._source(module, folders)
        self.modules[name] = module
        try:
            if source:
                self._execute(module, source)
        except BaseException:
            self.modules.pop(name, None)
            raise
        if parent:
            setattr(parent, child, module)
        self._chip.on_import(module)
        return module

    def _built_in_module(self, name: str) -> ModuleType | None:
        if name not in self._built_in:
            package, _, child = name.rpartition(".")
            parent = self._built_in_module(package) if package else None
            module = modules.find(self._chip, name) if parent or not package else None
            if parent and module:
                vars(parent)[child] = module
            elif isinstance(getattr(parent, child, None), BuiltInModule):
                module = getattr(parent, child)
            self._built_in[name] = module
        return self._built_in[name]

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
            return bool(self._chip.flash.stat(path))
        except OSError:
            return False
