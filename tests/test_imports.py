"""Imports go one way, and never round in a circle."""

import ast
import graphlib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MAY_IMPORT = {
    "api": {"context", "dialogs", "tasks", "ui", "net", "hardware"},
    "context": {"ui"},
    "arcade": {"api", "context", "ui"},
    "dialogs": {"context", "ui"},
    "tasks": {"context", "ui", "hardware", "saves"},
    "net": {"context", "ui", "hardware"},
    "ui": set(),
    "saves": set(),
    "hardware": set(),
    "shell": {"api", "context", "ui", "saves", "hardware"},
}


def layer(module):
    second = [*module.split("."), ""][1]
    return second if second in MAY_IMPORT else "api"


def imports(node, for_types=False):
    """The dotted names that are imported when the code runs, or also only `for_types`."""
    if not for_types and isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        return
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        assert node.level == 0
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    elif isinstance(node, ast.Call) and ast.unparse(node.func) == "__import__":
        yield from (n.value for n in ast.walk(node.args[0]) if isinstance(n, ast.Constant))
    for child in ast.iter_child_nodes(node):
        yield from imports(child, for_types)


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


def test_no_module_imports_itself_by_way_of_others():
    """Late imports count, and so do those that are only for types."""
    modules = {}
    for top, folder in (ROOT / "lib", "snail"), (ROOT, "host_sim"):
        for path in (top / folder).rglob("*.py"):
            if "node_modules" not in path.parts:
                name = ".".join(path.relative_to(top).with_suffix("").parts)
                modules[name.removesuffix(".__init__")] = path
    graph = {}
    for name, path in modules.items():
        found = [str(one) for one in imports(ast.parse(path.read_bytes()), for_types=True)]
        found = {one if one in modules else one.rpartition(".")[0] for one in found}
        graph[name] = (found & modules.keys()) - {name}
    assert len(graph) > 200 and "snail.shell.state" in graph["snail.shell.loop"]
    graphlib.TopologicalSorter(graph).prepare()
