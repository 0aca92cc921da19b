"""Takes snapshots of an app's variables, to tell whether draw() changed one."""

import array
import collections
import io
import pickle
from types import FunctionType, ModuleType
from typing import Any

_PLAIN = (int, dict, range, collections.deque)
_NEVER_STATE = (ModuleType, FunctionType)


class _Snapshot(pickle.Pickler):
    """Lists and the like are walked by pickle's C code; other objects come here."""

    own_modules: set[str]

    def reducer_override(self, it: Any) -> Any:
        if any(it is kind for kind in _PLAIN) or type(it) in (collections.deque, range):
            return NotImplemented
        if isinstance(it, dict):
            fields = dict(it)
        elif isinstance(it, array.array | list | tuple):
            fields = dict(enumerate(it))
        elif isinstance(it, FunctionType):
            fields = dict(enumerate(_contents(cell) for cell in it.__closure__ or ()))
        elif getattr(it, "__module__", None) in self.own_modules and hasattr(it, "__dict__"):
            fields = {name: value for name, value in vars(it).items() if name[:2] != "__"}
        else:  # such as a grid, which draw() may well fill
            return int, (id(it),)
        return dict, (), None, None, iter(fields.items())


def _contents(cell: Any) -> Any:
    try:
        return cell.cell_contents
    except ValueError:
        return None


def snapshot(variables: dict[str, Any], modules: dict[str, dict[str, Any]]) -> bytes:
    """`modules` has the variables of each module in the app's folder."""
    state = {
        f"{module}.{name}".lstrip("."): value
        for module, names in ({"": variables} | modules).items()
        for name, value in names.items()
        if (type(value) not in _NEVER_STATE or getattr(value, "__closure__", None))
        and name[:2] != "__"
    }
    file = io.BytesIO()
    pickler = _Snapshot(file, protocol=5)
    pickler.own_modules = {variables.get("__name__", ""), *modules}
    try:
        pickler.dump(state)
    except RecursionError:  # a chain of objects too long to follow
        return pickle.dumps({})
    return file.getvalue()


def changed(before: bytes, after: bytes) -> list[str]:
    """The variables that differ between two snapshots."""
    if before == after:
        return []
    old, new = pickle.loads(before), pickle.loads(after)
    # repr, unlike ==, copes with cycles and with NaN.
    return [name for name in old | new if repr(old.get(name)) != repr(new.get(name))]
