"""The editor's completions and help, read from the source of the app API."""

import ast
import inspect
from collections.abc import Iterator
from pathlib import Path
from typing import TypedDict

from host_sim.drive.build import LIBRARY

TEMPLATE = Path(__file__).parents[1] / "scaffold/template.py"
_PUBLIC_MODULES = ("snail", "snail.arcade")


class Entry(TypedDict):
    name: str
    kind: str
    """One of "function", "class", "method" and "property"."""
    signature: str
    """What follows the name, such as "(s: str)"."""
    gives: str
    """The type of a call's result, or of a property."""
    doc: str


def describe() -> dict[str, list[Entry]]:
    """The members of each public module and class by its name, and an app's own "hooks"."""
    owners = {"hooks": [it for it in _members(_parse_file(TEMPLATE).body) if it["doc"]]}
    for module in _PUBLIC_MODULES:
        tree = _parse(module)
        owners[module.rpartition(".")[2]] = list(_members(tree.body))
        for definition in _classes(tree):
            inherited = _inherited_names(*definition)
            members = _members(definition[1].body, in_class=True)
            owners[definition[1].name] = [it for it in members if it["name"] not in inherited]
    return {owner: members for owner, members in owners.items() if members}


def _parse_file(path: Path) -> ast.Module:
    return ast.parse(path.read_bytes())


def _parse(module: str) -> ast.Module:
    path = LIBRARY.joinpath(*module.split(".")[1:])
    return _parse_file(path / "__init__.py" if path.is_dir() else path.with_suffix(".py"))


def _find_class(tree: ast.Module, name: str) -> tuple[ast.Module, ast.ClassDef] | None:
    """A class that this module defines or imports from the firmware, and the module it is in."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef) and node.name == name:
            return tree, node
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("snail."):
            for alias in node.names:
                if (alias.asname or alias.name) == name:
                    return _find_class(_parse(str(node.module)), alias.name)
    return None


def _classes(tree: ast.Module) -> Iterator[tuple[ast.Module, ast.ClassDef]]:
    """Those that a module defines, and those that it exports by `import Grid as Grid`."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
            yield tree, node
        elif isinstance(node, ast.alias) and node.name == node.asname:
            yield from filter(None, [_find_class(tree, node.name)])


def _inherited_names(tree: ast.Module, definition: ast.ClassDef) -> set[str]:
    """What a class overrides is there for the firmware to call, not for an app."""
    names = set()
    for base in filter(None, (_find_class(tree, ast.unparse(it)) for it in definition.bases)):
        names |= {it["name"] for it in _members(base[1].body, in_class=True)}
        names |= _inherited_names(*base)
    return names


def _members(body: list[ast.stmt], in_class: bool = False) -> Iterator[Entry]:
    for node, following in zip(body, [*body[1:], None], strict=True):
        entry = None
        if isinstance(node, ast.FunctionDef):
            if node.name == "__init__":
                yield from _members(node.body)
            entry = _function(node, in_class)
        elif isinstance(node, ast.ClassDef):
            entry = _class(node)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            entry = _documented_value(node, following)
        if entry and not entry["name"].startswith("_"):
            yield entry


def _function(node: ast.FunctionDef, in_class: bool) -> Entry | None:
    decorators = [ast.unparse(decorator) for decorator in node.decorator_list]
    if any(decorator.endswith((".setter", "overload")) for decorator in decorators):
        return None
    arguments = ast.unparse(node.args)
    is_property = "property" in decorators
    return Entry(
        name=node.name,
        kind="property" if is_property else "method" if in_class else "function",
        signature="" if is_property else f"({arguments.removeprefix('self').lstrip(', ')})",
        gives=ast.unparse(node.returns) if node.returns else "",
        doc=ast.get_docstring(node) or "",
    )


def _class(node: ast.ClassDef) -> Entry:
    inits = (it for it in node.body if isinstance(it, ast.FunctionDef) and it.name == "__init__")
    init = next((_function(it, in_class=True) for it in inits), None)
    return Entry(
        name=node.name,
        kind="class",
        signature=init["signature"] if init else "()",
        gives=node.name,
        doc=ast.get_docstring(node) or "",
    )


def _documented_value(node: ast.Assign | ast.AnnAssign, following: ast.stmt | None) -> Entry | None:
    """A variable counts as public if a docstring follows it."""
    match following:
        case ast.Expr(value=ast.Constant(value=str(doc))):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            name = ast.unparse(target).removeprefix("self.")
            doc = inspect.cleandoc(doc)
            return Entry(name=name, kind="property", signature="", gives="", doc=doc)
    return None
