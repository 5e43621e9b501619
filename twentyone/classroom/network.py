"""Where the room listens, and the address at which a phone finds it."""

import errno
import ipaddress
import os
import re
import socket
import sys
from dataclasses import dataclass

import psutil

from twentyone.texts import room as say

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
PORT, PORTS_TRIED = 8866, 50
_VIRTUAL = re.compile(r"(?i)docker|veth|virbr|br-|bridge|vmnet|vmware|vbox|virtual|tun|tap|wg|vpn|tailscale|zerotier")
_WIRELESS = re.compile(r"(?i)^wl|wi-?fi|wlan|无线|^en0$")
_OF_SCHOOLS = [ipaddress.ip_network(each) for each in ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16")]


@dataclass(frozen=True)
class Address:
    host: str
    port: int
    local: bool  # only this machine can open it
    everywhere: bool = False  # the room listens on all of the machine's addresses
    others: tuple[str, ...] = ()

    @property
    def short(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def url(self) -> str:
        return f"http://{self.short}/"


def address_of(host: str, port: int) -> Address:
    """For a room that listens there. 0.0.0.0 is no address to open, so one of the machine's own stands for it."""
    if not (number := ipaddress.ip_address(host)).is_unspecified:
        return Address(host, port, local=number.is_loopback)
    first, *others = own_addresses() or [LOOPBACK]
    return Address(first, port, local=first == LOOPBACK, everywhere=True, others=tuple(others))


def own_addresses() -> list[str]:
    """This machine's addresses on networks, with the one that a phone is likeliest to share first."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = []
    for name, addresses in psutil.net_if_addrs().items():
        for number in (ipaddress.ip_address(each.address) for each in addresses if each.family == socket.AF_INET):
            if name in up and not number.is_loopback and not number.is_link_local:
                at_school = any(number in network for network in _OF_SCHOOLS)
                found.append((bool(_VIRTUAL.search(name)), not at_school, not _WIRELESS.search(name), str(number)))
    return [address for *_, address in sorted(found)]


def listen(host: str, port: int) -> socket.socket:
    """A socket on this port or, if it is taken, on the next that is free."""
    try:
        family, *_, (number, *_) = min(socket.getaddrinfo(host, 0, type=socket.SOCK_STREAM))  # IPv4, if it has both
    except (OSError, UnicodeError):
        raise ValueError(say.BAD_HOST(given=host)) from None
    for trial in range(port, min(port + PORTS_TRIED, 65536)):
        if trial and any(_taken(each, trial) for each in (EVERYWHERE, LOOPBACK, *own_addresses())):
            continue
        try:
            listener = socket.create_server((number, trial), family=family, backlog=512, dualstack_ipv6=number == "::")
        except OSError as problem:
            if problem.errno == errno.EADDRNOTAVAIL:
                raise ValueError(say.BAD_HOST(given=host)) from None
            continue
        if sys.platform != "win32":  # or the workers of a process pool would hold the port for as long as they live
            os.register_at_fork(after_in_child=listener.close)
        return listener
    raise OSError(say.NO_PORT(port=port))


def _taken(address: str, port: int) -> bool:
    """Windows and macOS let two servers share a port if they name different addresses, so each is asked about."""
    with socket.socket() as trial:
        trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, sys.platform != "win32")  # as `create_server` does
        try:
            trial.bind((address, port))
        except OSError as problem:
            return problem.errno == errno.EADDRINUSE
    return False
