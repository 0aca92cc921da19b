"""Every app in apps/ is fit to ship, and the estimate of its memory is close to a chip's."""

import os
from pathlib import Path

import pytest

from host_sim.drive.build import ROOT
from host_sim.lint import lint
from host_sim.lint.sandbox import Subject
from host_sim.lint.scenario import Scenario, looks

APPS = pytest.mark.parametrize("path", sorted((ROOT / "apps").glob("*.py")), ids=lambda it: it.stem)


@APPS
def test_it_passes_on_every_panel_at_both_text_sizes(path):
    report = lint(path)
    assert report.ok, report.text()


@APPS
@pytest.mark.skipif(not os.environ.get("SNAIL_FIRMWARE"), reason="SNAIL_FIRMWARE names no UF2")
def test_its_memory_is_estimated_within_15_percent_of_the_emulated_pico(path):
    from host_sim.lint.firmware import measure

    subject = Subject(path)
    scenario = Scenario(looks(["oled"])[0], 2, sample=subject.reads_files, leaves=False)
    chip = measure(Path(os.environ["SNAIL_FIRMWARE"]), subject, scenario, lambda share: None)
    assert chip.estimate.peak == pytest.approx(chip.peak, rel=0.15)
    assert chip.estimate.held == pytest.approx(chip.held, rel=0.15)
    assert chip.estimate.modules == pytest.approx(chip.modules, rel=0.15)
