"""The protocol alone, on a wire that does its worst."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from host_sim.cable import garbled
from snail.tasks import protocol
from snail.tasks.protocol import LONGEST, Protocol
from tests.link.fuzz_frames import check
from tests.support.link import met


@pytest.fixture(autouse=True)
def seeded_names(monkeypatch):
    monkeypatch.setattr(protocol.os, "urandom", random.Random(1).randbytes)


class Wire:
    def __init__(self, seed=0):
        self.chance = random.Random(seed)
        self.ends = [Protocol("app"), Protocol("app")]
        self.buffers = [b"", b""]
        self.carries = [True, True]
        self.noise = 0
        self.stalled = None

    def run(self, ms):
        for _ in range(ms // 20):
            for side, end in enumerate(self.ends):
                if side != self.stalled:
                    end.pass_time(20)
                    cut = self.chance.choice((1024, self.chance.randrange(40)))
                    end.receive(self.buffers[side][:cut])
                    self.buffers[side] = self.buffers[side][cut:]
                    data = garbled(end.frame(), self.noise, self.chance) * self.carries[side]
                    self.buffers[1 - side] = (self.buffers[1 - side] + data)[:1024]

    def mend(self):
        self.carries, self.noise, self.stalled = [True, True], 0, None


def messages(end):
    return [text for is_message, text in end.heard if is_message]


def changes(end):
    return [text for is_message, text in end.heard if not is_message]


SIDE = st.integers(0, 1)
TROUBLE = st.one_of(
    st.tuples(st.just("send"), SIDE, st.lists(st.text(max_size=28), max_size=12)),
    st.tuples(st.just("carries"), SIDE, st.booleans()),
    st.tuples(st.just("noise"), SIDE, st.sampled_from([0, 0.002, 0.03, 0.5])),
    st.tuples(st.just("stall"), SIDE, st.booleans()),
)
RESET = st.tuples(st.just("reset"), SIDE, st.booleans())
WAITS = st.sampled_from([0, 20, 60, 300, 2600])


def play(seed, story):
    """Gives what each side sent, and every opening that each side has had."""
    wire = Wire(seed)
    sent, openings = ([], []), [[end] for end in wire.ends]
    for (kind, side, detail), ms in story:
        end = wire.ends[side]
        if kind == "send":
            for text in detail[: protocol.MOST_WAITING - len(end.waiting)]:
                sent[side].append(f"{len(sent[side])} {text}")
                end.waiting.append(sent[side][-1].encode())
        elif kind == "carries":
            wire.carries[side] = detail
        elif kind == "noise":
            wire.noise = detail
        elif kind == "stall":
            wire.stalled = side if detail else None
        else:
            if detail:
                wire.buffers[1 - side] += end.frame(leaving=True)
            wire.ends[side], wire.buffers[side] = Protocol("app"), b""
            openings[side].append(wire.ends[side])
        wire.run(ms)
    wire.mend()
    wire.run(4000)
    assert sorted(end.player for end in wire.ends) == [0, 1]
    assert all(changes(end)[-1] in ("joined", "back") and not end.waiting for end in wire.ends)
    return sent, openings


@given(st.integers(), st.lists(st.tuples(TROUBLE, WAITS), max_size=30))
def test_every_message_arrives_whole_once_and_in_order(seed, story):
    sent, ((first,), (second,)) = play(seed, story)
    assert (messages(second), messages(first)) == sent
    for end in first, second:
        assert changes(end) == ["joined"] + ["lost", "back"] * (len(changes(end)) // 2)


@given(st.integers(), st.lists(st.tuples(TROUBLE | RESET, WAITS), max_size=30))
def test_through_resets_no_opening_hears_a_message_twice_or_out_of_order(seed, story):
    sent, openings = play(seed, story)
    for side in 0, 1:
        heard = [[sent[1 - side].index(text) for text in messages(end)] for end in openings[side]]
        assert all(numbers == sorted(set(numbers)) for numbers in heard)
        if len(openings[1 - side]) == 1:  # a sender that is reset loses its own queue
            assert set().union(*heard) == set(range(len(sent[1 - side])))


def test_the_counters_wrap():
    wire = Wire()
    wire.noise = 0.01
    for n in range(700):
        wire.ends[0].waiting.append(b"%d" % n)
        wire.run(20 if len(wire.ends[0].waiting) < 20 else 1000)
    wire.run(3000)
    assert messages(wire.ends[1]) == [str(n) for n in range(700)]


@given(st.binary(max_size=400) | st.lists(st.binary(min_size=3, max_size=9)).map(b"||".join))
def test_any_bytes_do_no_harm(data):
    check(data)


def test_no_frame_with_one_wrong_bit_is_believed():
    ours, theirs = met()
    ours.waiting.append("é".encode() * (LONGEST // 2))
    frame = ours.frame()
    for bit in range(8, 8 * len(frame) - 8):
        wrong = bytearray(frame)
        wrong[bit // 8] ^= 1 << bit % 8
        theirs.receive(bytes(wrong))
    assert theirs.heard == []
    theirs.receive(frame)
    assert theirs.heard == [(True, "é" * 60)]


def test_two_that_pick_the_same_name_pick_again(monkeypatch):
    names = [b"same"] * 4 + [b"\xfe\xfd\1\0", b"\xfd\0\xff\xfe"]
    monkeypatch.setattr(protocol.os, "urandom", lambda size: names.pop(0))
    ends = Protocol("app"), Protocol("app")
    for _ in range(6):
        frames = [end.frame() for end in ends]
        for end, frame in zip(ends, frames[::-1], strict=True):
            end.receive(frame)
    assert ([end.player for end in ends], names) == ([1, 0], [])


def test_an_end_that_hears_its_own_echo_never_connects():
    end, late = Protocol("app"), [b""] * 3
    for _ in range(200):
        end.pass_time(100)
        late.append(end.frame())
        end.receive(late.pop(0))
    assert end.heard == []


def test_one_broken_wire_is_told_at_both_ends():
    wire = Wire()
    wire.run(500)
    wire.carries[0] = False
    wire.run(3000)
    assert [changes(end) for end in wire.ends] == [["joined", "lost"]] * 2


def test_the_buffer_outlasts_the_slowest_save_under_the_longest_messages():
    wire = Wire()
    wire.run(500)
    wire.stalled = 1
    wire.ends[0].waiting += [b"x" * LONGEST] * 32
    wire.run(1400)
    assert 900 < len(wire.buffers[1]) < 1024
