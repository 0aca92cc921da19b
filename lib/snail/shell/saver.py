"""Decides when a save goes to flash, so that a stream of them does not wear it out."""

from __future__ import annotations

from collections import OrderedDict

from micropython import const

from snail.saves import OutOfMemory, SaveError, Store, layout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from snail.saves.entries import Entries

_QUIET = const(4000)  # ms from one write to the next, unless that one is urgent
_MOST_APPENDS = const(16)  # more saves than this are quicker to write together
_LARGEST_BATCH = const(50)  # a larger one may not fit in RAM


class Saver:
    def __init__(self) -> None:
        self.store = Store()
        self.pending: dict[str, str] = OrderedDict()
        """The blobs that are not on flash yet, by name, in the order in which they were put."""
        self.notice = ""
        """Something that the user has yet to be told."""
        self.told = ""
        """The last notice, which is not shown again and again."""
        self.make_room: Callable[[], None] | None = None
        """Called when a save finds too little RAM, before it is tried once more."""
        self._not_before = 0
        self._refused: dict[str, str] = {}  # the name that each waiting queue is stuck at
        self._pc_held_drive = False
        self._take_notice()

    def get(self, name: str) -> str:
        name = _lowered(name)
        if name in self.pending:
            return self.pending[name]
        blob = self.store.load(name)
        self._take_notice()
        return blob

    def put(self, name: str, blob: str) -> None:
        name = _lowered(name)
        old = self.pending.pop(name, "")
        if len(blob) < len(old) and self._refused.get(_queue_of(name)) == name:
            del self._refused[_queue_of(name)]  # it may fit now
        self.pending[name] = blob

    def remember(self, app: str) -> Entries:
        """Load an app's lasting dict. Keep only one for each app, as two would not agree."""
        from snail.saves.entries import Entries

        prefix = _lowered(app) + "/"
        stored = self.store.load_all(prefix)
        self._take_notice()
        waiting = {n[len(prefix) :]: self.pending[n] for n in self.pending if n.startswith(prefix)}
        if waiting:
            stored = [pair for pair in stored if pair[0] not in waiting] + list(waiting.items())
        return Entries(stored, lambda key, text: self.put(prefix + key, text))

    def apps(self) -> list[str]:
        """The apps that have a blob or entries, sorted, with ASCII letters in lower case."""
        return sorted({layout.app_of(name) for name in self._names()} - {layout.SETTINGS})

    def erase(self, app: str) -> None:
        """Erase an app's blob and entries at the next flush."""
        app = _lowered(app)
        for name in self._names():
            if layout.app_of(name) == app:
                self.put(name, "")

    def _names(self) -> list[str]:
        stored = [name for name in self.store.names() if name not in self.pending]
        self._take_notice()
        return stored + [name for name, blob in self.pending.items() if blob]

    def flush(self, now: int, urgent: bool) -> None:
        """Write what is pending. A refused blob waits until there is reason to try it again."""
        if not self.pending or now < self._not_before and not urgent:
            return
        if not urgent:
            self._not_before = now + _QUIET
        if self._refused:
            was_held, self._pc_held_drive = self._pc_held_drive, _pc_holds_drive()
            if was_held and not self._pc_held_drive:
                self._refused.clear()
        erasures = (
            [name for name, blob in self.pending.items() if not blob] if self._refused else []
        )
        problem = self._save_all(_LARGEST_BATCH)
        for at_once in _MOST_APPENDS + 1, 1:
            if problem and self.make_room:
                self.make_room()
                problem = self._save_all(at_once)
        if problem:
            self._not_before = now + _QUIET
            self._tell(problem)
        if any(name not in self.pending for name in erasures):
            self._refused.clear()  # erasing has made room
        self._take_notice()

    def _save_all(self, at_once: int) -> str:
        """Returns what to tell the user if the heap was too full, or ""."""
        try:
            while self._save_batch(at_once):
                pass
        except OutOfMemory as error:
            return str(error)
        return ""

    def _is_due(self, name: str, blob: str) -> bool:
        """Nothing passes a refused save in its queue, except an erasure, which makes room."""
        stuck_at = self._refused.get(_queue_of(name))
        return stuck_at is None or not blob and bool(self.pending.get(stuck_at))

    def _save_batch(self, most: int) -> bool:
        """Save or refuse the first blobs that are due. False if there are none."""
        batch: list[tuple[str, str]] = []
        for name, blob in self.pending.items():
            if len(batch) < most and self._is_due(name, blob):
                batch.append((name, blob))
        if len(batch) > (_MOST_APPENDS if self.store.appends else 1):
            try:
                self.store.save_together(batch)
            except OutOfMemory:
                raise  # in so full a heap, each save on its own would take a second
            except SaveError:
                pass  # some of them may fit
            else:
                for name, _ in batch:
                    del self.pending[name]
                return True
        for name, blob in batch:
            self._save(name, blob)
        return bool(batch)

    def _save(self, name: str, blob: str) -> None:
        if not self._is_due(name, blob):
            return
        try:
            self.store.save(name, blob)
            del self.pending[name]
        except OutOfMemory:
            raise
        except SaveError as error:
            self._refused[_queue_of(name)] = name
            self._pc_held_drive = _pc_holds_drive()
            self._tell(str(error))

    def _take_notice(self) -> None:
        notice, self.store.notice = self.store.notice, ""
        self._tell(notice)

    def _tell(self, notice: str) -> None:
        if notice and notice != self.told:
            self.notice = self.told = notice


def _pc_holds_drive() -> bool:
    from snail.saves import system

    return system.pc_holds_drive()


def _lowered(name: str) -> str:
    """A name as the store has it: only ASCII letters change."""
    return name.encode().lower().decode()


def _queue_of(name: str) -> str:
    """An app's entries reach flash in the order in which it set them. A blob stands alone."""
    return name[: name.find("/") + 1] or name
