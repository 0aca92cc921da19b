"""A thread that takes turns with its caller, and can be interrupted if it never gives way."""

import ctypes
import sys
import threading
import time
from collections.abc import Callable

_POLL_SECONDS = 0.05
_MOST_GROWTH = 200_000_000  # bytes; a thousand times a Pico's heap


def _peak_memory() -> int:
    if sys.platform == "win32":
        return 0
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


class Turns:
    """Only one of the two threads runs at a time, so a run is as repeatable as a plain call."""

    def __init__(self, body: Callable[[], None]) -> None:
        self._to_thread, self._to_caller = threading.Lock(), threading.Lock()
        self._to_thread.acquire()
        self._to_caller.acquire()
        self.finished = False
        self._error: BaseException | None = None
        self._thread = threading.Thread(target=self._main, args=(body,), daemon=True)
        self._thread.start()

    def _main(self, body: Callable[[], None]) -> None:
        self._to_thread.acquire()
        try:
            body()
        except BaseException as error:
            self._error = error
        self.finished = True
        self._to_caller.release()

    def give_way(self) -> None:
        """For the thread: let the caller run."""
        self._to_caller.release()
        self._to_thread.acquire()

    def take(
        self,
        progress: Callable[[], object],
        limit: float,
        time_out: Callable[[], type[BaseException]],
    ) -> None:
        """For the caller: let the thread run until it gives way.

        This also guards the PC against work that work.py cannot count. Whenever `progress` stands
        still for `limit` seconds of processor time, the exception that `time_out` returns is raised
        in the thread. So is MemoryError, if the thread takes much memory meanwhile.
        """
        if self.finished:
            return
        self._to_thread.release()
        mark, since, memory, time_outs = object(), 0.0, 0, 0
        while not self._to_caller.acquire(timeout=_POLL_SECONDS):
            if progress() != mark:
                mark, since, memory, time_outs = progress(), time.process_time(), _peak_memory(), 0
            elif _peak_memory() - memory > _MOST_GROWTH:
                memory = _peak_memory()
                self._raise(MemoryError)
            elif time.process_time() - since > limit:
                time_outs += 1
                if time_outs == 1:
                    since = time.process_time()
                elif time_outs > 100:
                    raise RuntimeError("An app catches every exception in an endless loop.")
                self._raise(time_out())
        if self._error:
            raise self._error

    def _raise(self, kind: type[BaseException]) -> None:
        thread = ctypes.c_ulong(self._thread.ident or 0)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(kind))
