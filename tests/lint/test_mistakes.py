import pytest

from host_sim.drive.build import bundled_apps
from host_sim.lint import portability
from host_sim.lint.mistakes import likely_mistakes

DRAW = "\ndef draw(): pass"


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        ("def tick(): pass", 1, "tick() never runs"),
        ("\ndef Key(k): pass", 2, "Nothing calls Key()"),
        ("def key(k):\n    if k == 'OK': pass", 2, "No key is 'OK'"),
        ("def key(b):\n    if b in ('up', 'enter'): pass", 2, "No key is 'enter'"),
        ("def tick(): snail.play('c')", 1, "tick() never runs"),
        (
            "kept = snail.remember(a=[])\ndef key(k): kept['a'].append(k)",
            2,
            "kept['a'] = kept['a']",
        ),
        ("kept = snail.remember(a={})\ndef key(k): kept['a'][k] = 1", 2, "is not saved"),
        ("# icon: dise", 0, "or use dice"),
    ],
)
def test_a_likely_mistake_is_named(source, line, words):
    ((found_line, message),) = likely_mistakes((source + DRAW).encode(), [])
    assert (found_line, words in message) == (line, True)


@pytest.mark.parametrize("then", ["kept['a'] = kept['a']", "kept.update(a=kept['a'])"])
def test_a_remembered_list_may_be_changed_and_then_set(then):
    source = f"kept = snail.remember(a=[])\ndef key(k): kept['a'].append(k); {then}" + DRAW
    assert likely_mistakes(source.encode(), []) == []


def test_an_icon_may_be_a_picture_or_rows():
    assert likely_mistakes(b"# icon: cat" + DRAW.encode(), ["apps/art/Cat-11.pbm"]) == []
    assert likely_mistakes(b"# icon: .#. ###" + DRAW.encode(), []) == []


def test_the_bundled_apps_have_none():
    files = bundled_apps()
    assert [
        mistake
        for name in files
        if name.endswith(".py")
        for mistake in likely_mistakes(files[name], files)
    ] == []


def test_a_likely_mistake_is_printed_and_does_not_fail(snail_command, tmp_path):
    (tmp_path / "a.py").write_text("def tick(): pass" + DRAW)
    code, out, _ = snail_command("lint", tmp_path / "a.py", "--panel", "oled")
    assert code == 0
    assert "a.py:1: warning: tick() never runs" in out


def test_importing_a_second_file_says_where_to_put_it():
    assert portability.problems("import helper") == [
        (
            1,
            "CircuitPython has no helper. Put its .py in the app's folder or in lib/, "
            "or pip install it",
        )
    ]
