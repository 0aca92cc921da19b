"""Reads recorded replies: a JSON object that maps addresses to what each answers."""

import functools
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from host_sim.drive.build import REPLIES_SUFFIX, ROOT
from host_sim.errors import UserError

FAILURES = ("host", "refused", "silence", "certificate", "memory")

Source = Mapping[str, Any] | str | Path
"""The object itself, or the path of its file."""

_LARGEST_FILE = 32 << 20
_KINDS: dict[str, type] = {
    "text": str,
    "json": object,
    "raw": str,
    "fail": str,
    "status": int,
    "headers": dict,
    "delay_ms": int,
}


@dataclass(frozen=True)
class Reply:
    body: bytes = b""
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)
    is_raw: bool = False
    """Whether `body` is all that the server sends, with its status line and headers."""
    fail: str = ""
    delay_ms: int = 0


def matches(pattern: str, address: str) -> bool:
    """Only * is special in a pattern, since ? and [ are common in addresses."""
    first, *rest = pattern.split("*")
    if not rest:
        return address == pattern
    at = len(first)
    for part in rest[:-1]:
        at = address.find(part, at)
        if at < 0:
            return False
        at += len(part)
    return address.startswith(first) and address[at:].endswith(rest[-1])


def file_beside(app: Path) -> Path:
    return app.with_name(app.stem + REPLIES_SUFFIX)


def for_app(app: Path | None) -> dict[str, Reply]:
    """Those in the file beside an app, if there is one, and then the bundled apps'."""
    own = read(file_beside(app)) if app and file_beside(app).is_file() else {}
    return own | {pattern: it for pattern, it in _bundled().items() if pattern not in own}


@functools.cache
def _bundled() -> dict[str, Reply]:
    files = sorted((ROOT / "apps").glob("*" + REPLIES_SUFFIX))
    return {pattern: reply for file in files for pattern, reply in read(file).items()}


def read(source: Source) -> dict[str, Reply]:
    where = "`replies`" if isinstance(source, Mapping) else str(source)
    recorded = source if isinstance(source, Mapping) else _load(Path(source))
    if not isinstance(recorded, Mapping):
        raise UserError(f'{where} must hold one object, like {{"https://example.org/*": "Hi"}}.')
    replies = {}
    for pattern, entry in recorded.items():
        try:
            if not re.match(r"\*|http", pattern):
                raise ValueError("needs an address that starts with http or *")
            replies[pattern] = _reply(entry)
        except ValueError as error:
            raise UserError(f"In {where}, the reply for {pattern[:80]!r} {error}.") from None
    return replies


def _load(path: Path) -> object:
    try:
        if path.stat().st_size > _LARGEST_FILE:
            raise UserError(f"{path} is over {_LARGEST_FILE >> 20} MB. Record shorter replies.")
        return json.loads(path.read_bytes())
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}.") from None
    except (ValueError, RecursionError) as error:
        raise UserError(f"{path} is not JSON: {error}.") from None


def _reply(entry: object) -> Reply:
    if isinstance(entry, bytes):
        return Reply(entry, is_raw=True)
    if isinstance(entry, str):
        entry = {"text": entry}
    if not isinstance(entry, dict):
        raise ValueError('must be text, or an object like {"json": ...}')
    for key, value in entry.items():
        if key not in _KINDS:
            raise ValueError(f"has {str(key)[:40]!r}. It may have {', '.join(_KINDS)}")
        if not isinstance(value, _KINDS[key]):
            raise ValueError(f"needs {key} as {_KINDS[key].__name__}")
    if len(entry.keys() & {"text", "json", "raw", "fail"}) > 1:
        raise ValueError("may have only one of text, json, raw and fail")
    if entry.get("fail", FAILURES[0]) not in FAILURES:
        raise ValueError(f"needs fail as one of {', '.join(FAILURES)}")
    if not (200 <= entry.get("status", 200) <= 599 and 0 <= entry.get("delay_ms", 0) <= 10**9):
        raise ValueError("needs a status from 200 to 599, and a delay_ms from 0 to 1,000,000,000")
    text = str(entry.get("text", entry.get("raw", "")))
    if "json" in entry:
        text = json.dumps(entry["json"], ensure_ascii=False, separators=(",", ":"))
    return Reply(
        body=text.encode(errors="replace"),
        status=entry.get("status", 200),
        headers={str(name).title(): str(it) for name, it in entry.get("headers", {}).items()},
        is_raw="raw" in entry,
        fail=entry.get("fail", ""),
        delay_ms=entry.get("delay_ms", 0),
    )
