"""Whatever an app's file starts with, the launcher lists it and can draw it."""

from hypothesis import given, settings
from hypothesis import strategies as st

from host_sim.testing import Simulator
from snail.shell.catalog import header

pieces = [
    b"#",
    b"# name:",
    b"# icon: ",
    b"\n",
    b"\r",
    b" ",
    b":",
    b".#",
    b"\xef\xbb\xbf",
    b"x" * 400,
]
starts = st.lists(st.sampled_from(pieces) | st.binary(max_size=5), max_size=12).map(b"".join)
values = st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=20)


@given(values, st.sampled_from(["\n", "\r\n", "\r"]), st.sampled_from(["utf-8", "utf-8-sig"]))
def test_a_value_is_read_back_and_nothing_after_the_code_is(value, newline, encoding):
    text = newline.join(["", f"#Name : {value} ", "x = 1", "# icon: late"])
    assert header(text.encode(encoding)) == {b"name": value}


@settings(max_examples=15)
@given(st.lists(starts, min_size=1, max_size=12))
def test_every_file_is_listed_under_some_name(headers):
    files = {f"apps/a{number}.py": start for number, start in enumerate(headers)}
    with Simulator(files=files) as sim:
        entries = sim.shell.launcher.entries
        assert set(files) <= {"apps/" + file for name, _, file in entries if name}
        sim.press(*["right"] * len(entries))
        assert sim.lines[0].endswith(f"{len(entries)}/{len(entries)}")
