"""`snail console`, with a pseudo-terminal of the test's own in place of the board's port."""

import os
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from host_sim.errors import UserError
from host_sim.usb import console

# As CircuitPython 10 sends it, with its status bar in the window's title.
SENT = "\x1b]0;🐍code.py | 10.2.1\x1b\\\x1b[2K\x1b[0Gcode.py output:\r\nné \x1b[2J\x07\r\n".encode()
SHOWN = "code.py output:\nné \\x1b[2J\\x07\n"


@pytest.fixture(autouse=True)
def ports(monkeypatch):
    """The PC's serial ports. No test can reach real ones."""
    table = []
    monkeypatch.setattr(console.circuitpython_serial, "comports", lambda: table)
    monkeypatch.setattr(console, "sleep", lambda seconds: None)
    return table


def port(device, uid="", interface="CircuitPython CDC control"):
    return SimpleNamespace(
        device=device, serial_number=uid, interface=interface, description="Pico"
    )


@given(st.lists(st.integers(0, len(SENT))))
def test_decoration_goes_and_other_escapes_stay_text_however_they_are_split(cuts):
    text, edges = console.Text(), [0, *sorted(cuts), len(SENT)]
    assert "".join(text.add(SENT[a:b]) for a, b in zip(edges, edges[1:], strict=False)) == SHOWN


@given(st.lists(st.binary() | st.sampled_from([b"\x1b", b"]0;", b"[", b"\\", b"\xc2\x9b"])))
def test_no_control_character_gets_through(chunks):
    text = console.Text()
    shown = "".join(map(text.add, chunks))
    assert not [c for c in shown if c not in "\n\t" and (c < " " or "\x7f" <= c <= "\x9f")]


def test_the_port_is_found_and_two_boards_are_told_apart(ports, snail_command):
    code, _, error = snail_command("console")
    assert code == 1 and "No CircuitPython console" in error
    ports += [port("data", "A1", "CircuitPython CDC2 control"), port("first", "A1")]
    assert console.find_port() == "first"
    ports.append(port("second", "B2"))
    assert console.find_port("b2") == "second"
    with pytest.raises(UserError, match="--port first.*\n.*--port second"):
        console.find_port()


def test_a_port_that_is_not_there(snail_command, tmp_path):
    code, _, error = snail_command("console", "--port", tmp_path / "ttyACM9")
    assert code == 1 and "ttyACM9 cannot be opened" in error


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_a_board_is_restarted_shown_and_followed_when_plugged_in_again(
    ports, snail_command, folder_board, monkeypatch
):
    boards = [os.openpty(), os.openpty()]
    ports += [port("another board's", "00"), port(os.ttyname(boards[0][1]), "E660C0D1C7514D30")]
    scripts, shown, typed = [SENT, b"again\r\n"], [], []
    real_open, real_add = console._open, console.Text.add

    def open_then_print(name):
        opened = real_open(name)
        os.write(boards[0][0], scripts.pop(0))
        return opened

    def add(self, data):
        shown.append(real_add(self, data))
        if "".join(shown) == SHOWN and len(boards) == 2:
            while len(typed) < 2:
                typed.extend(os.read(boards[0][0], 9))
            for end in boards.pop(0):  # unplugged; it comes back on another port
                os.close(end)
            ports[1].device = os.ttyname(boards[0][1])
        elif not data:
            raise KeyboardInterrupt
        return shown[-1]

    monkeypatch.setattr(console, "_open", open_then_print)
    monkeypatch.setattr(console.Text, "add", add)
    code, output, news = snail_command("console", "--restart", "--drive", folder_board())
    for end in boards[0]:
        os.close(end)
    assert (code, output, bytes(typed)) == (0, SHOWN + "again\n", b"\x03\x04")
    assert "has gone" in news and news.count("Showing the console") == 2
