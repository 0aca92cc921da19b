"""Estimates the heap that an app causes during a quick run. docs/lint.md defines the figures."""

from collections.abc import Iterable
from types import ModuleType
from typing import Any

from host_sim.lint import code_size, heap
from host_sim.lint.probe import caches
from host_sim.lint.quick_run import QuickRun
from host_sim.lint.report import Memory
from host_sim.simulator.readonly import BuiltInModule


def _is_firmware(module: str) -> bool:
    return module.startswith("snail.")


class Meter:
    """Weighs the frames of a run. Make it before the app opens."""

    def __init__(self, run: QuickRun) -> None:
        self._run = run
        self._modules = run.board.runtime.modules
        self._resident = set(self._modules)
        self._known = self._texts(self._code(self._resident))
        """The names and constants that the board holds before the app opens."""
        self._constants = self._known
        """The same, with those of the app and of the modules that it has loaded."""
        self._loaded: list[str] | None = None
        self._all_code = self._firmware_code = 0
        scale = heap.Scale(ignored=[id(run.shell), id(run.device)])
        scale.add(it for it in self._globals(self._resident) if callable(it))
        self._fixed = scale.seen
        """The ids of the firmware's own objects, for which no app is charged."""
        self._caches = caches(self._modules)
        self._before = self._weigh(None, [])
        self.worst = Memory(str(run.scenario.look))
        self._at_import: dict[str, int] = {}
        """The weight of each of the firmware's modules, before the app has added to it."""
        self._imported: list[dict[str, Any]] = []  # kept alive, so that their ids stay theirs
        self._import_constants = set(self._known)
        self._import_scale = heap.Scale(self._import_constants, self._fixed)
        self._tell_checker, run.board.on_import = run.board.on_import, self._on_import

    def sample(self, items: list[Any]) -> Memory:
        """Paint the frame that the app has just drawn, and weigh what is held then."""
        run, worst, before = self._run, self.worst, self._before
        run.paint(items)
        now = self._weigh(run.shell.app, items)
        scratch = run.checker.tracer.scratch
        now.modules = self._firmware_code + sum(self._at_import[n] for n in self.firmware_modules())
        now.held += self._all_code - now.modules - before.held
        now.peak += self._all_code - now.modules - before.held + scratch.total
        now.picture -= before.picture
        worst.modules = max(worst.modules, now.modules)
        worst.held = max(worst.held, now.held)
        worst.picture = max(worst.picture, now.picture)
        worst.largest_block = max(worst.largest_block, now.largest_block, scratch.largest)
        if now.peak > worst.peak:
            worst.peak, worst.worst_step = now.peak, len(run.played)
        return now

    def firmware_modules(self) -> list[str]:
        """The firmware's modules that are loaded only because the app is open."""
        return [name for name in self._modules if name not in self._resident and _is_firmware(name)]

    def _on_import(self, module: ModuleType) -> None:
        if _is_firmware(name := module.__name__) and name not in self._at_import:
            self._import_constants |= self._texts(self._code([name]))
            self._caches += caches({name: module})
            self._import_scale.seen.update(map(id, self._caches))
            self._at_import[name] = self._import_scale.add_module(vars(module)).total
            self._imported.append(vars(module))
        self._tell_checker(module)

    def _code(self, modules: Iterable[str]) -> list[code_size.Code]:
        paths = [getattr(self._modules[name], "__file__", "").lstrip("/") for name in modules]
        return [code_size.measure(self._run.subject.files.get(path, b"")) for path in paths]

    def _texts(self, codes: list[code_size.Code]) -> set[Any]:
        return set().union(*(it.names for it in codes), *(it.constants for it in codes))

    def _globals(self, modules: Iterable[str]) -> list[Any]:
        return [it for name in modules for it in heap.namespace(vars(self._modules[name]))]

    def _weigh_code(self, codes: list[code_size.Code]) -> int:
        names = set().union(*(code.names for code in codes))
        return sum(code.held for code in codes) + code_size.weigh_names(names - self._known)

    def _weigh(self, app: Any, items: list[Any]) -> Memory:
        run = self._run
        extra = [name for name in self._modules if name not in self._resident]
        extra = [name for name in extra if not isinstance(self._modules[name], BuiltInModule)]
        if app and extra != self._loaded:
            self._loaded = extra
            codes = [code_size.measure(run.subject.source), *self._code(extra)]
            self._all_code = self._weigh_code(codes)
            self._firmware_code = self._weigh_code(self._code(self.firmware_modules()))
            # A string that was weighed at its module's import must weigh the same now.
            self._constants = (self._known | self._texts(codes)) - self._import_scale.strings
        screen = [run.shell.screen, run.shell.screen.layout, run.device.surface]
        # `fetch` holds a gap for TLS only where RAM is to spare, so no app is charged for it.
        gap = getattr(self._modules.get("snail.net.http"), "_room", None)
        scale = heap.Scale(self._constants, self._fixed | {id(gap), *map(id, screen)})
        # What the firmware has cached is part of its picture, even if the app refers to it too.
        cached = scale.add(self._caches).total
        weights = [scale.add_module(app.globals)] if app else []
        weights += [scale.add_module(vars(self._modules[name])) for name in extra]
        weights.append(scale.add([app and app.hint, run.device.blob]))
        held = sum(weight.total for weight in weights)
        peak = held + scale.add([items]).total
        scale.seen -= set(map(id, screen))
        picture = cached + scale.add(screen).total
        largest = max(weight.largest for weight in weights)
        return Memory(peak=peak, held=held, largest_block=largest, picture=picture)
