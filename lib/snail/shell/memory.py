"""Owns the heap and the loaded modules: an app gets room, and leaves nothing behind."""

from __future__ import annotations

import builtins
import gc
import sys

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LEFT_UNGROWN = const(9000)
"""What code.py leaves. CircuitPython adds it to the heap when no hole is large enough: its table
of names, for one, may want 7.7 KB in one piece at any import."""
_UNUSABLE = const(4000)  # in holes too small for a frame's garbage
_MOST_LEFT_BEHIND = const(9000)
"""Bytes that the names of further apps may take. The table of names would soon want 15 KB more."""
_USUAL_PACE = const(4000)  # bytes of garbage in a frame
_SLOWEST_PACE = const(500)
_FEWEST_FRAMES = const(5)
_MOST_FRAMES = const(64)

_TIGHT = const(12_000)
"""With less room than this for garbage, RAM comes before speed."""

# These list modules of `snail`. As tuples of strings they would take three times the RAM.
_BRIEF = (
    "shell.catalog shell.source shell.leftovers ui.names ui.codepages ui.artwork "
    "arcade.checking arcade.building arcade.sprites arcade.shapes saves.upkeep saves.survey "
    "saves.archive saves.fold saves.reserve saves.mend saves.system saves.listing"
)
"""Each does one job, and is then seldom needed again."""
_FOR_SCREENS = (
    "dialogs.menu dialogs.options dialogs.keyboard ui.hint ui.image ui.pbm ui.big ui.zoom"
)
"""These, and the pictures and glyphs that they keep, are needed only while they are in view."""

# Nothing tells an app's `raise KeyboardInterrupt` from Ctrl-C, which must end the firmware. So in
# an app and in its modules that name means this class, which is an error like any other.
AppInterrupt = type("KeyboardInterrupt", (BaseException,), {})


