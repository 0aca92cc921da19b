"""The format: the fixture of version 1, the hash, and the readers on arbitrary bytes."""

from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from host_sim.devices.flash import Flash
from snail.saves import archive, layout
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
