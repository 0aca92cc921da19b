import importlib.util
import os
from pathlib import Path

import pytest

from host_sim.emulator import Emulator


def named_firmware(variable, board):
    named = os.environ.get(variable)
    if not named:
        pytest.skip(f"{variable} does not name CircuitPython's UF2 for the {board}")
    if not importlib.util.find_spec("rp2040py"):
        pytest.fail(f"{variable} is set, but the `emulator` extra is not installed")
    return Path(named)


@pytest.fixture(scope="session")
def firmware():
    return named_firmware("SNAIL_FIRMWARE", "Pico")


@pytest.fixture(scope="session")
def pico_w_firmware():
    return named_firmware("SNAIL_FIRMWARE_PICO_W", "Pico W")


@pytest.fixture
def emulate(firmware):
    """Starts an emulator with `Simulator`'s arguments."""
    return lambda *arguments, **options: Emulator(firmware, *arguments, **options)
