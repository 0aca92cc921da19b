"""Snailbox installed outside the checkout, from a wheel and from a git URL.

Nothing is downloaded: each new environment borrows this one's dependencies.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from host_sim.drive.build import read_tree, release
from host_sim.web import site

ROOT = Path(__file__).parents[1]
OFFLINE = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed"]


def run(*command, cwd=None):
    clean = {key: it for key, it in os.environ.items() if not key.startswith(("PYTHON", "GIT_"))}
    done = subprocess.run(command, cwd=cwd, env=clean, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """The project as it stands, committed or not."""
    copy = tmp_path_factory.mktemp("source")
    for path in ROOT.iterdir():
        if path.is_file() and path.name != ".git":
            shutil.copy(path, copy)
        elif path.name in ("apps", "host_sim", "lib"):
            shutil.copytree(path, copy / path.name)
    return copy


@pytest.fixture(scope="module")
def wheel(source, tmp_path_factory):
    """Built by way of the source distribution, so that is tested too."""
    out = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-I", "-m", "build", "--no-isolation", "--outdir", out, source)
    return next(out.glob("*.whl"))


@pytest.fixture(scope="module")
def git_url(source):
    if not shutil.which("git"):
        pytest.skip("needs git")
    git = ["git", "-c", "user.name=Test", "-c", "user.email=t@example.com"]
    for command in ["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]:
        run(*git, *command, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.fixture(scope="module", params=["wheel", "git_url"])
def scripts(request, tmp_path_factory):
    """The folder of commands in an environment that has just had Snailbox installed."""
    home = tmp_path_factory.mktemp("venv")
    venv.create(home, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    borrowed = {sysconfig.get_path("purelib"), sysconfig.get_path("platlib")}
    Path(paths["purelib"], "borrowed.pth").write_text("\n".join(borrowed))
    python = Path(paths["scripts"], "python")
    package = request.getfixturevalue(request.param)
    run(python, "-m", "pip", "install", *OFFLINE, "--no-compile", package, cwd=home)
    where = run(python, "-c", "import host_sim, snail; print(host_sim, snail)", cwd=home)
    assert where.count(home.name) == 2
    return python.parent


def test_the_wheel_has_two_typed_packages_and_no_code_module(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    tops = {name.split("/")[0] for name in names if ".dist-info/" not in name}
    assert tops == {"host_sim", "snail"}
    assert {"snail/py.typed", "host_sim/py.typed", "host_sim/drive/releases/1.0.0.json"} <= set(
        names
    )
    assert not [name for name in names if name.endswith(".pyc")]


def test_the_commands_work(scripts, tmp_path):
    def snail(*arguments):
        return run(scripts / "snail", *arguments, cwd=tmp_path)

    snail("new", "roller")
    assert "Rolls 1" in snail("sim", "roller.py", "--headless", "--keys", "ok", "--dump")
    assert "$500" in snail("sim", "billy", "--headless", "--dump")
    assert "roller" in snail("lint", "roller.py", "--panel", "oled")
    snail("build", "drive")
    built = dict(read_tree(tmp_path / "drive"))
    assert built.pop("lib/snail/built.json") and built == release()[0]


def test_a_type_checker_sees_the_hints(scripts, tmp_path):
    pytest.importorskip("mypy")
    (tmp_path / "app.py").write_text("import snail\nsnail.title(7)\nsnail.grid().nothing\n")
    command = [scripts / "python", "-m", "mypy", "app.py"]
    found = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert '"title" has incompatible type "int"; expected "str"' in found
    assert '"Grid" has no attribute "nothing"' in found and "Found 2 errors" in found


@pytest.mark.skipif(not (shutil.which("npm") or os.environ.get("CI")), reason="needs Node.js")
def test_the_web_page_is_the_same_and_is_built_outside_the_installation(scripts, tmp_path):
    before = dict(read_tree(scripts.parent / "lib"))
    run(scripts / "snail", "web", "--out", "site", cwd=tmp_path)
    assert dict(read_tree(scripts.parent / "lib")).keys() == before.keys()
    written = dict(read_tree(tmp_path / "site"))
    assert [name for name, data in site.files().items() if written[name] != data] == []
