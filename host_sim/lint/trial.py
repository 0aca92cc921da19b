"""Where the reproductions that release 1.0.0 printed import `SAMPLE` from."""

from host_sim.lint.scenario import SAMPLE, Look

__all__ = ["SAMPLE", "Look"]
