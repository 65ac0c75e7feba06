"""The addresses at which other devices can reach this computer."""

import re
import socket
from ipaddress import ip_address

import psutil

from widgets.core.visitor import Address

_VIRTUAL = re.compile(
    r"^(br-|bridge|docker|veth|virbr|vbox|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|virtual|vmnet|vmware|vpn|lynx|wireguard|tailscale|zerotier|hamachi|warp|bluetooth",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^(wl|en0$)|wi-?fi|wireless", re.IGNORECASE)


def interfaces() -> dict[str, str]:
    """Each address with its interface's name, the likeliest first. Nothing is sent anywhere."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = []
    for name, entries in psutil.net_if_addrs().items():
        if name in up:
            ipv4 = [entry.address for entry in entries if entry.family == socket.AF_INET]
            found += [(address, name) for address in ipv4 if not ip_address(address).is_loopback]
    return dict(sorted(found, key=lambda pair: _reasons_to_pass_over(*pair)))


def _reasons_to_pass_over(address: str, name: str) -> tuple[bool, ...]:
    """The gravest first. A virtual machine's adapter may be called "Ethernet 2", but ends in .1."""
    ip = ip_address(address)
    is_virtual = bool(_VIRTUAL.search(name))
    is_wired = not _WIRELESS.search(name)
    return ip.is_link_local, is_virtual, address.endswith(".1"), is_wired, not ip.is_private


def addresses(port: int) -> list[Address]:
    usable = ((ip, name) for ip, name in interfaces().items() if not ip_address(ip).is_link_local)
    return [Address(f"http://{ip}:{port}", name) for ip, name in usable]
