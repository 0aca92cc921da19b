"""The Pico W's Wi-Fi chip, on a network where the only other host is a few ports of this PC.

rp2040py's own bridge would relay any TCP or UDP to the internet, and DNS to a public resolver. So
only its parts are used here, and none that handles UDP other than DHCP.
"""

import asyncio
import errno
from collections.abc import Collection, Coroutine
from typing import Any

from host_sim.emulator.chip import Chip

PC_ADDRESS = "10.0.0.1"
"""Where the board finds this PC. It is the gateway, since 127.0.0.1 would be the board itself."""

_POWER_PIN = 23
_HIGH = 1
_PUMP_EVERY_MS = 1
_REAL_WAIT_S = 0.0002  # at each pump, so that the chip's clock cannot outrun a real server
_AUTH_EVENT, _FAILED = 3, 1
_NUMBER_AT, _CREDIT_AT = 4, 9  # in a packet's header
_WINDOW = 8  # packets


class Radio:
    """It joins a network of any name, unless `fault` says otherwise."""

    def __init__(self, chip: Chip, ports: Collection[int]) -> None:
        from rp2040py.external.cyw43 import bus, nat, net

        self.ports = set(ports)
        """The TCP ports of 127.0.0.1 that the board may reach."""
        self.fault = ""
        """Why joining fails: "password" or "silence". With "" it works."""
        self.connected = False
        self.refused: list[str] = []
        """Each address and port that the board tried in vain to reach."""
        self._net = net
        self._bus = bus.GSPIBus()
        self._bus.attach_gpio(chip.mcu)
        self._bus.nat_bridge = self
        self._plain_join, self._bus._queue_join_events = self._bus._queue_join_events, self._join
        self._plain_write, self._bus._write_wlan = self._bus._write_wlan, self._write
        self._plain_queue, self._bus.queue_rx_packet = self._bus.queue_rx_packet, self._queue
        self._credit = 1
        self._answer = self._bus.queue_rx_ethernet_frame
        self._arp, self._dhcp = nat.ArpResponder(), nat.DhcpServer()
        self._tcp = nat.TcpReflector(self, self._answer, connect_fn=self._connect)
        self._loop = asyncio.new_event_loop()
        self._tasks: set[asyncio.Task[None]] = set()
        """asyncio holds a task only weakly, so Python's collector could end a connection."""
        self._pump_after = chip.timer(self._pump)
        chip.mcu.gpio[_POWER_PIN].add_listener(self._power_changed)

    def close(self) -> None:
        if not self._loop.is_closed():
            self.reset()
            self._loop.run_until_complete(asyncio.sleep(0.01))
            self._loop.close()

    def _write(self, packet: bytes) -> None:
        if len(packet) > _CREDIT_AT:
            self._credit = (packet[_NUMBER_AT] + _WINDOW) & 0xFF
        self._plain_write(packet)

    def _queue(self, packet: bytes) -> None:
        """The driver may send until its packets' number reaches the credit, which is one byte.

        rp2040py raises the credit with every packet that it sends. After enough unasked ones it
        comes round to that number from behind, and the driver stalls for good.
        """
        self._plain_queue(packet[:_CREDIT_AT] + bytes([self._credit]) + packet[_CREDIT_AT + 1 :])

    def _join(self) -> None:
        self.connected = not self.fault
        if self.fault == "password":
            self._bus.queue_rx_packet(self._bus._build_async_event(_AUTH_EVENT, _FAILED))
        elif self.connected:
            self._plain_join()

    def _power_changed(self, state: int, old_state: int) -> None:
        if old_state == _HIGH != state:
            self._bus.power_off()
            self._credit = 1
            self.reset()

    async def _connect(self, address: str, port: int) -> Any:
        """The one place where a real socket is opened."""
        if address != PC_ADDRESS or port not in self.ports:
            self.refused.append(f"tcp {address}:{port}")
            raise OSError(errno.EHOSTUNREACH, "not bridged")
        return await asyncio.open_connection("127.0.0.1", port)

    def _pump(self) -> None:
        if not self._loop.is_closed():
            self._loop.run_until_complete(asyncio.sleep(_REAL_WAIT_S))
            if asyncio.all_tasks(self._loop):
                self._pump_after(_PUMP_EVERY_MS)

    # What rp2040py calls

    def schedule_threadsafe(self, work: Coroutine[Any, Any, None]) -> None:
        task = self._loop.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def reset(self) -> None:
        """The board has left the network."""
        self.connected = False
        self._tcp.reset()

    def handle_outbound_ethernet_frame(self, frame: bytes) -> None:
        net = self._net
        ethernet = net.parse_ethernet(frame)
        if ethernet is None:
            return
        if reply := self._arp.maybe_handle(ethernet) or self._dhcp.maybe_handle(ethernet):
            self._answer(reply)
        elif ethernet.ethertype == net.ETHERTYPE_IPV4 and (ip := net.parse_ipv4(ethernet.payload)):
            if self._tcp.maybe_handle(ethernet, ip):
                self._pump_after(_PUMP_EVERY_MS)
            elif ip.proto == net.IP_PROTO_UDP and (udp := net.parse_udp(ip.payload)):
                self.refused.append(f"udp {'.'.join(map(str, ip.dst_ip))}:{udp.dst_port}")
