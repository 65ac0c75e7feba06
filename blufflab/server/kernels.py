"""Real kernels, for pages that need a process: starting them, whose they are, and reaping."""

import asyncio
import logging
import os
import sys
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from math import inf
from queue import Empty
from typing import Any

import tornado.web
from jupyter_client.channels import AsyncZMQSocketChannel
from jupyter_client.client import KernelClient
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_core.utils import ensure_async
from jupyter_server.services.kernels.kernelmanager import (
    AsyncMappingKernelManager,
    ServerKernelManager,
)
from nbclient.exceptions import DeadKernelError
from traitlets import default

from blufflab.server import limits

_SOCKET_PATH_LIMIT = 100  # macOS allows 104 bytes
_LOOK_SECONDS = 0.1


class ThisPython(KernelSpecManager):
    """Offers one kernel, in this environment, whatever else the user has installed."""

    def find_kernel_specs(self) -> dict[str, str]:
        return {"python3": ""}

    def get_kernel_spec(self, kernel_name: str, **_: Any) -> KernelSpec:
        argv = [sys.executable, "-P", "-m", "blufflab.server.kernel", "-f", "{connection_file}"]
        return KernelSpec(argv=argv, language="python", display_name="Bluff Lab")


class WatchfulChannel(AsyncZMQSocketChannel):
    """Looks for a reply again and again.

    Voila writes to this socket while it fills an ``Output`` widget. That can use up ZeroMQ's one
    signal that a cell's reply has come, and the page would wait for ever.
    """

    async def get_msg(self, timeout: float | None = None) -> dict[str, Any]:  # type: ignore[override]
        while timeout is None:
            with suppress(Empty):
                return await super().get_msg(_LOOK_SECONDS)
        return await super().get_msg(timeout)


class PageKernel(ServerKernelManager):
    @default("transport")
    def _transport(self) -> str:
        """Unix sockets cannot lose a race for a port."""
        fits = len(os.fsencode(self.connection_file)) + 4 < _SOCKET_PATH_LIMIT
        return "ipc" if sys.platform != "win32" and fits else "tcp"

    async def _async_pre_start_kernel(self, **options: Any) -> Any:
        if self.transport == "ipc":
            self.ip = self.connection_file.removesuffix(".json")
        return await super()._async_pre_start_kernel(**options)

    def client(self, **options: Any) -> Any:
        """Voila asks for one from the task in which it runs the notebook, and then forgets both."""
        client: Any = super().client(shell_channel_class=WatchfulChannel, **options)
        # Nothing reads the heartbeat, and its thread spins if it is stopped just as it starts.
        client.start_channels = partial(client.start_channels, hb=False)
        if (lease := _lease_of_request.get(None)) and (task := asyncio.current_task()):
            lease.watch(task, client)
        return client


@dataclass(eq=False)
class _Lease:
    device: str
    opening: asyncio.Timeout | None
    """Ends the request that is still running the notebook."""
    kernel_id: str | None = None
    expires: float = inf
    running: asyncio.Task[None] | None = None

    def watch(self, running: asyncio.Task[None], client: KernelClient) -> None:
        def ended(_: object) -> None:
            client.stop_channels()
            if running.cancelled() or running.exception():
                self.give_up()

        self.running = running
        running.add_done_callback(ended)

    def give_up(self) -> None:
        if self.running:
            self.running.cancel()
        if self.opening and not self.opening.expired():
            self.opening.reschedule(0)


_lease_of_request: ContextVar[_Lease] = ContextVar("lease")


def _is_news(record: logging.LogRecord) -> bool:
    """A kernel that dies while its page opens gets one line, from the page's handler."""
    error = record.exc_info and record.exc_info[1]
    return not (isinstance(error, DeadKernelError) or "Kernel died" in str(record.msg))


class Kernels(AsyncMappingKernelManager):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self.kernel_manager_class = f"{__name__}.{PageKernel.__name__}"
        self._leases: list[_Lease] = []
        self.log.addFilter(_is_news)

    def pages_by_device(self) -> Counter[str]:
        return Counter(lease.device for lease in self._leases)

    @asynccontextmanager
    async def opening(self, device: str) -> AsyncIterator[asyncio.Timeout]:
        """Hold a place while Voila opens a page.

        Voila would wait for ever for a kernel that dies or never answers. This raises
        ``TimeoutError``.
        """
        lease = _Lease(device, opening := asyncio.timeout(None))
        self._leases.append(lease)
        _lease_of_request.set(lease)
        try:
            async with opening:
                yield opening
            if not await self._lives(lease.kernel_id or ""):
                raise TimeoutError
        except BaseException:
            lease.opening = None
            await self._end(lease)
            raise
        lease.opening, lease.expires = None, time.monotonic() + limits.FIRST_CONNECTION_SECONDS

    async def start_kernel(self, **options: Any) -> str:  # type: ignore[override]
        kernel_id: str = await super().start_kernel(**options)
        _lease_of_request.get().kernel_id = kernel_id
        return kernel_id

    def _lease_of(self, kernel_id: str) -> _Lease | None:
        return next((lease for lease in self._leases if lease.kernel_id == kernel_id), None)

    def owner_of(self, kernel_id: str) -> str | None:
        return lease.device if (lease := self._lease_of(kernel_id)) else None

    def notify_disconnect(self, kernel_id: str) -> None:
        super().notify_disconnect(kernel_id)  # type: ignore[no-untyped-call]
        if lease := self._lease_of(kernel_id):
            lease.expires = time.monotonic() + limits.RECONNECTION_SECONDS

    async def reap(self) -> None:
        """End the kernels that died, and those that nobody has been connected to for a while."""
        for lease in list(self._leases):
            if (kernel_id := lease.kernel_id) is None:
                continue
            alone = not self._kernel_connections.get(kernel_id)
            if (alone and time.monotonic() > lease.expires) or not await self._lives(kernel_id):
                await self._end(lease)

    async def _lives(self, kernel_id: str) -> bool:
        return kernel_id in self and await ensure_async(self.get_kernel(kernel_id).is_alive())

    async def discard(self, kernel_id: str) -> None:
        if lease := self._lease_of(kernel_id):
            await self._end(lease)

    async def _end(self, lease: _Lease) -> None:
        if lease not in self._leases:
            return
        self._leases.remove(lease)
        lease.give_up()
        with suppress(KeyError, tornado.web.HTTPError):
            await self.shutdown_kernel(lease.kernel_id, now=True)  # type: ignore[no-untyped-call]

    async def stop_all(self) -> None:
        await asyncio.gather(*map(self._end, list(self._leases)), return_exceptions=True)
