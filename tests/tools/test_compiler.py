"""Compiling lib/, and the cache of compiled files."""

import ast
import os
import re
import subprocess
from pathlib import Path

import pytest

from host_sim.drive import build, cache, compiler
from host_sim.errors import UserError

MICROPYTHON = os.environ.get("SNAIL_MICROPYTHON")
ADAFRUITS = os.environ.get("SNAIL_MPY_CROSS")

TYPED = b'''"""A module."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import OnlyForTypes


def fail(x: OnlyForTypes) -> None:
    raise ValueError
'''


@pytest.fixture
def empty_cache(monkeypatch, tmp_path):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")


def test_a_release_has_circuitpythons_header_and_source_apps():
    files, note = build.release()
    modules = [name for name in build.firmware() if re.fullmatch(r"lib/.*\.py", name)]
    assert {files[name[:-2] + "mpy"][:4] for name in modules} == {b"C\x06\x00\x1f"}
    assert not note and not set(modules) & set(files)
    assert build.bundled_apps().items() <= files.items()


@pytest.mark.skipif(not ADAFRUITS, reason="SNAIL_MPY_CROSS does not name CircuitPython's mpy-cross")
def test_every_file_equals_what_circuitpythons_own_compiler_writes():
    assert build.release()[0] == build.release(mpy_cross=Path(ADAFRUITS))[0]


@pytest.mark.skipif(not MICROPYTHON, reason="SNAIL_MICROPYTHON is not set")
def test_types_are_dropped_and_a_traceback_keeps_its_file_and_function(tmp_path):
    code = compiler.bundled().compile("lib/typed.py", TYPED)
    assert b"OnlyForTypes" not in code and b"TYPE_CHECKING" not in code
    (tmp_path / "typed.mpy").write_bytes(b"M" + code[1:])
    command = [MICROPYTHON, "-c", "import typed; typed.fail(0)"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert re.search(r'File "typed", line \d+, in fail', done.stdout + done.stderr)


def test_a_module_that_reads_type_checking_is_left_as_it_is():
    source = TYPED + b"print(TYPE_CHECKING)\n"
    assert compiler.without_typing(source) == source


def test_a_syntax_error_names_its_file_and_line():
    with pytest.raises(UserError, match=r'(?s)"lib/bad.py", line 2.*SyntaxError'):
        compiler.bundled().compile("lib/bad.py", b"\ndef f(:\n")


def test_the_cache_is_used_unless_it_is_damaged(empty_cache):
    assert cache.remembered(b"key", lambda: b"first") == b"first"
    assert cache.remembered(b"key", lambda: b"second") == b"first"
    (entry,) = cache.folder().iterdir()
    entry.write_bytes(entry.read_bytes()[:-1])
    assert cache.remembered(b"key", lambda: b"third") == b"third"


def test_the_cache_drops_what_was_used_longest_ago(empty_cache, monkeypatch):
    monkeypatch.setattr(cache, "MOST_FILES", 4)
    for number in range(4):
        cache.remembered(b"%d" % number, lambda: b"old")
    for entry in cache.folder().iterdir():
        os.utime(entry, (0, 0))
    cache.remembered(b"0", lambda: b"new")
    cache.remembered(b"4", lambda: b"new")
    assert len(list(cache.folder().iterdir())) == 3
    assert cache.remembered(b"0", lambda: b"new") == b"old"


def test_a_cache_that_cannot_be_written_is_done_without(empty_cache, tmp_path):
    (tmp_path / "cache").write_bytes(b"a file")
    assert cache.remembered(b"key", lambda: b"made") == b"made"


def imported_by(source):
    """The modules that a file may import on a board, with the packages that hold them."""
    found = set()
    tree = ast.parse(compiler.without_typing(source))
    for node in ast.walk(tree):
        if isinstance(node, ast.If) and ast.unparse(node.test) == "False":
            node.body.clear()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            found |= {f"{node.module}.{alias.name}" for alias in node.names}
    return {name.rsplit(".", up)[0] for name in found for up in range(name.count(".") + 1)}


def test_the_drive_has_no_module_that_the_board_never_imports():
    """One that only the PC or the type checker imports belongs in `build.PC_ONLY`."""
    files = {name: data for name, data in build.firmware().items() if name.endswith(".py")}
    modules = {
        name.removeprefix("lib/")[:-3].removesuffix("/__init__").replace("/", "."): data
        for name, data in files.items()
    }
    reached, waiting = set(), {"boot", "code", "snail.arcade"}
    while waiting:
        name = waiting.pop()
        reached.add(name)
        # A table may also name a sibling module in a string, for `__import__`.
        words = re.findall(r"""["'](?:snail[\w.]*\.)?(\w+)["']""", modules[name].decode())
        siblings = {f"{package}.{word}" for word in words for package in name.rsplit(".", 1)[:1]}
        waiting |= (imported_by(modules[name]) | siblings) & modules.keys() - reached
    assert modules.keys() - reached == set()
    pc_only = {name[4:-3].replace("/", ".") for name in build.PC_ONLY}
    assert not pc_only & set().union(*map(imported_by, files.values()))
