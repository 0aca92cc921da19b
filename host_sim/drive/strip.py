"""Removes from Python source what a board would only spend time reading."""

import ast
import contextlib
import hashlib
import io
import os
import re
import tokenize
from collections.abc import Iterator
from pathlib import Path

import platformdirs

_Place = tuple[int, int]
"""A line, counted from 1, and a byte within it."""
_Cut = tuple[_Place, _Place, bytes]

_NOT_CODE = tokenize.ENCODING, tokenize.INDENT, tokenize.DEDENT, tokenize.NL, tokenize.COMMENT


def strip_cached(source: bytes) -> bytes:
    """Stripping all of lib/ takes a second, which every command would spend."""
    key = hashlib.sha256(Path(__file__).read_bytes() + source).hexdigest()
    kept = platformdirs.user_cache_path("snailbox", appauthor=False) / "stripped" / key
    with contextlib.suppress(OSError):
        return kept.read_bytes()
    stripped = strip(source)
    with contextlib.suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        draft = kept.with_suffix(f".{os.getpid()}")
        draft.write_bytes(stripped)
        draft.replace(kept)
    return stripped


def strip(source: bytes) -> bytes:
    """Drop docstrings, comments, annotations and type-only blocks. Every line keeps its number.

    The comments that open a file stay, since they carry its licence.
    """
    lines = source.splitlines()
    cuts = [*_cuts(ast.parse(source)), *_comments(source, lines)]
    reached = (0, 0)
    outermost = []
    for cut in sorted(cuts, key=lambda cut: (cut[0], -cut[1][0], -cut[1][1])):
        if cut[0] >= reached:
            outermost.append(cut)
            reached = cut[1]
    for (first, start), (last, end), filler in reversed(outermost):
        head, tail = lines[first - 1][:start] + filler, lines[last - 1][end:]
        if first == last:
            lines[first - 1] = head + tail
        else:
            lines[first - 1 : last] = [head, *[b""] * (last - first - 1), tail]
    return _squeezed(b"".join(line + b"\n" for line in lines))


def _squeezed(source: bytes) -> bytes:
    """One space a level of indentation, none in continued lines, and none at the ends of lines."""
    lines = source.splitlines()
    levels: dict[int, int] = {}
    in_strings: set[int] = set()
    level, starts_statement = 0, True
    for token in tokenize.tokenize(io.BytesIO(source).readline):
        level += (token.type == tokenize.INDENT) - (token.type == tokenize.DEDENT)
        if token.type == tokenize.NEWLINE:
            starts_statement = True
        elif starts_statement and token.type not in _NOT_CODE:
            levels[token.start[0]], starts_statement = level, False
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Constant | ast.JoinedStr) and _end(node)[0] > node.lineno:
            in_strings.update(range(node.lineno, _end(node)[0] + 1))
    for row, line in enumerate(lines, 1):
        if row in levels or row not in in_strings:
            line = b" " * levels.get(row, 0) + line.lstrip()
        lines[row - 1] = line if row in in_strings else line.rstrip()
    return b"".join(line + b"\n" for line in lines)


def _start(node: ast.expr | ast.stmt | ast.arg) -> _Place:
    return node.lineno, node.col_offset


def _end(node: ast.expr | ast.stmt | ast.arg) -> _Place:
    return node.end_lineno or 0, node.end_col_offset or 0


def _is_idle(node: ast.stmt) -> bool:
    """Whether a statement does nothing on a board."""
    match node:
        case ast.Expr(ast.Constant(str())) | ast.AnnAssign(value=None):
            return True
        case ast.ImportFrom("__future__") | ast.Assign([ast.Name("TYPE_CHECKING")]):
            return True
        case ast.If(ast.Name("TYPE_CHECKING"), orelse=[]):
            return True
    return False


def _cuts(tree: ast.Module) -> Iterator[_Cut]:
    for node in ast.walk(tree):
        for field in "body", "orelse", "finalbody":
            body = getattr(node, field, None)
            if isinstance(body, list):
                idle = [statement for statement in body if _is_idle(statement)]
                for statement in idle:
                    emptied = len(idle) == len(body) and statement is idle[0] and node is not tree
                    yield _start(statement), _end(statement), b"pass" if emptied else b""
        if isinstance(node, ast.arg) and node.annotation:
            yield (node.lineno, node.col_offset + len(node.arg.encode())), _end(node), b""
        elif isinstance(node, ast.AnnAssign) and _end(node.annotation)[0] == node.lineno:
            yield _end(node.target), _end(node.annotation), b""


def _comments(source: bytes, lines: list[bytes]) -> Iterator[_Cut]:
    """Comments, and return annotations, whose arrow the syntax tree does not place."""
    opening = True
    for token in tokenize.tokenize(io.BytesIO(source).readline):
        row, column = token.start
        if token.type in (tokenize.ENCODING, tokenize.NL):
            continue
        opening &= token.type == tokenize.COMMENT
        start = row, len(token.line[:column].encode())
        if token.type == tokenize.COMMENT and not opening:
            yield start, (row, len(lines[row - 1])), b""
        elif token.string == "->" and (
            arrow := re.match(rb"[^:#]*(?=:)", lines[row - 1][start[1] :])
        ):
            yield start, (row, start[1] + arrow.end()), b""
