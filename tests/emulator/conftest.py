import importlib.util
import os
from pathlib import Path

import pytest

from host_sim.emulator import Emulator


@pytest.fixture(scope="session")
def firmware():
    named = os.environ.get("SNAIL_FIRMWARE")
    if not named:
        pytest.skip("SNAIL_FIRMWARE does not name CircuitPython's UF2 for the Pico")
    if not importlib.util.find_spec("rp2040py"):
        pytest.fail("SNAIL_FIRMWARE is set, but the `emulator` extra is not installed")
    return Path(named)


@pytest.fixture
def emulate(firmware):
    """Starts an emulator with `Simulator`'s arguments."""
    return lambda *arguments, **options: Emulator(firmware, *arguments, **options)
