"""The addresses at which other devices can reach this computer, and QR codes for them."""

import os
import socket
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import psutil
import segno
from markupsafe import Markup

from widgets.core.visitor import SERVED_VARIABLE, Visitor

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "vmware", "utun", "tun", "tailscale")


class Address(NamedTuple):
    url: str
    interface: str


def is_on_lan() -> bool:
    return os.environ.get(SERVED_VARIABLE) == "lan"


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


def reachable(visitor: Visitor) -> list[Address]:
    """Empty if only this computer can open the kit."""
    return addresses(urlsplit(visitor.origin).port or 80) if is_on_lan() else []


def base_url(visitor: Visitor) -> str:
    """The start of a link for another device: the visitor's own, if that works for others too."""
    urls = [address.url for address in reachable(visitor)]
    return urls[0] if urls and visitor.origin not in urls else visitor.origin


def qr_code(url: str) -> Markup:
    drawing = segno.make_qr(url, error="m").svg_inline(omitsize=True, light="#fff", border=3)
    return Markup('<div class="bl-qr" role="img" aria-label="QR code">{}</div>').format(
        Markup(drawing)
    )
