"""One kernel for each open page: starting them, knowing whose they are, and reaping them."""

import asyncio
import os
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import tornado.web
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_core.utils import ensure_async
from jupyter_server.services.kernels.kernelmanager import (
    AsyncMappingKernelManager,
    ServerKernelManager,
)
from traitlets import default

from blufflab.server.forking import ForkedKernel, Nursery, can_fork
from blufflab.server.visit import VARIABLE, Visit

MOST_KERNELS = 150
MOST_KERNELS_PER_DEVICE = 8
REAP_SECONDS = 2.0
FIRST_CONNECTION_SECONDS = 90.0
"""How long a page has to fetch its scripts over a crowded network."""
RECONNECTION_SECONDS = 30.0
_SOCKET_PATH_LIMIT = 100  # macOS allows 104 bytes


class ThisPython(KernelSpecManager):
    """Offers one kernel, in this environment, whatever else the user has installed."""

    def find_kernel_specs(self) -> dict[str, str]:
        return {"python3": ""}

    def get_kernel_spec(self, kernel_name: str, **_: Any) -> KernelSpec:
        argv = [sys.executable, "-P", "-m", "blufflab.server.kernel", "-f", "{connection_file}"]
        return KernelSpec(argv=argv, language="python", display_name="Bluff Lab")


class PageKernel(ServerKernelManager):
    @default("transport")
    def _transport(self) -> str:
        """Unix sockets cannot lose a race for a port."""
        fits = len(os.fsencode(self.connection_file)) + 4 < _SOCKET_PATH_LIMIT
        return "ipc" if sys.platform != "win32" and fits else "tcp"

    async def _async_pre_start_kernel(self, **options: Any) -> Any:
        if self.transport == "ipc":
            self.ip = self.connection_file.removesuffix(".json")
        if nursery := getattr(self.parent, "nursery", None):
            self.provisioner = ForkedKernel(
                nursery, kernel_id=options["kernel_id"], kernel_spec=self.kernel_spec, parent=self
            )
        return await super()._async_pre_start_kernel(**options)


@dataclass
class _Lease:
    device: str
    expires: float


class Kernels(AsyncMappingKernelManager):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self.kernel_manager_class = f"{__name__}.{PageKernel.__name__}"
        self.nursery = Nursery() if can_fork() else None
        self._leases: dict[str, _Lease] = {}
        self._arriving: Counter[str] = Counter()

    async def warm_up(self) -> None:
        if self.nursery:
            await self.nursery.start()

    @contextmanager
    def admission(self, device: str) -> Iterator[None]:
        """Count a page from the moment it is asked for, or refuse it."""
        open_pages = Counter(lease.device for lease in self._leases.values()) + self._arriving
        if open_pages.total() >= MOST_KERNELS or open_pages[device] >= MOST_KERNELS_PER_DEVICE:
            raise tornado.web.HTTPError(503)
        self._arriving[device] += 1
        try:
            yield
        finally:
            self._arriving -= Counter([device])

    async def start_kernel(self, **options: Any) -> str:  # type: ignore[override]
        kernel_id: str = await super().start_kernel(**options)
        device = Visit.from_text(options["env"][VARIABLE]).device
        self._leases[kernel_id] = _Lease(device, time.monotonic() + FIRST_CONNECTION_SECONDS)
        return kernel_id

    def owner_of(self, kernel_id: str) -> str | None:
        return lease.device if (lease := self._leases.get(kernel_id)) else None

    def notify_disconnect(self, kernel_id: str) -> None:
        super().notify_disconnect(kernel_id)  # type: ignore[no-untyped-call]
        if lease := self._leases.get(kernel_id):
            lease.expires = time.monotonic() + RECONNECTION_SECONDS

    async def reap(self) -> None:
        """End the kernels that died, and those that nobody has been connected to for a while."""
        for kernel_id, lease in list(self._leases.items()):
            if kernel_id not in self._leases:
                continue
            abandoned = (
                not self._kernel_connections.get(kernel_id) and time.monotonic() > lease.expires
            )
            if abandoned or not await ensure_async(self.get_kernel(kernel_id).is_alive()):
                await self.discard(kernel_id)

    async def discard(self, kernel_id: str) -> None:
        if self._leases.pop(kernel_id, None):
            with suppress(KeyError, tornado.web.HTTPError):
                await self.shutdown_kernel(kernel_id, now=True)  # type: ignore[no-untyped-call]

    async def stop_all(self) -> None:
        await asyncio.gather(*map(self.discard, list(self._leases)), return_exceptions=True)
        if self.nursery:
            await self.nursery.stop()
