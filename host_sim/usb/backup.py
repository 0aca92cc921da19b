"""A backup of saves: a JSON file that people can read, edit and share."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from host_sim.drive import names
from host_sim.errors import UserError
from snail.saves.entries import LARGEST_TOTAL, MOST_ENTRIES, unescape
from snail.saves.layout import LARGEST_BLOB, app_of
from snail.saves.transfer import LONGEST_NAME

LARGEST_FILE = 1 << 20
"""In bytes. A board's saves come to half of that if every character is written as an escape."""

_KIND = "snailbox_saves"
_VERSION = 1
_NOT_TEXT = re.compile(r"[\ud800-\udfff]")


class _Object(list[tuple[str, Any]]):
    """A JSON object as its pairs, so that a key that is given twice can be noticed."""


class BadBackup(ValueError):
    """Its message says what is wrong, where, and how to mend it."""


def key_name(name: str) -> str:
    """A name as saves are kept under it: ASCII letters in lower case, and no .py on the app's.

    After a slash comes the key of one entry of the app's lasting dict.
    """
    app, slash, key = name.encode(errors="replace").lower().decode().partition("/")
    return app.removesuffix(".py") + slash + key


def write(path: Path, blobs: Mapping[str, str]) -> None:
    text = json.dumps({_KIND: _VERSION, "saves": dict(blobs)}, indent=2, ensure_ascii=False)
    draft = path.with_name(f".{path.name}.part")
    draft.write_text(text + "\n", encoding="utf-8")
    draft.replace(path)


def read(path: Path) -> dict[str, str]:
    if not path.is_file():
        raise UserError(f"There is no file {path}. Name one made by `snail saves backup`.")
    with path.open("rb") as file:
        data = file.read(LARGEST_FILE + 1)
    try:
        return parse(data)
    except BadBackup as error:
        raise UserError(f"{path} {error}.") from None


def parse(data: bytes) -> dict[str, str]:
    """Each app's save, under the name that the board knows it by. Raises BadBackup."""
    found = _decoded(data)
    fields = _without_repeats(found) if isinstance(found, _Object) else {}
    if _KIND not in fields:
        raise BadBackup(f'has no "{_KIND}" key, so it was not made by `snail saves backup`')
    version = fields[_KIND]
    if type(version) is int and version > _VERSION:
        raise BadBackup("is from a newer Snailbox. Update this one to read it")
    if version != _VERSION:
        raise BadBackup(f'is damaged: "{_KIND}" must be the number {_VERSION}, with no quotes')
    if not isinstance(fields.get("saves"), _Object):
        raise BadBackup('is damaged: "saves" must be an object, as in {"snake": "120"}')
    saves = _without_repeats(fields["saves"])
    blobs: dict[str, str] = {}
    for name, blob in saves.items():
        key = key_name(name)
        if name == f"{key}.py" and key in saves:  # a board can hold both, and so can its backup
            key = name
        _check(name, key, blob)
        if key in blobs:
            raise BadBackup(f"has two saves of {_quoted(key)}. Remove one")
        blobs[key] = blob
    _check_entries(blobs)
    return blobs


def _decoded(data: bytes) -> Any:
    if len(data) > LARGEST_FILE:
        raise BadBackup("is over 1 MB, which no backup is. Name one made by `snail saves backup`")
    try:
        return json.loads(data, object_pairs_hook=_Object)
    except json.JSONDecodeError as error:
        raise BadBackup(f"is damaged at {_place_and_cause(error)}") from None
    except UnicodeError:
        raise BadBackup("is damaged, or is not in UTF-8. Save it as UTF-8") from None
    except (ValueError, RecursionError):
        raise BadBackup(
            "is damaged: it has a huge number, or brackets nested too deeply. "
            "Each save must be text in quotes"
        ) from None


def _place_and_cause(error: json.JSONDecodeError) -> str:
    # Before Python 3.13, the error for a trailing comma is at the bracket that follows it.
    at_bracket = error.doc[error.pos : error.pos + 1] in ("}", "]")
    before = error.doc[: error.pos].rstrip()
    if at_bracket and before.endswith(","):
        error = json.JSONDecodeError("Illegal trailing comma", error.doc, len(before) - 1)
    is_comma = "trailing comma" in error.msg
    cause = "remove the comma after the last entry" if is_comma else error.msg.removesuffix(" at")
    return f"line {error.lineno}, column {error.colno}: {cause[0].lower()}{cause[1:]}"


def _without_repeats(pairs: _Object) -> dict[str, Any]:
    found = {}
    for key, value in pairs:
        if key in found:
            raise BadBackup(f"has the key {_quoted(key)} twice. Remove one")
        found[key] = value
    return found


def _check(name: str, key: str, blob: Any) -> None:
    # The device's own saves, such as /settings, begin with a slash, which no file's name can.
    app = app_of(key).removeprefix("/")
    is_too_long = len(key.encode()) > LONGEST_NAME
    if not app or is_too_long or _NOT_TEXT.search(name) or names.fault_of(f"{app}.py"):
        raise BadBackup(f"has {_quoted(name)}, which is not an app's name. Use its file's name")
    if not isinstance(blob, str):
        raise BadBackup(f"is damaged: the save of {_quoted(name)} must be text. Put it in quotes")
    if _NOT_TEXT.search(blob):
        raise BadBackup(f"is damaged: the save of {_quoted(name)} has half of a \\u pair. Mend it")
    if len(blob.encode()) > LARGEST_BLOB:
        raise BadBackup(f"has a save of {_quoted(name)} that is over 1,024 bytes. Shorten it")


def _check_entries(blobs: Mapping[str, str]) -> None:
    """Refuse what `remember` would pass over, or could not have written."""
    sizes: dict[str, list[int]] = {}
    for name, text in blobs.items():
        app, _, key = name.partition("/")
        if app and key and text and not re.fullmatch(r"\^\d", key):  # those hold a cache
            try:
                json.loads(text)
            except (ValueError, RecursionError):
                raise BadBackup(
                    f'is damaged: the entry {_quoted(name)} must hold JSON, such as "3" or '
                    r'"\"text\""'
                ) from None
            sizes.setdefault(app, []).append(len((unescape(key) + text).encode()))
    for app, each in sizes.items():
        if sum(each) > LARGEST_TOTAL or len(each) > MOST_ENTRIES:
            raise BadBackup(f"has over 16 KB or 512 entries for {_quoted(app)}. Remove some")


def _quoted(name: str) -> str:
    return repr(name[:60]) + "..." * (len(name) > 60)
