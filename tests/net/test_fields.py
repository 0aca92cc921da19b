"""The picker of JSON fields, against Python's own `json`."""

import json
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from snail.net.fields import Picker
from snail.net.http import FetchError

KEYS = st.sampled_from(["a", "b", "0", "é", '"', "\\", "}", ",", " x ", ""])
SCALARS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | KEYS
VALUES = st.recursive(
    SCALARS, lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS, inner, max_size=4)
)
DOCUMENTS = st.lists(VALUES, max_size=4) | st.dictionaries(KEYS, VALUES, max_size=4)


def by_path(value, prefix=""):
    if isinstance(value, list | dict):
        for key, inner in enumerate(value) if isinstance(value, list) else value.items():
            yield f"{prefix}{key}", inner
            yield from by_path(inner, f"{prefix}{key}.")


def pick(text, fields, size=512):
    """The values, or None if the text ended too soon."""
    picker = Picker(fields)
    is_done = any(picker.feed(text[at : at + size]) for at in range(0, len(text), size))
    return picker.values if is_done else None


@settings(max_examples=120)
@given(DOCUMENTS, st.data(), st.integers(1, 9), st.sampled_from([None, 1]), st.booleans())
def test_it_agrees_with_json_and_a_cut_never_changes_a_value(document, data, size, indent, ascii):
    paths = dict(by_path(document))
    fields = data.draw(st.lists(st.sampled_from([*paths, "a.z", "9"]), max_size=5))
    text = json.dumps(document, indent=indent, ensure_ascii=ascii).encode()
    expected = {field: paths.get(field) for field in fields}
    assert pick(text, fields, size) == expected
    assert pick(text[: data.draw(st.integers(0, len(text) - 1))], fields) in (None, expected)


@given(st.lists(st.sampled_from([*'{}[]:,"\\1x ', '"a"', "null", "é"]), max_size=20))
def test_anything_else_gives_values_or_a_reason(pieces):
    try:
        values = pick("".join(pieces).encode(), ["a", "0", "a.0", "1.a"], 3)
    except FetchError as error:
        assert str(error) == "Reply is not JSON"
    else:
        assert values is None or len(values) == 4


def test_a_null_does_not_end_a_list_and_a_key_may_have_a_dot():
    text = b'{"rain": [1, null, 3], "pm2.5": 7}'
    assert pick(text, ["rain.2", "pm2.5"]) == {"rain.2": 3, "pm2.5": 7}


@pytest.mark.parametrize(
    "middle",
    [b'"k":"%s"', b'"%s":1', b'"k":' + b"[" * 50_000 + b'"%s"' + b"]" * 50_000],
    ids=["a string", "a key", "brackets"],
)
def test_what_is_passed_over_takes_no_memory(middle):
    text = b"{" + middle % (b"x" * 100_000) + b',"last":1}'
    tracemalloc.start()
    values = pick(text, ["last"])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert values == {"last": 1} and peak < 20_000


def test_the_values_themselves_have_a_limit():
    text = json.dumps({"a": "x" * 5000, "b": "x" * 5000}).encode()
    assert pick(text, ["b"]) == {"b": "x" * 5000}
    with pytest.raises(FetchError, match="too long"):
        pick(text, ["a", "b"])
