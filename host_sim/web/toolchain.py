"""Runs Node's tools on the page's source, in the user's cache folder and never beside it."""

import contextlib
import hashlib
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path

import platformdirs

from host_sim.drive.build import Files, read_tree, write
from host_sim.errors import UserError

CLIENT = Path(__file__).with_name("client")
OLDEST_NODE = 18

_PACKAGE_LISTS = ("package.json", "package-lock.json")
_GET_NODE = (
    f"Install Node.js {OLDEST_NODE} or later with npm: from nodejs.org, or by "
    "`brew install node` or `apt install nodejs npm`. No other command needs it."
)
_MOST_KEPT = 8  # of each kind of folder in the cache


def bundle() -> Files:
    """The page's HTML, scripts, styles and WebAssembly. Node runs only if the source is new."""
    sources = _sources()
    folder = _cache() / f"bundle-{_digest(sources)}"
    if not folder.is_dir():
        with _workspace(sources, for_checks=False) as workspace:
            _run([_program("node"), "build.mjs"], workspace, "The page could not be built")
            _publish(workspace / "out", folder)
    folder.touch()
    return dict(read_tree(folder))


def check(fix: bool = False) -> None:
    """Lint the page's source, and check its format and its types. Raises UserError if they fail."""
    with _workspace(_sources(), for_checks=True) as workspace:
        node, modules = _program("node"), workspace.parent / "node_modules"
        biome = [node, str(modules / "@biomejs/biome/bin/biome"), "check", "--error-on-warnings"]
        _run(biome + ["--write"] * fix, CLIENT, "Biome found faults")
        _run([node, str(modules / "typescript/bin/tsc")], workspace, "The types are wrong")


def _cache() -> Path:
    folder = platformdirs.user_cache_path("snailbox", appauthor=False) / "web"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _sources() -> Files:
    """All but any node_modules/, which a developer may have installed there for an editor."""
    files = {path.name: path.read_bytes() for path in sorted(CLIENT.iterdir()) if path.is_file()}
    return files | dict(read_tree(CLIENT / "src", "src/"))


def _digest(files: Mapping[str, bytes]) -> str:
    return hashlib.sha256(repr(sorted(files.items())).encode()).hexdigest()[:16]


@contextlib.contextmanager
def _workspace(sources: Files, for_checks: bool) -> Iterator[Path]:
    """A copy of the source, in a folder whose parent holds the packages."""
    _check_node()
    lists = {name: sources[name] for name in _PACKAGE_LISTS}
    packages = _cache() / f"{'tools' if for_checks else 'packages'}-{_digest(lists)}"
    if not packages.is_dir():
        with tempfile.TemporaryDirectory(dir=_cache()) as scratch:
            draft = Path(scratch, "packages")
            write(lists, draft)
            which = "--include=dev" if for_checks else "--omit=dev"
            _run(
                [_program("npm"), "ci", which, "--ignore-scripts", "--no-audit", "--no-fund"],
                draft,
                "npm could not fetch the page's packages. The first run needs the network",
            )
            _publish(draft, packages)
    with tempfile.TemporaryDirectory(dir=packages) as workspace:
        write(sources, Path(workspace))
        yield Path(workspace)


def _publish(draft: Path, folder: Path) -> None:
    """Put a finished folder in the cache in one step, and drop the oldest of its kind."""
    try:
        draft.rename(folder)
    except OSError:
        if not folder.is_dir():  # or else another run has just made the same
            raise
    kind = folder.name.partition("-")[0]
    by_age = sorted(_cache().glob(f"{kind}-*"), key=lambda path: path.stat().st_mtime)
    for old in by_age[:-_MOST_KEPT]:
        shutil.rmtree(old, ignore_errors=True)


def _program(name: str) -> str:
    path = shutil.which(name)
    if not path:
        raise UserError(f"`snail web` needs {name}, which was not found. {_GET_NODE}")
    return path


def _check_node() -> None:
    version = _run([_program("node"), "--version"], CLIENT, "Node.js does not run").strip()
    major = re.match(r"v(\d+)", version)
    if not major or int(major[1]) < OLDEST_NODE:
        raise UserError(f"Node.js {version} is too old for `snail web`. {_GET_NODE}")


def _run(command: list[str], folder: Path, failure: str) -> str:
    done = subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        raise UserError(f"{failure}:\n{done.stdout}{done.stderr}".rstrip())
    return done.stdout
