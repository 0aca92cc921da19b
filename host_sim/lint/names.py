"""What can be told about a file's names without running it. When in doubt, nothing is claimed."""

import ast
import collections
from collections.abc import Iterator

from host_sim.lint.circuitpython import METHODS

_TYPES = {kind.__name__: kind for kind in METHODS}
_DISPLAYS: dict[type, type] = {ast.JoinedStr: str, ast.Tuple: tuple, ast.List: list}
_DISPLAYS |= {ast.ListComp: list, ast.Dict: dict, ast.DictComp: dict, ast.Set: set}
_CATCH_A_LACK = {"ImportError", "AttributeError", "NameError"}


class Names:
    def __init__(self, tree: ast.Module) -> None:
        self.modules: dict[str, str] = {}
        """The names that stand for a module and for nothing else."""
        self._imported: set[str] = set()
        self._attributes: set[str] = set()
        self._values: dict[str, list[ast.expr | type | None]] = collections.defaultdict(list)
        """All that is ever bound to a name, in any scope; None where that is unknown."""
        self._visiting: set[str] = set()
        assigned: dict[ast.AST, ast.expr | type | None] = {}
        for node in ast.walk(tree):  # a statement comes before its targets
            match node:
                case ast.Import() | ast.ImportFrom():
                    for alias in node.names:
                        name = alias.asname or alias.name.partition(".")[0]
                        self._imported.add(name)
                        if isinstance(node, ast.Import):
                            self.modules[name] = alias.name if alias.asname else name
                case ast.Assign():
                    assigned |= dict.fromkeys(node.targets, node.value)
                case ast.AnnAssign():
                    assigned[node.target] = _annotated(node.annotation) or node.value
                case ast.AugAssign():
                    assigned[node.target] = node.value
                case ast.Name(ctx=ast.Store()):
                    self._values[node.id].append(assigned.get(node))
                case ast.arg():
                    self._values[node.arg].append(_annotated(node.annotation))
                case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                    self._values[node.name].append(None)
                    self._attributes.add(node.name)
                case ast.ExceptHandler(name=str(name)):
                    self._values[name].append(None)
                case ast.Attribute(ctx=ast.Store()):
                    self._attributes.add(node.attr)
        self.bound = self._imported | self._values.keys()
        self.modules = {name: it for name, it in self.modules.items() if name not in self._values}

    def may_be_built_in(self, owner: ast.expr, method: str) -> bool:
        """False if `owner.method` may well be a module's function, or a method of this file."""
        imported = isinstance(owner, ast.Name) and owner.id in self._imported
        return not imported and method not in self._attributes

    def type_named(self, node: ast.expr) -> type | None:
        if isinstance(node, ast.Name) and node.id not in self.bound:
            return _TYPES.get(node.id)
        return None

    def type_of(self, node: ast.expr | type | None) -> type | None:
        """The built-in type that an expression is sure to have."""
        match node:
            case type():
                return node
            case ast.Constant():
                return type(node.value) if type(node.value) in METHODS else None
            case ast.Call(func=ast.Name(id="deque") | ast.Attribute(attr="deque")):
                return None if "deque" in self._attributes else collections.deque
            case ast.Call():
                return self.type_named(node.func)
            case ast.Name(id=name) if name not in self._visiting:
                self._visiting.add(name)
                kinds = {self.type_of(value) for value in self._values.get(name, ())}
                self._visiting.remove(name)
                return kinds.pop() if len(kinds) == 1 else None
        return _DISPLAYS.get(type(node))


def _annotated(annotation: ast.expr | None) -> type | None:
    base = annotation.value if isinstance(annotation, ast.Subscript) else annotation
    return _TYPES.get(base.id) if isinstance(base, ast.Name) else None


def runs_on_a_board(node: ast.AST) -> Iterator[ast.AST]:
    """Every node but annotations, `if TYPE_CHECKING:`, and a `try` that expects a lack."""
    yield node
    skipped = {"annotation", "returns"}
    if isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING"):
        skipped.add("orelse" if isinstance(node.test, ast.UnaryOp) else "body")
    if isinstance(node, ast.Try):
        caught = [part for it in node.handlers if it.type for part in ast.walk(it.type)]
        if any(isinstance(part, ast.Name) and part.id in _CATCH_A_LACK for part in caught):
            skipped.add("body")
    for field, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST) and field not in skipped:
                yield from runs_on_a_board(child)
