"""Notes with a full list, in the RAM of real CircuitPython."""

import json

import pytest


@pytest.mark.parametrize("panel", ["oled", "eink42"])
def test_200_items_are_scrolled_ticked_cleared_and_kept(emulate, panel):
    texts = [f"[{' x'[n % 2]}] {n} ".ljust(50, "a") for n in range(1, 201)]
    saves = {f"notes/{n}": json.dumps("\n".join(texts[4 * n : 4 * n + 4])) for n in range(50)}
    board = emulate("notes", panel, saves=saves)
    assert board.lines[0] == "Notes  1/200"
    board.press("up")
    assert board.lines[0] == "Notes  200/200"
    board.press("ok", "right", "down", "ok")
    assert "Edit" in board.text and "Done" in board.text
    board.press("up", "left", "ok", "left")
    assert "Delete 101 done?" in " ".join(board.text.split()).replace("> ", "")
    board.press("down", "ok")
    board.wait(3000)
    cleared = board.picture  # a frame whose layout was freed for a save is traced without its text
    board.press("up", "down")
    assert (board.lines[0], board.picture) == ("Notes  99/99", cleared)
    board.reboot()
    assert board.lines[0] == "Notes  1/99" and board.lines[1].startswith("> [ ] 2 a")
