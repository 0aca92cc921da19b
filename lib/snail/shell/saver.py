"""Decides when a save goes to flash, so that a stream of them does not wear it out."""

from __future__ import annotations

from micropython import const

from snail.saves import SaveError, Store

_QUIET = const(4000)  # ms from one write to the next, unless that one is urgent


class Saver:
    def __init__(self) -> None:
        self.store = Store()
        self.pending: dict[str, str] = {}
        self.notice = self._take_notice()
        """Something that the user has yet to be told."""
        self.told = ""
        """The last error shown, which is not shown again and again."""
        self._not_before = 0

    def _take_notice(self) -> str:
        notice, self.store.notice = self.store.notice, ""
        return notice

    def get(self, name: str) -> str:
        if name in self.pending:
            return self.pending[name]
        blob = self.store.load(name)
        self.notice = self._take_notice() or self.notice
        return blob

    def put(self, name: str, blob: str) -> None:
        self.pending[name] = blob

    def flush(self, now: int, urgent: bool) -> None:
        """A blob that cannot be written stays pending, and is tried again."""
        if not self.pending or now < self._not_before and not urgent:
            return
        if not urgent:
            self._not_before = now + _QUIET
        for name in list(self.pending):
            try:
                self.store.save(name, self.pending[name])
                del self.pending[name]
            except SaveError as error:
                self._not_before = now + _QUIET
                if str(error) != self.told:
                    self.notice = self.told = str(error)
        self.notice = self._take_notice() or self.notice