class Memory:
    """The modules that are loaded when this is made stay. Any others go when an app closes."""

    def __init__(self) -> None:
        self._resident = sys.modules.copy()
        self._path = self._usual_path = list(sys.path)
        self._api: dict[str, Any] = {}
        """While an app is open, the attributes that the module `snail` had before."""
        self._fingerprint = 0
        self.can_reload = False
        """Whether whoever drives the loop heeds `wants_reload`."""
        self.wants_reload = False
        """Whether the firmware should start afresh, as soon as the launcher is in front."""
        self.is_tight = False
        """Whether the open app has been seen to leave so little RAM that no cache may be kept."""
        self.next_check = 0
        """The frame after which to call `check_heap`."""
        self._checked_at = self._room = 0
        """The frame of the last check, and the room for garbage that there was then."""
        self._most_room = 0
        """The room straight after a collection."""
        self._pace = _USUAL_PACE
        self._free_at_first = 0
        """What was free when the first app had closed."""

    def before_app(self) -> None:
        """Note all that an app could overwrite. Call this once its file has been compiled."""
        gc.collect()  # what is made from here on will last, and should not lie among garbage
        self._api = self._resident["snail"].__dict__.copy()
        self._fingerprint = self._take_fingerprint()

    def _take_fingerprint(self) -> int:
        """A number that changes if a function or a class of the firmware is replaced.

        Copies of them all would take 10 KB. Only an app that meddles on purpose reaches them, so
        it is enough to notice that, and to reload.
        """
        total = 0
        for name, module in self._resident.items():
            if name.startswith("snail."):
                for value in filter(callable, module.__dict__.values()):
                    total ^= id(value)
                    if isinstance(value, type) and getattr(value, "__module__", "") == name:
                        for attribute in value.__dict__.values():
                            total ^= id(attribute)
        return total

    def look_in(self, folder: str) -> None:
        """Until the app closes, have `import` look in its folder, after the firmware's."""
        for name in "array", "binascii", "collections", "errno", "io", "json", "re":
            sys.modules[name] = __import__(name)  # a file can hide these built-in modules
        self._path = ["/lib", folder] + self._usual_path
        self.repair()

    def repair(self) -> None:
        """Put back what the app has overwritten or deleted, so that the firmware can draw."""
        if self._api:
            _repair_builtins()
        if self._path is not self._usual_path:
            builtins.KeyboardInterrupt = AppInterrupt  # type: ignore[assignment, misc]
        api = self._resident["snail"]
        for name, value in self._api.items():
            setattr(api, name, value)
        sys.modules.update(self._resident)
        if sys.path != self._path:
            sys.path[:] = self._path

    def after_app(self) -> None:
        """Leave the modules as they were before the app, and free all that it used."""
        self._path = self._usual_path
        self.repair()
        self.is_tight = False
        gc.enable()
        self.tidy()
        if self._api:
            api = self._resident["snail"]
            for name in [name for name in api.__dict__ if name not in self._api]:
                delattr(api, name)
            self._api = {}
            self.wants_reload |= self._take_fingerprint() != self._fingerprint
            left = self.free()
            self._free_at_first = self._free_at_first or left
            self.wants_reload |= left < self._free_at_first - _MOST_LEFT_BEHIND

    def free(self) -> int:
        return gc.mem_free()  # type: ignore[attr-defined, no-any-return]

    def _room_for_garbage(self) -> int:
        return self.free() - _LEFT_UNGROWN - _UNUSABLE

    def is_short(self, wanted: int) -> bool:
        """Whether fewer bytes than this are free, even after a collection."""
        if self.free() < wanted:
            gc.collect()
        return self.free() < wanted

    def unload_brief(self) -> None:
        _unload_all(_BRIEF)

    def unload_save_upkeep(self) -> None:
        """The code that folds and surveys the saves takes 12 KB, so it goes as soon as it can."""
        if "snail.saves.archive" in sys.modules:
            self.unload_brief()

    def unload_network(self) -> None:
        for name in "snail.net.fields", "snail.net.http", "snail.net":
            if name not in self._resident:
                unload(name)

    def make_room(self) -> None:
        """Free all that an app can do without while no dialog is open.

        What is made straight after a collection fills the small holes, and spares the large.
        """
        self.unload_brief()
        _unload_all(_FOR_SCREENS)
        unload("adafruit_requests")
        unload("adafruit_connection_manager")
        if self.is_tight:
            unload("snail.tasks.rtttl")  # otherwise it stays, as loading it makes a frame late
        gc.collect()
        self._forget_pace()

    def tidy(self) -> None:
        """Unload the modules that do not stay, and collect the garbage."""
        for name in list(sys.modules):
            if name not in self._resident:
                unload(name)
        gc.collect()
        self._forget_pace()

    def _forget_pace(self) -> None:
        self.next_check = self._room = self._most_room = 0
        self._pace = _USUAL_PACE

    def check_heap(self, frame: int, in_play: bool) -> None:
        """Between two frames, collect the garbage if the next few frames would fill the heap.

        A collection in the middle of a frame would make that frame late. Asking what is free takes
        5 ms, so in play the pace of the garbage decides when to ask again. That leaves a margin for
        a burst, and once half the room has gone it is cheaper to collect than to go on asking.
        """
        room = self._room_for_garbage()
        if self._room:
            # The pace follows a burst at once, and a lull only slowly.
            pace = (self._room - room) // (frame - self._checked_at)
            self._pace = max(pace, self._pace * 7 // 8, _SLOWEST_PACE)
        if room < _FEWEST_FRAMES * self._pace or in_play and room < self._most_room // 2:
            gc.collect()
            room = self._most_room = self._most_room or self._room_for_garbage()
            self.is_tight |= room < _TIGHT
        self._room, self._checked_at = room, frame
        wait = room * 5 // 8 // self._pace
        # With so little room, collecting early would only mean collecting more often.
        wait = wait if wait > 1 else _MOST_FRAMES
        self.next_check = frame + (wait if in_play else 1)


def unload(name: str) -> None:
    """Forget a module, so that the next collection frees it."""
    if module := sys.modules.pop(name, None):
        package, _, child = name.rpartition(".")
        if getattr(sys.modules.get(package), child, None) is module:
            delattr(sys.modules[package], child)


def _unload_all(names: str) -> None:
    for name in names.split():
        unload("snail." + name)


def wipe_call_stack() -> None:
    """Overwrite what earlier calls have left on the stack, by making a call with many arguments.

    The collector takes such a leftover for an object in use, which can keep 7 KB of old code.
    """
    max(*bytes(250))


def _repair_builtins() -> None:
    """Undo assignments such as `builtins.len = 1`.

    CircuitPython keeps those in a hidden table. A bare name is looked up there first, while an
    attribute of `builtins` is always the original, and so the two differ.
    """
    try:
        names = builtins.list(builtins.__dict__)
        values = builtins.eval(",".join(names), {})
    except builtins.MemoryError:
        return  # this runs again when the app has been freed
    for name, value in builtins.zip(names, values):
        if value is not builtins.getattr(builtins, name):
            builtins.delattr(builtins, name)
