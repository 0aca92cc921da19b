"""Finds what a board would run without complaint, though the author cannot have meant it."""

import ast
import difflib
import pkgutil
import re
from collections.abc import Collection, Iterator

from host_sim.devices.catalog import BUTTONS
from host_sim.lint.circuitpython import STANDARD_MODULES
from host_sim.lint.portability import Problem
from snail.shell.catalog import header
from snail.ui.basic import ICONS

_HOOKS = ("start", "key", "tick", "draw", "stop", "check")
_CHANGES = [
    "append",
    "extend",
    "insert",
    "remove",
    "pop",
    "clear",
    "sort",
    "reverse",
    "update",
    "setdefault",
]


def likely_mistakes(
    source: bytes, files: Collection[str], modules: Collection[bytes] = ()
) -> list[Problem]:
    """`source` and its `modules` must compile. `files` are the paths on the drive."""
    tree = ast.parse(source)
    found = [*_in_hooks(tree, modules), *_in_keys(tree), *_in_icon(source, files)]
    return sorted([*found, *_in_remembered(tree)])


def overwritten_attributes(source: bytes) -> list[Problem]:
    """Where the app assigns to or deletes something of an imported module's, or the display."""
    tree = ast.parse(source)
    imported = _imported_names(tree)
    found = set()
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(ctx=ast.Store() | ast.Del()):
                target = ast.unparse(node)
            case ast.Call(
                func=ast.Name(id="setattr" | "delattr"),
                args=[owner, ast.Constant(value=str(name)), *_],
            ):
                target = f"{ast.unparse(owner)}.{name}"
            case ast.Call(func=function) if ast.unparse(function).endswith("release_displays"):
                found.add((node.lineno, "This turns Snailbox's own screen off. Leave it out"))
                continue
            case _:
                continue
        first, _, rest = target.partition(".")
        if first in imported and (problem := _harm_in_setting(f"{imported[first]}.{rest}")):
            found.add((node.lineno, problem))
    return sorted(found)


def _imported_names(tree: ast.Module) -> dict[str, str]:
    """The full name of each thing that is imported, if its own name is put to no other use."""
    names: dict[str, str] = {}
    reused = set()
    for node in ast.walk(tree):
        match node:
            case ast.Import():
                for it in node.names:
                    top = it.name.partition(".")[0]
                    names[it.asname or top] = it.name if it.asname else top
            case ast.ImportFrom():
                names |= {it.asname or it.name: f"{node.module}.{it.name}" for it in node.names}
            case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                reused.add(name)
    return {name: full for name, full in names.items() if name not in reused}


def _harm_in_setting(target: str) -> str:
    owner, _, name = target.rpartition(".")
    if owner == "builtins" or target.startswith("snail.") and _firmware_has(target):
        return f"This replaces or deletes {target}. Call it, or use a variable of your own"
    if owner in STANDARD_MODULES and target != "sys.path":
        return f"A board refuses to set or delete {name} of the module {owner}. Use a variable"
    return ""


def _firmware_has(dotted_name: str) -> bool:
    try:
        pkgutil.resolve_name(dotted_name)
    except (ImportError, AttributeError, ValueError):
        return False
    return True


def _in_hooks(tree: ast.Module, modules: Collection[bytes]) -> Iterator[Problem]:
    nodes = [node for each in (tree, *map(ast.parse, modules)) for node in ast.walk(each)]
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
    used |= {node.attr for node in attributes if ast.unparse(node) != "snail.play"}  # a tune
    for node in tree.body:
        if not isinstance(node, ast.FunctionDef):
            continue
        if node.name == "tick" and not used & {"every", "play"}:
            yield node.lineno, "tick() never runs. Call snail.every(ms), or an arcade game's play()"
        elif node.name not in _HOOKS and node.name not in used:
            yield node.lineno, f"Nothing calls {node.name}(). The hooks are {', '.join(_HOOKS)}"


def _in_keys(tree: ast.Module) -> Iterator[Problem]:
    for hook in tree.body:
        if not (isinstance(hook, ast.FunctionDef) and hook.name == "key" and hook.args.args):
            continue
        for test in ast.walk(hook):
            if isinstance(test, ast.Compare) and ast.unparse(test.left) == hook.args.args[0].arg:
                for other in test.comparators:
                    for word in getattr(other, "elts", [other]):
                        name = getattr(word, "value", None)
                        if isinstance(name, str) and name not in BUTTONS:
                            yield test.lineno, f"No key is {name!r}. Use {', '.join(BUTTONS)}"


def _in_remembered(tree: ast.Module) -> Iterator[Problem]:
    """A list or a dict in `remember()` that is changed in place, where its entry is never set."""
    kept, entries_set, changes = set(), set(), []
    for node in ast.walk(tree):
        match node:
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Call(func=function)):
                kept |= {name} if ast.unparse(function).endswith("remember") else set()
            case ast.Call(func=ast.Attribute(value=owner, attr=method)) if method in _CHANGES:
                changes.append(owner)
                entries_set |= {ast.unparse(owner)} if method == "update" else set()
            case ast.Subscript(ctx=ast.Store() | ast.Del(), value=owner):
                changes.append(owner)
                entries_set.add(ast.unparse(node))
    for entry in changes:
        match entry:
            case ast.Subscript(value=ast.Name(id=name), slice=ast.Constant()) if name in kept:
                if not entries_set & {name, text := ast.unparse(entry)}:
                    yield entry.lineno, f"This change is not saved. Add {text} = {text} after it"


def _in_icon(source: bytes, files: Collection[str]) -> Iterator[Problem]:
    icon = header(source).get(b"icon", "").lower().removesuffix(".pbm")
    is_picture = any(re.match(rf"apps/[^/]+/{re.escape(icon)}", name.lower()) for name in files)
    if icon.strip("#. ") and icon not in ICONS and not is_picture:
        near = difflib.get_close_matches(icon, ICONS, 1) or ICONS
        yield 0, f"There is no icon {icon!r}. Put a picture in art/, or use {', '.join(near)}"
