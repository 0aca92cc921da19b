"""Finds the modules, methods, builtins and syntax in a source file that CircuitPython lacks."""

import ast
import builtins
import collections
import io
import re
import sys
import tokenize
import warnings
from collections.abc import Collection, Iterator

from host_sim.lint import circuitpython as board
from host_sim.lint.names import Names, runs_on_a_board

Problem = tuple[int, str]
"""A line, and what is wrong on it."""

_ON_SOME_TYPE = frozenset().union(*board.METHODS.values())
_ON_NO_TYPE = {name for kind in board.METHODS for name in dir(kind)} - _ON_SOME_TYPE
_ON_NO_TYPE -= {"release"}  # far more often a lock's or a button's than a memoryview's

WHERE_MODULES_GO = "Put its .py in the app's folder or in lib/, or pip install it"

_INSTEAD = {
    "typing": "Import it under `TYPE_CHECKING = False` and `if TYPE_CHECKING:`",
    "random.shuffle": "Swap each item with one picked by random.randrange",
    "random.sample": "Pick with random.randrange",
    "random.choices": "Call random.choice in a loop",
    "math.hypot": "Use math.sqrt",
    "math.inf": 'Use float("inf")',
    "math.tau": "Use 2 * math.pi",
    "ljust": 'Use "%-5s" % text',
    "rjust": 'Use "%5s" % text',
    "zfill": 'Use "%05d" % number',
    "isdecimal": "Use isdigit",
    "isnumeric": "Use isdigit",
    "format": "Use an f-string",
    "FileNotFoundError": "Catch OSError",
    "UnicodeDecodeError": "Catch UnicodeError",
}


def problems(source: bytes | str, on_drive: Collection[str] = ()) -> list[Problem]:
    """Everything in `source` that a board cannot compile or run, in the order of the lines.

    `on_drive` names the modules that the drive has besides the firmware's.
    """
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source, feature_version=(3, 11))
    except (SyntaxError, ValueError) as error:
        return [(getattr(error, "lineno", None) or 1, f"SyntaxError: {error.args[0]}")]
    text = source if isinstance(source, str) else source.decode("utf-8-sig", "replace")
    names = Names(tree)
    found = set(_in_tokens(text))
    for node in ast.walk(tree):
        found |= {(_line(node), f"CircuitPython cannot compile {what}") for what in _syntax(node)}
    for node in runs_on_a_board(tree):
        missing = [name for name in _missing(node, names) if name.split(".")[0] not in on_drive]
        found |= {(_line(node), _lacks(name)) for name in missing}
        found |= {(_line(node), message) for message in _misuse(node, names)}
    return sorted(found)


def _line(node: ast.AST) -> int:
    return getattr(node, "lineno", 1)


def _lacks(name: str) -> str:
    instead = _INSTEAD.get(name) or _INSTEAD.get(name.rpartition(".")[2].removesuffix("()"))
    if not instead and name.isidentifier() and not hasattr(builtins, name):
        instead = None if name in sys.stdlib_module_names else WHERE_MODULES_GO
    return f"CircuitPython has no {name}" + (f". {instead}" if instead else "")


def _missing(node: ast.AST, names: Names) -> Iterator[str]:
    match node:
        case ast.Import():
            yield from (alias.name for alias in node.names if not _exists(alias.name))
        case ast.ImportFrom(module=str(module), level=0) if not _exists(module):
            yield module
        case ast.ImportFrom(module=str(module), level=0):
            yield from (f"{module}.{it.name}" for it in node.names if not _has(module, it.name))
        case ast.Attribute(value=ast.Name(id=name), ctx=ast.Load()) if name in names.modules:
            if not _has(names.modules[name], node.attr):
                yield f"{names.modules[name]}.{node.attr}"
        case ast.Name(id=name, ctx=ast.Load()) if name not in names.bound:
            if hasattr(builtins, name) and name not in board.BUILTINS and name[0] != "_":
                yield name
        case ast.Call(func=ast.Attribute(value=owner, attr=name)) if name[0] != "_":
            kind = names.type_of(owner) or names.type_named(owner)
            if kind:
                has = board.DEQUE_METHODS if kind is collections.deque else board.METHODS[kind]
                if hasattr(kind, name) and name not in has:
                    yield f"{kind.__name__}.{name}()"
            elif name in _ON_NO_TYPE and names.may_be_built_in(owner, name):
                yield f".{name}()"


