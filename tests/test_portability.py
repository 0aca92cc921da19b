"""Board code uses nothing that CircuitPython lacks, and the check that says so can be trusted."""

from pathlib import Path

import pytest

from host_sim.drive.build import PC_ONLY
from host_sim.lint.portability import problems

ROOT = Path(__file__).parents[1]
BOARD_CODE = [
    ROOT / "code.py",
    ROOT / "boot.py",
    *ROOT.glob("lib/**/*.py"),
    *ROOT.glob("apps/**/*.py"),
]


@pytest.mark.parametrize(
    "path", sorted({path.relative_to(ROOT).as_posix() for path in BOARD_CODE} - PC_ONLY)
)
def test_board_code_is_portable(path):
    folder = ROOT.joinpath(*Path(path).parts[:2]).with_suffix("")
    own_modules = [file.stem for file in folder.glob("*.py")] if path.startswith("apps/") else []
    assert problems((ROOT / path).read_bytes(), own_modules) == []


@pytest.mark.parametrize(
    ("source", "named"),
    [
        ("import typing", "no typing. Import it under"),
        ("from dataclasses import dataclass", "no dataclasses"),
        ("import framebuf", "no framebuf"),
        ("import os.path", "no os.path"),
        ("from collections.abc import Sequence", "no collections.abc"),
        ("from collections import Counter", "no collections.Counter"),
        ("import random as r\nr.shuffle(x)", "no random.shuffle"),
        ("import math\nx = math.tau", "no math.tau"),
        ("import sys\nsys.settrace(f)", "no sys.settrace"),
        ("x = format(1, 'd')", "no format"),
        ("try: f()\nexcept FileNotFoundError: pass", "Catch OSError"),
        ("name.ljust(5)", "no .ljust()"),
        ("import snail\nsnail.load().title()", "no .title()"),
        ("str.maketrans('a', 'b')", "no str.maketrans()"),
        ("x = bytearray(3)\nx.pop()", "no bytearray.pop()"),
        ("from collections import deque\nq = deque((), 4)\nq.clear()", "no deque.clear()"),
        ("from collections import deque\nq = deque()", "a deque needs"),
        ("def f(s: str):\n return s[::-1]", "slice a str with a step"),
        ("T = (1, 2)\nx = T[::2]", "slice a tuple with a step"),
        ("x[::2] = y", "slice with a step"),
        ("next(x, None)", "no default"),
        ("zip(a, b, strict=True)", "zip() takes no keyword"),
        ("x.split(maxsplit=1)", "split() takes no keyword"),
        ("int.from_bytes(x, 'big', signed=True)", "signed"),
        ("class A(metaclass=B): pass", "metaclass"),
        ("match x:\n case 1: pass", "`match`"),
        ("try: f()\nexcept* OSError: pass", "`except*`"),
        ("x = [*a, 1]", "* inside"),
        ("def f():\n return *a, 1", "* inside"),
        ("x = {**a}", "** inside"),
        ("def f(a, /): pass", "/ among"),
        ("with (a as b): pass", "`with`"),
        ("@a[0]\ndef f(): pass", "decorator"),
        ("x = f'{a!a}'", "!a"),
        ("x = '\\N{EM DASH}'", "\\N{"),
        ("if TYPE_CHECKING:\n x = [*a]", "* inside"),
        ("type A = int", "SyntaxError"),
        ("def f(:", "SyntaxError"),
    ],
)
def test_what_a_board_lacks_is_refused(source, named):
    ((_, message),) = problems(source)
    assert named in message


def test_problems_come_with_their_lines():
    found = problems(b"\xef\xbb\xbfimport enum\r\n\r\nx = 'a'.zfill(2)\r\n")
    assert [line for line, _ in found] == [1, 3]


@pytest.mark.parametrize(
    "source",
    [
        "import snail\nsnail.title('x')",
        "from snail import arcade\narcade.title('x')",
        "class A:\n def title(self): pass\nA().title()",
        "if TYPE_CHECKING:\n from typing import Any",
        "try: import typing\nexcept ImportError: pass",
        "def f(x: FileNotFoundError) -> ExceptionGroup: pass",
        "def f(format):\n return format",
        "import time\ndef f(time):\n return time.hour",
        "x = [1, 2]\ny = x[::-1] + unknown[::2]",
        "x = bytearray(1)\ndef f(x):\n x.pop()",
        "x = y\ny = x\nx.pop()",
        "a, *b = c\nf(*a, *b, **c, **d)",
        "with (a if b else c) as d, (e) as f: pass",
        "x = sorted(y, key=len, reverse=True), enumerate(y, start=1), max(y, default=0)",
        "x = r'\\N{', '\\n{'",
        "if (n := len(x)) > 1: print(f'{n=} {n!r:>3}')",
    ],
)
def test_what_a_board_has_is_let_through(source):
    assert problems(source) == []
