"""What boot.py does. Most resets have no work, so this looks for some before importing more."""

from __future__ import annotations

from snail.saves import layout, system


def tidy() -> None:
    if _may_have_work():
        from snail.saves.upkeep import Upkeep

        Upkeep(layout.journal_memory()).tidy()


def _may_have_work() -> bool:
    nvm = layout.journal_memory()
    if not nvm or not layout.can_append():
        return True
    half = len(nvm) // 2
    is_half_full = nvm[half:] != b"\xff" * half
    harm_was_seen = nvm[layout.TOLD] < nvm[layout.NEWS]
    first_size, second_size = map(layout.size_of, layout.COPIES)
    copy_is_missing = first_size < 0 or first_size != second_size
    inbox = layout.Header(layout.read(layout.INBOX, 0, layout.HEADER))
    taken = layout.Header(bytes(nvm[: layout.HEADER])).inbox
    inbox_is_new = inbox.data and not (inbox.version and inbox.stamp == taken)
    return bool(
        is_half_full or harm_was_seen or copy_is_missing or inbox_is_new or system.scratch()
    )
