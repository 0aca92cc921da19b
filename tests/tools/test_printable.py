import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from host_sim.errors import printable


def test_what_a_terminal_would_act_on_is_spelled_out():
    assert printable("\x1b[2J\x9b\u202e\udc80\r") == r"\x1b[2J\x9b\u202e\udc80\r"
    assert printable("Żółw ▼\t1\r\n2") == "Żółw ▼\t1\n2"
    assert printable("a\tb\n", one_line=True) == r"a\tb\n"


@given(st.text(st.characters(categories=["Cc", "Cf", "Zl", "Cs", "Ll"])))
def test_no_control_is_left_and_twice_is_as_once(text):
    safe = printable(text)
    assert printable(safe) == safe
    assert {it for it in safe if unicodedata.category(it) in ("Cc", "Cs", "Zl")} <= {"\t", "\n"}
