"""The docs' code runs, their pictures are current, and their links lead somewhere."""

import inspect
import re
import runpy

import pytest
from PIL import Image

import snail
from host_sim.drive.build import ROOT
from host_sim.gallery import examples

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]


def python_blocks(page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(r"```python\n(.*?)```", text, re.S)


@pytest.mark.parametrize(
    "example", list(examples.find(ROOT)), ids=lambda example: example.picture.stem
)
def test_an_example_draws_its_picture(example):
    with Image.open(example.picture) as kept:
        assert example.render().tobytes() == kept.tobytes(), "run python -m host_sim.gallery"


def test_the_tutorials_app_passes_lint_and_the_tests_shown_for_it(
    snail_command, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "dice.py").write_text(python_blocks("tutorial.md")[-1])
    (tmp_path / "shown.py").write_text(python_blocks("testing.md")[0])
    tests = [test for name, test in runpy.run_path("shown.py").items() if name.startswith("test_")]
    for test in tests:
        test()
    assert len(tests) == 2
    code, out, _ = snail_command("lint", "dice.py")
    assert code == 0, out


def test_the_reference_has_every_call():
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    calls = [name for name, _ in inspect.getmembers(snail, inspect.isfunction) if name[0] != "_"]
    assert [name for name in calls if f"`{name}(" not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    links = re.findall(r"\]\((?!https?:)([^)#\s]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
