"""A link cable between two consoles, simulated or emulated. docs/link.md has the reference."""

import random
from collections.abc import Callable

from host_sim.errors import UserError
from host_sim.player import Player, Port

_SLICE_MS = 4
_BYTES_PER_MS = 11.52  # 115,200 baud, and ten bits to a byte


class _End:
    def __init__(self, player: Player, port: Port) -> None:
        self.player, self.port = player, port
        self.joined_at = player.now
        self.leaving = bytearray()
        """What its UART has been given, and the wire has not had the time to carry."""

    @property
    def elapsed(self) -> float:
        return self.player.now - self.joined_at


class Cable:
    """Joins each console's TX to the other's RX. From then on, time passes for both or neither."""

    def __init__(self, first: Player, second: Player, seed: int = 0) -> None:
        """`seed` decides where the noise falls."""
        if first is second or first.run_together or second.run_together:
            raise UserError("A cable joins two consoles, and each takes one cable.")
        self.plugged = True
        self.noise = 0.0
        """The share of bytes, from 0 to 1, that are changed, dropped or doubled on the way."""
        self.carried = 0
        """How many bytes have gone along it, in both directions."""
        self._random = random.Random(seed)
        self._ends = [_End(player, player.port(n)) for n, player in enumerate((first, second))]
        for player in first, second:
            player.run_together = self._run

    def pull(self) -> None:
        """Whatever is sent from now on is lost."""
        self.plugged = False

    def plug(self) -> None:
        self.plugged = True

    def remove(self) -> None:
        """Take the cable away for good. Each console keeps its own time again."""
        for end in self._ends:
            end.player.run_together = None

    def _run(self, player: Player, ms: float, until: Callable[[], bool] | None) -> None:
        """Run `player` in short slices, and let the other catch up after each."""
        leader, follower = self._ends if self._ends[0].player is player else self._ends[::-1]
        end = player.now + ms
        while True:
            began = player.now
            player.run_alone(min(_SLICE_MS, end - began), until)
            if leader.elapsed > follower.elapsed:
                follower.player.run_alone(leader.elapsed - follower.elapsed)
            self._carry(leader, follower, player.now - began)
            self._carry(follower, leader, player.now - began)
            if player.now >= end - 1e-6 or player.now == began or (until and until()):
                return

    def _carry(self, source: _End, target: _End, ms: float) -> None:
        source.leaving += source.port.take_sent()
        if not source.leaving:
            return
        count = max(1, round(ms * _BYTES_PER_MS))
        data = bytes(source.leaving[:count])
        del source.leaving[:count]
        if self.plugged:
            self.carried += len(data)
            target.port.deliver(garbled(data, self.noise, self._random))


def garbled(data: bytes, share: float, chance: random.Random) -> bytes:
    """`data`, with about this share of its bytes changed, dropped, or followed by a stray one."""
    if not 0 <= share <= 1:
        raise UserError(f"A cable's noise is a share from 0 to 1, not {share}.")
    if not share:
        return data
    result = bytearray()
    for byte in data:
        if chance.random() >= share:
            result.append(byte)
        else:
            flipped, stray = byte ^ 1 << chance.randrange(8), chance.randrange(256)
            result.extend(chance.choice(([flipped], [stray], [], [byte, stray])))
    return bytes(result)
