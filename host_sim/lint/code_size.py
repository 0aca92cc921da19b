"""Estimates, from a file's syntax tree, the heap that its code takes on a board."""

import ast
import functools
from dataclasses import dataclass, field

from host_sim.lint import circuitpython
from host_sim.lint.heap import blocks

_INTERNED = 10  # bytes; the compiler keeps a longer string as an object instead
_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef)
_LOOPS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)

IN_ROM = circuitpython.BUILTINS.union(
    circuitpython.STANDARD_MODULES,
    *circuitpython.STANDARD_MODULES.values(),
    *circuitpython.METHODS.values(),
)

# Bytes of bytecode for a node, apart from its children's. A statement has two of line table.
_BYTECODE: dict[type, int] = {
    **dict.fromkeys((ast.BinOp, ast.UnaryOp, ast.Subscript, ast.Starred), 1),
    **dict.fromkeys((ast.Attribute, ast.Call, ast.keyword, ast.Tuple, ast.List, ast.Set), 2),
    **dict.fromkeys((ast.Compare, ast.BoolOp, ast.Dict, ast.Yield, ast.Constant), 2),
    **dict.fromkeys((ast.Slice, ast.Expr, ast.Return, ast.Raise, ast.Break, ast.Continue), 2),
    **dict.fromkeys((ast.Assign, ast.AnnAssign, ast.arg), 1),
    **dict.fromkeys((ast.If, ast.IfExp, ast.AugAssign, ast.Delete), 4),
    **dict.fromkeys((ast.While, ast.JoinedStr, ast.Assert, ast.alias), 6),
    **dict.fromkeys((ast.For, ast.With, ast.Try, ast.ExceptHandler), 9),
    ast.comprehension: 12,
}


@dataclass
class Code:
    held: int = 0
    """Bytes of bytecode and constants that stay while the module is loaded."""
    names: set[str] = field(default_factory=set)
    """Names and short strings. A board keeps one copy of each for all modules."""
    constants: set[str | bytes] = field(default_factory=set)
    """Longer strings, and bytes."""
    tree: int = 0
    """Bytes of the parse tree, which exists only while the file compiles."""
    once: int = 0
    """Bytes of bytecode that is dropped when it has run."""


def weigh_names(names: set[str]) -> int:
    return sum(len(name.encode(errors="replace")) + 1 for name in names - IN_ROM)


@functools.lru_cache(maxsize=128)
def measure(source: bytes) -> Code:
    module = ast.parse(source)
    code = Code()
    prose = {node.value for node in ast.walk(module) if isinstance(node, ast.Expr)}
    for node in ast.walk(module):
        code.tree += _tree_bytes(node)
        for name in "id", "attr", "arg", "name":
            if isinstance(word := getattr(node, name, None), str):
                code.names.add(word)
        if isinstance(node, ast.Constant) and isinstance(node.value, str | bytes):
            if node in prose:
                code.tree += 16 + blocks(len(node.value) + 1)
            elif isinstance(node.value, str) and len(node.value) <= _INTERNED:
                code.names.add(node.value)
            else:
                code.constants.add(node.value)
    _scope(module, code, nested=False)
    code.held += sum(20 + blocks(len(constant) + 1) for constant in code.constants)
    code.held += blocks(2 * len(code.names) * 3 // 4)  # the table of those that bytecode uses
    return code


def compile_room(source: bytes) -> int:
    """The source, its tree and its bytecode are all on the heap at once."""
    code = measure(source)
    return len(source) + code.tree + code.held + code.once + weigh_names(code.names)


def _tree_bytes(node: ast.AST) -> int:
    """A node of the board's parse tree is two words, and one for each child."""
    if isinstance(node, ast.Name | ast.Constant) or not hasattr(node, "lineno"):
        return 0
    children = sum(hasattr(child, "lineno") for child in ast.iter_child_nodes(node))
    return 20 + 4 * children + (20 if isinstance(node, _SCOPES + _LOOPS) else 0)


def _scope(scope: ast.AST, code: Code, nested: bool) -> None:
    """Add the bytecode of one function or class, and of those inside it."""
    runs_once = isinstance(scope, ast.Module | ast.ClassDef)
    waiting, nodes, inner = _children(scope), [], 0
    while waiting:
        nodes.append(node := waiting.pop())
        if isinstance(node, _SCOPES + _LOOPS):
            inner += 1
            _scope(node, code, nested or not runs_once)
        else:
            waiting += _children(node)
    local = {node.arg for node in nodes if isinstance(node, ast.arg)}
    local |= {it.id for it in nodes if isinstance(it, ast.Name) and type(it.ctx) is ast.Store}
    local -= {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    size = 7 + 5 * inner
    for node in nodes:
        is_name = isinstance(node, ast.Name)
        size += 2 - (getattr(node, "id", "") in local) if is_name else _BYTECODE.get(type(node), 0)
    if nested or not (runs_once or isinstance(scope, _LOOPS)):
        code.held += blocks(size) + blocks(4 * inner) + 16 * nested
    else:
        code.once += blocks(size) + 16 * inner


def _children(node: ast.AST) -> list[ast.AST]:
    """Those that make bytecode: not annotations, and not docstrings."""
    unused = getattr(node, "annotation", None), getattr(node, "returns", None)
    return [
        child
        for child in ast.iter_child_nodes(node)
        if child not in unused
        and not (isinstance(child, ast.Expr) and isinstance(child.value, ast.Constant))
    ]
