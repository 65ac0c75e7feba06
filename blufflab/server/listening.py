"""The sockets that the server listens on: this computer's own, and then the network's.

Each address is bound by itself. Windows would let a second server bind them all at once, on a
port that the first is using.
"""

import asyncio
import errno
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from weakref import WeakSet

from tornado.httpserver import HTTPServer
from tornado.netutil import add_accept_handler, bind_sockets

from blufflab import network

USUAL_PORT = 8866


def bind_loopback(port: int | None) -> list[socket.socket]:
    ports_to_try = range(USUAL_PORT, USUAL_PORT + 20) if port is None else [port]
    for each in ports_to_try:
        try:
            return bind_sockets(each, "127.0.0.1")
        except OSError as error:
            cause = "is in use" if error.errno == errno.EADDRINUSE else "is not allowed here"
    raise ValueError(f"Port {port or USUAL_PORT} {cause}: choose another with --port.")


class NetworkListener:
    def __init__(self, web: HTTPServer, port: int) -> None:
        self._web, self._port = web, port
        self._bound: dict[str, tuple[socket.socket, Callable[[], None]]] = {}
        self._connections: WeakSet[socket.socket] = WeakSet()

    async def follow(self) -> None:
        """Listen on the addresses that this computer has now, as a laptop's come and go."""
        present = await asyncio.to_thread(network.interfaces)
        for address in self._bound.keys() - present.keys():
            self._drop(address)
        for address in present.keys() - self._bound.keys():
            with suppress(OSError):  # it is tried again at the next look
                [bound] = bind_sockets(self._port, address, socket.AF_INET)
                self._bound[address] = bound, add_accept_handler(bound, self._accept)
                url = f"http://{address}:{self._port}"
                print(f"Other devices can use {url} ({present[address]})", flush=True)

    def stop(self) -> None:
        """Stop listening, and hang up on the pages that other devices have open."""
        if self._bound:
            print("Other devices can no longer connect.", flush=True)
        for address in list(self._bound):
            self._drop(address)
        for connection in self._connections:
            with suppress(OSError):  # it has closed already
                connection.shutdown(socket.SHUT_RDWR)

    def _accept(self, connection: socket.socket, address: Any) -> None:
        self._connections.add(connection)
        self._web._handle_connection(connection, address)

    def _drop(self, address: str) -> None:
        bound, stop_accepting = self._bound.pop(address)
        stop_accepting()
        bound.close()
