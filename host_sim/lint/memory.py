"""Estimates the heap that an app causes during a rehearsal. docs/lint.md defines the figures."""

import re
from types import ModuleType
from typing import Any

from host_sim.lint import code_size, heap
from host_sim.lint.rehearsal import Rehearsal
from host_sim.lint.report import Memory


def _is_firmware(module: str) -> bool:
    return module.startswith("snail.")


class Meter:
    """Make it before the app opens."""

    def __init__(self, run: Rehearsal) -> None:
        self._run = run
        self._modules = run.board.runtime.modules
        self._resident = set(self._modules)
        words = re.findall(r"\w+", b" ".join(map(self._source, self._resident)).decode())
        self._known: set[Any] = set(words)
        """The names that the board holds already."""
        self._loaded: list[str] | None = None
        self._code_bytes = self._firmware_code = 0
        """All the code that is loaded for the app, and the firmware's share of it."""
        self._constants = self._known
        shell = [it for name in self._resident for it in heap.namespace(vars(self._modules[name]))]
        scale = heap.Scale()
        scale.add(it for it in shell if callable(it))
        self._fixed = scale.seen
        self._tables = [it for it in shell if isinstance(it, dict | list)]
        """The shell's own, which an app may cause to grow."""
        self._before = self._weigh(None, [])
        self.worst = Memory(str(run.trial.look))
        self._at_import: dict[str, int] = {}
        """The tables of each of the firmware's modules, before the app has added to them."""
        self._import_constants = set(self._known)
        self._import_scale = heap.Scale(self._import_constants, self._fixed)
        self._tell_referee, run.board.on_import = run.board.on_import, self._on_import

    def _on_import(self, module: ModuleType) -> None:
        if _is_firmware(name := module.__name__):
            code = code_size.measure(self._source(name))
            self._import_constants.update(code.names, code.constants)
            self._at_import[name] = self._import_scale.add_module(vars(module)).total
        self._tell_referee(module)

    def firmware_modules(self) -> list[str]:
        """The firmware's modules that are loaded only because the app is open."""
        return [name for name in self._modules if name not in self._resident and _is_firmware(name)]

    def _source(self, module: str) -> bytes:
        path = getattr(self._modules[module], "__file__", "")
        return self._run.subject.files.get(path.lstrip("/"), b"")

    def sample(self, items: list[Any]) -> Memory:
        """Paint the frame that the app has just drawn, and weigh what is held then."""
        run, worst, before = self._run, self.worst, self._before
        run.stage.screen.draw(items, run.app.hint)
        run.stage.screen.changes()
        now = self._weigh(run.app, items)
        scratch = run.referee.tracer.scratch
        now.modules = self._firmware_code + sum(
            map(self._at_import.__getitem__, self.firmware_modules())
        )
        now.held += self._code_bytes - now.modules - before.held
        now.peak += self._code_bytes - now.modules - before.held + scratch.total
        now.picture -= before.picture
        worst.modules = max(worst.modules, now.modules)
        worst.held = max(worst.held, now.held)
        worst.picture = max(worst.picture, now.picture)
        worst.largest_block = max(worst.largest_block, now.largest_block, scratch.largest)
        if now.peak > worst.peak:
            worst.peak, worst.worst_step = now.peak, len(run.played)
        return now

    def _weigh_code(self, codes: list[code_size.Code]) -> int:
        names = set().union(*(code.names for code in codes))
        return sum(code.held for code in codes) + code_size.weigh_names(names - self._known)

    def _weigh(self, app: Any, items: list[Any]) -> Memory:
        extra = [name for name in self._modules if name not in self._resident]
        if app and extra != self._loaded:
            self._loaded = extra
            sources = self._run.subject.source, *map(self._source, extra)
            codes = [code_size.measure(source) for source in sources]
            names = set().union(*(code.names for code in codes))
            self._code_bytes = self._weigh_code(codes)
            firmware = map(self._source, self.firmware_modules())
            self._firmware_code = self._weigh_code(list(map(code_size.measure, firmware)))
            self._constants = self._known.union(names, *(code.constants for code in codes))
        picture = self._run.stage.picture()
        scale = heap.Scale(self._constants, self._fixed | set(map(id, picture)))
        weights = [scale.add_module(app.globals)] if app else []
        weights += [scale.add_module(vars(self._modules[name])) for name in extra]
        weights.append(scale.add([self._run.stage, app, *self._tables]))
        held = sum(weight.total for weight in weights)
        peak = held + scale.add([items]).total
        scale.seen -= set(map(id, picture))
        largest = max(weight.largest for weight in weights)
        return Memory(peak=peak, held=held, largest_block=largest, picture=scale.add(picture).total)
