"""This machine's own addresses."""

import socket
from ipaddress import ip_address

import psutil

EVERY_ADDRESS = ("0.0.0.0", "::")  # noqa: S104


def is_loopback(host: str) -> bool:
    try:
        # A socket that listens on "::" writes an IPv4 peer with this prefix.
        return ip_address(host.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return host == "localhost"


def urls(host: str, port: int) -> list[str]:
    """Where a server that listens here can be opened, with this machine's own way in first."""
    if host in EVERY_ADDRESS:
        return [f"http://{each}:{port}" for each in ("127.0.0.1", *addresses())]
    return [f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"]


def addresses() -> list[str]:
    """Its IPv4 addresses on networks, the likeliest to reach a phone first. Nothing is sent."""
    try:
        up = {name for name, state in psutil.net_if_stats().items() if state.isup}
        interfaces = psutil.net_if_addrs()
    except OSError:
        # Some containers and phones do not let a program ask.
        return []
    found = {e.address for n in up for e in interfaces.get(n, ()) if e.family == socket.AF_INET}
    return sorted((a for a in found if not a.startswith(("127.", "169.254."))), key=_rank)


def _rank(address: str) -> tuple[bool, bool, bool, str]:
    # Where this machine is itself the .1, the network is usually one of containers or guests.
    hosted, home = address.endswith(".1"), address.startswith("192.168.")
    return hosted, not home, not ip_address(address).is_private, address
