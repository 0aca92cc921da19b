"""The format: the fixture of version 1, the hash, and the readers on arbitrary bytes."""

import contextlib
import struct
from binascii import crc32
from itertools import accumulate
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from host_sim.devices.flash import Flash
from snail.saves import archive, layout, transfer
from snail.saves.transfer import make_inbox, read_archive

# Every release must open these files as they are. Never make them again.
VERSION_1 = Path(__file__).with_name("version1")

repeatable = settings(derandomize=True, database=None, deadline=None, max_examples=100)
names = st.sampled_from(["a", "ab", "b", "é", "/settings", "costarring", "liquid"])
blobs = st.text(max_size=30)
junk = st.lists(st.sampled_from(b"\xfe\xfd\xfc\xff\0a"), max_size=20).map(bytes) | st.binary()


def test_version_1_opens(new_console):
    def fixture(name):
        return (VERSION_1 / f"{name}.bin").read_bytes()

    files = {f"saves/{name}/save.bin": fixture(name) for name in "ab"}
    console = new_console(Flash(files, fixture("nvm")))
    expected = {"/settings": "sleep=60", "café": "€ 5\n", "full": "x" * 1024, "snake": "recent"}
    assert console.blobs() == expected and not console.store.notice
    console.flash.write("saves/inbox.bin", fixture("inbox"))
    assert console.reset().blobs() == {**expected, "snake": "restored"}


def test_the_hash_is_fnv_1a_of_the_lower_case_name():
    assert layout.key_of("FooBar") == b"\xfe\xbf\x9c\xf9\x68foobar\xfc"


@repeatable
@given(st.text())
def test_the_hash_equals_the_plain_32_bit_one(name):
    value = 0x811C9DC5
    for byte in name.encode().lower():
        value = (value ^ byte) * 0x01000193 & 0xFFFFFFFF
    assert layout.key_of(name)[1:5] == value.to_bytes(4)


def test_generation_0_is_a_sound_header():
    header = layout.Header(layout.NO_COPY)
    assert (header.version, header.generation) == (1, 0)


@repeatable
@given(st.lists(st.tuples(names, blobs, st.none() | st.integers(0, 11), junk)))
def test_both_journal_readers_find_the_last_whole_record_among_torn_ones_and_junk(writes):
    journal, expected = bytes(layout.JOURNAL), {}
    for name, blob, torn_at, noise in writes:
        key = layout.key_of(name)
        record = layout.encode(key, blob.encode())
        journal += record[:torn_at] + b"\xff" + noise
        if torn_at is None:
            expected[key] = blob.encode()
    records = archive.journal_records(journal)
    assert {key: archive.blob_of(key, record) for key, record in records.items()} == expected
    for name, *_ in writes:
        key = layout.key_of(name)
        assert layout.find(journal, key) == expected.get(key)


@repeatable
@given(st.dictionaries(names, blobs), st.integers(0, 300), junk)
def test_an_archive_reads_back_whole_or_not_at_all(stored, at, noise):
    data = make_inbox(stored, 1)
    assert read_archive(data) == stored
    changed = data[:at] + noise + data[at + len(noise) :]
    try:
        assert read_archive(changed) == stored
    except ValueError:
        assert changed != data


def sealed(body, entries, size):
    """An archive of any bytes whose header and index pass their checks, as a crafted one would."""
    index = b""
    for offset in entries:
        record = body[offset:]
        index += record[1:5].ljust(4) + archive.checksum_of(archive.key_in(record), record).ljust(4)
        index += (layout.HEADER + layout.INDEX_ENTRY * len(entries) + offset).to_bytes(4)
    size += layout.HEADER + len(index)
    head = struct.pack(layout.HEADER_FORMAT, b"SNAIL", 1, 9, 0, 0, size, len(index), crc32(index))
    return head + crc32(head).to_bytes(4) + index + body


def survives(console, place, records, noise):
    """Records with sound checksums and any contents must not stop a board or a PC."""
    records = [layout.encode(b"\xfehash" + name + b"\xfc", blob) for name, blob in records]
    body = b"".join(records) + noise
    data = sealed(body, list(accumulate(map(len, records), initial=0))[:-1], len(body))
    with contextlib.suppress(ValueError):
        transfer.by_app(read_archive(data))
    transfer.read_journal(bytes(layout.JOURNAL) + body)
    if place == "journal":
        console.flash.nvm[:] = (console.flash.nvm[: layout.JOURNAL] + body).ljust(4096, b"\xff")
    else:
        console.flash.write(place, data if place == layout.INBOX else bytes(layout.PADDING) + data)
    saver = console.reset().saver()
    saver.remember("a")["new"] = 1
    for app in saver.apps():
        if app.lower() != "a":
            saver.erase(app)
    saver.put("game", "x" * 1024)
    saver.flush(0, True)
    assert console.reset().store.load("game") == "x" * 1024
    assert console.saver().remember("a")["new"] == 1


odd_names = st.sampled_from([b"", b"a/", b"a/^", b"a/b^", b"/", b"\xc3", b"a/\xfd"]) | junk
odd_blobs = st.sampled_from([b"", b"1", b"[" * 1000, b'"\\ud800"', b"\xc3"]) | junk


@settings(repeatable, max_examples=40)
@given(
    st.sampled_from(["journal", layout.INBOX, layout.COPIES[1]]),
    st.lists(st.tuples(odd_names, odd_blobs), max_size=3),
    junk,
)
def test_crafted_records_stop_nothing(new_console, place, records, noise):
    survives(new_console(), place, records, noise)
