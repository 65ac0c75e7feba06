"""The addresses at which other devices can reach this computer."""

import socket
from ipaddress import ip_address

import psutil

from widgets.core.visitor import Address

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "vmware", "utun", "tun", "tailscale")


def addresses(port: int) -> list[Address]:
    """Read from the interfaces, the likeliest first. Nothing is sent anywhere."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), not ip.is_private, f"http://{ip}:{port}", name)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
        if not (ip := ip_address(entry.address)).is_loopback and not ip.is_link_local
    ]
    return [Address(*entry[2:]) for entry in sorted(found)]
