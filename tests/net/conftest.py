import pytest

from tests.net.server import Server

CLIENT = """
answers = []
wanted = []
keys = []
def key(k):
    keys.append(k)
    while wanted:
        url, fields = wanted.pop(0)
        snail.fetch(url, lambda *answer: answers.append(answer), fields)
def draw():
    snail.text(f"{len(answers)} answers, {len(keys)} keys")
"""


class Client:
    """An app that fetches what a test tells it to."""

    def __init__(self, sim):
        self.sim = sim
        self.answers = sim.globals["answers"]

    def ask(self, url, fields=None):
        self.sim.globals["wanted"].append((url, fields))

    def get(self, url="http://a.test/", fields=None):
        self.answers.clear()
        self.ask(url, fields)
        self.sim.press("ok")
        self.sim.run(700_000, lambda: bool(self.answers))
        self.sim.wait(20)
        (answer,) = self.answers
        assert not self.sim.radio.enabled and not self.sim.radio.open_sockets
        assert self.sim.shell.watchdog.armed
        return answer


@pytest.fixture
def client(run_app):
    """Takes the one reply to every request, or else `replies`, and `Simulator`'s options."""

    def start(reply="", **options):
        options = {"replies": {"*": reply}, "saves": {"/settings": "sleep=0"}} | options
        return Client(run_app(CLIENT, **options))

    return start


@pytest.fixture
def serve():
    """Starts servers on this machine's loopback."""
    servers = []

    def start(*arguments):
        servers.append(Server(*arguments))
        return servers[-1]

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()
