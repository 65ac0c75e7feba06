"""Runs the real server, on loopback, for tests and benchmarks."""

import os
import re
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import psutil


def until(condition, seconds=60):
    """Wait for something that sends no event, such as a process ending."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return result


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    return True


@contextmanager
def plain_voila(path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = ["--no-browser", f"--port={port}", "--Voila.ip=127.0.0.1"]
    command = [sys.executable, "-m", "voila", path, *options]
    with psutil.Popen(command, stderr=subprocess.DEVNULL) as server:
        try:
            until(lambda: any(c.status == "LISTEN" for c in server.net_connections()))
            yield f"http://127.0.0.1:{port}", server.pid
        finally:
            for process in (*server.children(recursive=True), server):
                with suppress(psutil.Error):
                    process.kill()


class Kit:
    def __init__(
        self, data, *options, env=None, command=(sys.executable, "-m", "blufflab"), cwd=None
    ):
        self.data, self.port = data, 0
        self._command = [*command, "serve", "--no-browser", "--data", data, *options]
        self._options = {"env": os.environ | (env or {}), "cwd": cwd}
        self.start()

    def start(self):
        command = [*self._command, "--port", str(self.port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **self._options)
        pattern = r"(http://127\.0\.0\.1:(\d+))/[\w/-]*\?key=([\w-]+)\n"
        found = next(filter(None, (re.fullmatch(pattern, line) for line in self.process.stdout)))
        self.link, self.url, self.port, self.key = found[0].strip(), *found.groups()

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def kernels(self):
        return self._running("blufflab.server.kernel")

    def workers(self):
        return self._running("blufflab.server.light.worker")

    def _running(self, module):
        found = []
        for process in self.descendants():
            with suppress(psutil.NoSuchProcess):
                if not is_gone(process) and module in process.cmdline():
                    found.append(process)
        return found

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.communicate(timeout=60)


class _Files(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def file_server(folder):
    """As plain as a static host can be."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=folder)) as server:
        server.handle_error = lambda *_: None  # a browser hangs up on what it no longer needs
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
