import textwrap

import pytest

from host_sim.lint import lint, runs


@pytest.fixture
def write_app(tmp_path, monkeypatch):
    """Writes an app whose first line is `import snail`, and makes the linter's runs short."""
    monkeypatch.setattr(runs, "FRAMES", 240)
    monkeypatch.setattr(runs, "STEPS", 300)

    def write(source):
        path = tmp_path / "probe.py"
        path.write_text("import snail\n" + textwrap.dedent(source).lstrip("\n"), encoding="utf-8")
        return path

    return write


@pytest.fixture
def lint_app(write_app):
    return lambda source, panels=("oled",): lint(write_app(source), panels)
