"""Imports go one way."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MAY_IMPORT = {
    "api": {"context"},
    "context": set(),
    "arcade": {"api"},
    "ui": set(),
    "saves": set(),
    "hardware": set(),
    "shell": {"api", "context", "ui", "saves", "hardware"},
}


def layer(module):
    second = [*module.split("."), ""][1]
    return second if second in MAY_IMPORT else "api"


def imports(node):
    """The dotted names that are imported when the code runs."""
    if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        return
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        assert node.level == 0
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    elif isinstance(node, ast.Call) and ast.unparse(node.func) == "__import__":
        yield from (n.value for n in ast.walk(node.args[0]) if isinstance(n, ast.Constant))
    for child in ast.iter_child_nodes(node):
        yield from imports(child)


def ours(path):
    found = [name for name in imports(ast.parse(path.read_bytes())) if isinstance(name, str)]
    assert not any(name.startswith("host_sim") for name in found)
    return {layer(name) for name in found if name.split(".")[0] == "snail"}


@pytest.mark.parametrize("path", sorted((ROOT / "lib").rglob("*.py")), ids=lambda path: path.stem)
def test_a_layer_imports_only_what_lies_below_it(path):
    own = layer(".".join(path.relative_to(ROOT / "lib").with_suffix("").parts))
    assert ours(path) <= MAY_IMPORT[own] | {own}


@pytest.mark.parametrize("path", sorted((ROOT / "apps").glob("*.py")), ids=lambda path: path.stem)
def test_an_app_imports_only_what_is_public(path):
    assert ours(path) <= {"api", "arcade"}
