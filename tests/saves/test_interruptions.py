"""A reload or Ctrl-C may strike anywhere in a save, and the shell then saves again."""

import sys

import pytest

NEW = "n" * 200
# The other modules only compute, so they leave the same state wherever they are stopped.
TRACED = {"snail.saves", "snail.saves.upkeep", "snail.saves.survey", "snail.saves.fold"}


class Reload(BaseException):
    pass


def save_interrupted(console, strike_at):
    """Raise Reload at the given step through the board's code; returns the steps taken.

    A step is a bytecode that has not run since the flash last changed.
    """
    seen = set()

    def trace(frame, event, _):
        if frame.f_globals.get("__name__") not in TRACED or frame.f_code.co_name == "<module>":
            return None
        frame.f_trace_opcodes = True
        if event == "opcode":
            seen.add((frame.f_code, frame.f_lasti, console.flash.changes))
            if len(seen) == strike_at:
                raise Reload
        return trace

    previous = sys.gettrace()
    # Python 3.12 reports opcodes only if a frame asked for them before tracing began.
    sys._getframe().f_trace_opcodes = True
    sys.settrace(trace)
    try:
        console.store.save("game", NEW)
    except Reload:
        assert len(seen) == strike_at
    finally:
        sys.settrace(previous)
    return len(seen)


@pytest.mark.parametrize(("job", "stride"), [("append", 1), ("compact", 11), ("fold", 17)])
def test_saving_again_after_an_interruption(new_console, job, stride, thorough):
    prepared = new_console(pc=job == "compact")
    prepared.save_all({"game": "old", "other": "kept"})
    if job != "append":
        for letter in "xyz":
            prepared.store.save("filler", letter * 1000)
        prepared.fill_journal()

    def started():
        console = prepared.clone()
        console.flash.start_usb()
        return console.reload()

    steps = save_interrupted(started(), None)
    assert steps > 100
    for step in range(1, steps + 1, 1 if thorough else stride):
        console = started()
        save_interrupted(console, step)
        assert console.flash.pc_may_write, step
        again = (NEW, "old", "newer still")[step % 3]
        console.store.save("game", again)
        assert console.reset().blobs(["game", "other"]) == {"game": again, "other": "kept"}, step
        assert not console.store.notice
        if job == "append":
            assert not console.flash.chip.erases
