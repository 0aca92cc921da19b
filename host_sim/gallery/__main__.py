"""Writes every picture into the checkout."""

from host_sim.drive.build import ROOT
from host_sim.gallery import examples, showcase

for example in examples.find(ROOT):
    example.render().save(example.picture)
showcase.write(ROOT / "docs/img")
