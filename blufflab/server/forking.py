"""The server's side of forking kernels from a warm parent."""

import asyncio
import json
import os
import sys
from contextlib import suppress
from typing import Any

import psutil
from jupyter_client.connect import KernelConnectionInfo
from jupyter_client.provisioning.local_provisioner import LocalProvisioner

NO_FORK_VARIABLE = "BLUFFLAB_NO_FORK"


def can_fork() -> bool:
    return sys.platform == "linux" and not os.environ.get(NO_FORK_VARIABLE)


class Nursery:
    def __init__(self) -> None:
        self._process: asyncio.subprocess.Process | None = None
        self._one_at_a_time = asyncio.Lock()

    async def start(self) -> None:
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "blufflab.server.nursery"),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            start_new_session=True,
        )
        await self._ask(b"")

    async def fork(self, arguments: list[str], env: dict[str, str], cwd: str) -> int:
        request = json.dumps({"arguments": arguments, "env": env, "cwd": cwd}).encode() + b"\n"
        async with self._one_at_a_time:
            with suppress(ConnectionError):
                return int(await self._ask(request))
            await self.start()  # it was killed
            return int(await self._ask(request))

    async def _ask(self, request: bytes) -> bytes:
        process = self._process
        if process and process.stdin and process.stdout and process.returncode is None:
            process.stdin.write(request)
            if answer := await process.stdout.readline():
                return answer
        raise ConnectionError("the process that starts kernels has ended")

    async def stop(self) -> None:
        if self._process and self._process.stdin:
            self._process.stdin.close()
            await self._process.wait()


class _Grandchild:
    """As much of ``subprocess.Popen`` as the provisioner uses."""

    stdin = stdout = stderr = None

    def __init__(self, pid: int) -> None:
        self._process = psutil.Process(pid)

    def poll(self) -> int | None:
        with suppress(psutil.NoSuchProcess):
            if self._process.is_running() and self._process.status() != psutil.STATUS_ZOMBIE:
                return None
        return 0

    def wait(self) -> int:
        return 0

    def send_signal(self, number: int) -> None:
        with suppress(psutil.NoSuchProcess):
            self._process.send_signal(number)


class ForkedKernel(LocalProvisioner):
    def __init__(self, nursery: Nursery, **options: Any) -> None:
        super().__init__(**options)
        self._nursery = nursery

    async def launch_kernel(self, cmd: list[str], **options: Any) -> KernelConnectionInfo:
        pid = await self._nursery.fork(cmd[cmd.index("-f") :], options["env"], str(options["cwd"]))
        self.process, self.pid = _Grandchild(pid), pid  # type: ignore[assignment]
        return self.connection_info
