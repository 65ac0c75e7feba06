"""Serving behind an HTTPS proxy or tunnel, which passes the whole path on."""

import re
from contextlib import suppress
from ipaddress import ip_address, ip_network
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import tornado.web
from tornado.httputil import HTTPMessageDelegate, HTTPServerRequest

_PLAIN_URL = re.compile(r"https://[a-z0-9.-]+(:\d{1,5})?(/[\w~-][\w.~-]*)*/?", re.ASCII | re.I)


class PublicUrl(NamedTuple):
    host: str
    root: str
    """Its path, with a slash at each end."""

    @classmethod
    def parse(cls, text: str) -> "PublicUrl":
        if not _PLAIN_URL.fullmatch(text.strip()):
            raise ValueError(
                "--public-url is the address that others will open, such as "
                f"https://example.org/cards: with https, and no spaces or query. Not {text!r}."
            )
        parts = urlsplit(text.strip())
        return cls(parts.netloc.lower().removesuffix(":443"), parts.path.rstrip("/") + "/")

    def __str__(self) -> str:
        return f"https://{self.host}{self.root[:-1]}"

    def address_for_guests(self, _: HTTPServerRequest) -> str:
        return str(self)

    def restore(self, request: HTTPServerRequest) -> None:
        """Make a request look as it did to the proxy. Only this computer is taken for one."""
        forwarded = request.headers.get("X-Forwarded-For")
        if request.remote_ip == "127.0.0.1" and (forwarded or request.host == self.host):
            request.protocol = "https"
            request.host = request.headers["Host"] = self.host
            request.remote_ip = sender(forwarded or "")


def sender(forwarded: str) -> str:
    """The proxy adds the last address; any before it are the sender's own say."""
    with suppress(ValueError):
        address = ip_address(forwarded.rpartition(",")[2].strip())
        address = getattr(address, "ipv4_mapped", None) or address
        is_one_of_many = address.version == 6  # each home has a /64 to itself
        return str(ip_network((address, 64), strict=False) if is_one_of_many else address)
    return "unknown"


class Application(tornado.web.Application):
    def find_handler(self, request: HTTPServerRequest, **options: Any) -> HTTPMessageDelegate:  # type: ignore[override]
        if public := self.settings["bluff_public"]:
            public.restore(request)
        return super().find_handler(request, **options)
