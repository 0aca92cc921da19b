import textwrap

import pytest
from hypothesis import HealthCheck, settings

from host_sim.cli import main
from host_sim.testing import Simulator

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def boot():
    """Starts simulators with `Simulator`'s arguments, and closes them after the test."""
    started = []

    def start(*arguments, **options):
        started.append(Simulator(*arguments, **options))
        return started[-1]

    yield start
    for simulator in started:
        simulator.close()


@pytest.fixture
def run_app(boot):
    """Opens an app with this source as apps/probe.py. Its first line is `import snail`."""

    def start(source, panel=None, files=None, **options):
        app = {"apps/probe.py": "import snail\n" + textwrap.dedent(source).lstrip("\n")}
        return boot("probe", panel, files=app | (files or {}), **options)

    return start


@pytest.fixture
def snail_command(capsys):
    """Runs the `snail` command; gives its exit code, its output and its error output."""

    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments])
        return ended.value.code, *capsys.readouterr()

    return run