def _exists(module: str) -> bool:
    top = module.partition(".")[0]
    on_the_drive = top == "snail" or top.startswith("adafruit_")
    return on_the_drive or top in board.BOARD_MODULES or module in board.STANDARD_MODULES


def _has(module: str, name: str) -> bool:
    known = board.STANDARD_MODULES.get(module)
    return known is None or name in known or name == "*" or name.startswith("__")


def _misuse(node: ast.AST, names: Names) -> Iterator[str]:
    """Calls and operators that a board has, but not in this form."""
    match node:
        case ast.Call(args=[] | [_]) if names.type_of(node) is collections.deque:
            yield "On a board, a deque needs its items and a length, as in deque((), 20)"
        case ast.Call(func=ast.Name(id=name)) if name not in names.bound:
            if name == "next" and len(node.args) == 2:
                yield "On a board, next() takes no default. Use a for loop"
            if name in board.NO_KEYWORDS and node.keywords:
                yield f"On a board, {name}() takes no keyword arguments"
        case ast.Call(func=ast.Attribute(value=owner, attr=name), keywords=[_, *_]):
            if name in board.NO_KEYWORD_METHODS and names.may_be_built_in(owner, name):
                yield f"On a board, {name}() takes no keyword arguments"
            if name == "from_bytes" and any(word.arg == "signed" for word in node.keywords):
                yield "On a board, int.from_bytes() cannot be signed. Use struct.unpack"
        case ast.Subscript(slice=ast.Slice(step=ast.expr() as step)) if ast.unparse(step) != "1":
            kind = names.type_of(node.value)
            if not isinstance(node.ctx, ast.Load):
                yield "A board cannot assign to or delete a slice with a step. Use a loop"
            elif kind and kind is not list:
                yield f"A board cannot slice a {kind.__name__} with a step. Make it a list first"
        case ast.ClassDef(keywords=[_, *_]):
            yield "On a board, a class takes no metaclass or other keyword"


def _syntax(node: ast.AST) -> Iterator[str]:
    """Unlike a missing name, these stop the whole file even where they never run."""
    match node:
        case ast.Match():
            yield "`match`. Use if and elif"
        case ast.TryStar():
            yield "`except*`"
        case ast.List(ctx=ast.Load()) | ast.Tuple(ctx=ast.Load()) | ast.Set():
            if any(isinstance(item, ast.Starred) for item in node.elts):
                yield "* inside a list, tuple or set. Join them with +"
        case ast.Dict() if None in node.keys:
            yield "** inside a dict. Use update()"
        case ast.FormattedValue() if node.conversion == ord("a"):
            yield "!a in an f-string"
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            if any(loop.is_async for loop in node.generators):
                yield "`async for` in a comprehension"
    if isinstance(node, ast.FunctionDef | ast.Lambda) and node.args.posonlyargs:
        yield "/ among parameters"
    for decorator in getattr(node, "decorator_list", ()):
        called = decorator.func if isinstance(decorator, ast.Call) else decorator
        if not re.fullmatch(r"[\w.]+", ast.unparse(called)):
            yield "a decorator that is not a name or a call of one"


def _in_tokens(text: str) -> Iterator[Problem]:
    """Syntax that leaves no trace in the tree."""
    depth, in_with, before = 0, False, ""
    for token in tokenize.generate_tokens(io.StringIO(text, newline=None).readline):
        word, line = token.string, token.start[0]
        if token.type == tokenize.OP:
            depth += (word in "([{") - (word in ")]}")
        elif token.type == tokenize.NAME and word == "as" and in_with and depth:
            yield line, "CircuitPython cannot compile `as` inside the brackets of a `with`"
        elif token.type == tokenize.STRING and re.match(r"(?is)u?['\"].*(?<!\\)(?-i:\\N){", word):
            yield line, "CircuitPython cannot compile \\N{...}. Write the character itself"
        in_with = before == "with" and word == "(" or in_with and depth > 0
        before = word
