"""Compiles a board's source for the PC, with two checks that a board makes by its nature.

    for row in rows:                for row in rows:
        row.seen = True     ->          __step__()
                                        __writable__(row, "seen").seen = True

`__step__` counts work for the watchdog (work.py), and `__writable__` refuses changes to built-in
objects (readonly.py). The runtime puts both among the builtins. No line moves.
"""

import __future__

import ast
import functools
import linecache
from types import CodeType
from typing import Any, cast

STEP, WRITABLE = "__step__", "__writable__"


def compile_for_board(source: bytes | str, path: str, mode: str) -> CodeType:
    """The board's `compile`."""
    if not isinstance(source, str):
        source = bytes(source)
    code, lines = _compiled(source, path, mode)
    linecache.cache[path] = len(source), None, lines, path  # for tracebacks
    return code


@functools.lru_cache(maxsize=512)
def _compiled(source: bytes | str, path: str, mode: str) -> tuple[CodeType, list[str]]:
    text = source if isinstance(source, str) else source.decode(errors="replace")
    if text.startswith("\ufeff"):
        raise SyntaxError("a board cannot read a byte order mark", (path, 1, 1, ""))
    tree = cast(ast.Module, ast.parse(source, path, mode))
    for node in list(ast.walk(tree)):
        _add_checks(node)
    flags = __future__.annotations.compiler_flag  # a board never evaluates annotations
    return compile(tree, path, mode, flags, dont_inherit=True), text.splitlines(True)


def _add_checks(node: ast.AST) -> None:
    # A step is always false, so in an expression it can be joined on with `or` and `not`.
    match node:
        case ast.Attribute(ctx=ast.Store() | ast.Del()):
            if not (isinstance(node.value, ast.Name) and node.value.id == "self"):
                name = ast.Constant(node.attr, **_place(node))
                node.value = _call(node, WRITABLE, node.value, name)
        case ast.While() | ast.For() | ast.FunctionDef():
            first = node.body[0]
            node.body.insert(0, ast.Expr(_call(first, STEP), **_place(first)))
        case ast.Lambda():
            node.body = ast.BoolOp(ast.Or(), [_call(node, STEP), node.body], **_place(node))
        case ast.comprehension():
            step = _call(node.target, STEP)
            node.ifs.insert(0, ast.UnaryOp(ast.Not(), step, **_place(step)))


def _call(at: ast.expr | ast.stmt, function: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(function, ast.Load(), **_place(at)), [*arguments], [], **_place(at))


def _place(node: ast.expr | ast.stmt) -> dict[str, Any]:
    """The position of `node`, cut to its first line."""
    end = node.end_col_offset if node.end_lineno == node.lineno else node.col_offset
    lines = {"lineno": node.lineno, "end_lineno": node.lineno}
    return lines | {"col_offset": node.col_offset, "end_col_offset": end}
