import pytest

from host_sim.testing import Cable
from tests.support.link import LOGGER


@pytest.fixture
def pair(run_app):
    """Two consoles that run an app which logs what it hears, and the cable between them."""

    def start(source=LOGGER, panels=(None, None), **options):
        first, second = (run_app(source, panel, **options) for panel in panels)
        cable = Cable(first, second)
        first.wait(1000)
        return first, second, cable

    return start
