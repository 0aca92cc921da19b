"""Fuzzes the frame parser: `python -m tests.link.fuzz_frames -max_total_time=120`, with atheris."""

import sys

from snail.tasks.protocol import LONGEST, Protocol
from tests.support.link import met


def sealed(end, body):
    """A frame with a right checksum, which chance alone would never give."""
    body += end._checksum(body)
    return b"\xfe" + body.replace(b"\xfd", b"\xfd\0").replace(b"\xfe", b"\xfd\1") + b"\xfe"


def check(data):
    """Noise changes nothing. A sealed frame of any content does no harm that lasts."""
    ours, theirs = met()
    ours.waiting += [b"one", b"two"]
    frame = ours.frame()
    for at in range(0, len(data), 37):
        theirs.receive(data[at : at + 37])
    theirs.receive(frame)
    assert theirs.heard == [(True, "one"), (True, "two")]
    assert len(theirs._unfinished) <= 160

    names = theirs._name + ours._name
    for piece in data.split(b"||"):
        ours.receive(sealed(ours, (names if len(piece) % 4 else b"") + piece))
        ours.pass_time(len(piece) * 20)
        assert 0 <= ours.under_way <= len(ours.waiting)
        assert ours.player in (0, 1)
        assert len(ours.frame()) <= LONGEST + 33
    assert all(type(text) is str for _, text in ours.heard)

    newcomer = Protocol("app")
    newcomer.waiting.append(b"hello")
    for _ in range(5):
        for source, target in (newcomer, ours), (ours, newcomer):
            source.pass_time(250)
            target.receive(source.frame())
    assert ours.heard[-2:] == [(False, "joined"), (True, "hello")]
    assert ours.player + newcomer.player == 1


if __name__ == "__main__":
    import atheris

    atheris.instrument_all()
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
