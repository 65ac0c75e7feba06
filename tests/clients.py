"""A visitor without a browser: it loads a page and speaks to its widget over a real websocket."""

import asyncio
import json
import re
import time
import uuid
from http.cookies import SimpleCookie

from jupyter_server.services.kernels.connection.base import deserialize_binary_message
from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect


class Client:
    def __init__(self, url):
        self.url, self.cookies, self.state = url, {}, {}
        self.on_update = lambda: None
        self.messages, self.files, self._taps = [], [], 0
        self._changed = asyncio.Condition()

    @property
    def html(self):
        return self.state.get("html", "")

    def _request(self, url, **options):
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        return HTTPRequest(
            url, headers={"Cookie": cookie}, request_timeout=180, connect_timeout=180, **options
        )

    async def fetch(self, path, **options):
        request = self._request(self.url + path, follow_redirects=False, **options)
        response = await AsyncHTTPClient(max_clients=200).fetch(request, raise_error=False)
        for header in response.headers.get_list("Set-Cookie"):
            self.cookies |= {name: each.coded_value for name, each in SimpleCookie(header).items()}
        return response

    async def open(self, path, patience=120):
        """Load a page, and wait until the state of its first widget has arrived."""
        page = await self.load(path)
        if self.kernel.startswith("light-"):
            await self.run_cells(int(re.search(r'data-cells="(\d+)"', page)[1]), patience)
        else:
            self.models = re.findall(r'"model_id": "([^"]+)"', page)
        self._widget = self.models[0]
        self._send({"method": "request_state"})
        self.tell({"view": "only", "open": True})
        await self.until(lambda: self.state, patience)

    async def load(self, path):
        """Fetch a page and connect to its kernel. A light one has run no cell yet."""
        page = (await self.fetch(path)).body.decode()
        self.kernel = re.search(r'"kernelId": "([^"]+)"', page)[1]
        self.state, self.outputs, self._widget = {}, {}, None
        await self.connect(self.kernel)
        self._reader = asyncio.create_task(self._read(self._socket))
        return page

    def ask_for_cell(self, number):
        data = {"method": "custom", "content": {"cell": number}}
        self.write("comm_msg", {"comm_id": "page", "data": data})

    async def run_cells(self, count, patience=120):
        for number in range(count):
            self.ask_for_cell(number)
            await self.until(lambda number=number: number in self.outputs, patience)
        outputs = [output for cell in self.outputs.values() for output in cell]
        self.models = [output["model"] for output in outputs if "model" in output]
        self.printed = "".join(output.get("html", "") for output in outputs)

    async def connect(self, kernel):
        url = f"ws{self.url[4:]}/api/kernels/{kernel}/channels?session_id={uuid.uuid4()}"
        self._socket = await websocket_connect(self._request(url))

    async def _read(self, socket):
        while (text := await socket.read_message()) is not None:
            is_text = isinstance(text, str)
            message = json.loads(text) if is_text else deserialize_binary_message(text)
            self.files += message["buffers"] if not is_text else []
            self.messages.append(message["msg_type"])
            model = message["content"].get("comm_id", "")
            if model == "page" and (ran := message["content"]["data"]["content"]):
                self.outputs[ran["cell"]] = ran["outputs"]
            if model == self._widget:
                data = message["content"]["data"]
                self.state |= data.get("state", {})
                self._taps -= "done" in data.get("content", {})
                self.on_update()
            async with self._changed:
                self._changed.notify_all()

    async def until(self, condition, seconds=120):
        async with asyncio.timeout(seconds), self._changed:
            await self._changed.wait_for(condition)

    async def until_cut_off(self):
        await asyncio.wait_for(self._reader, 120)

    def _send(self, data):
        self.write("comm_msg", {"comm_id": self._widget, "data": data})

    def write(self, kind, content):
        header = {
            "msg_id": uuid.uuid4().hex,
            "msg_type": kind,
            "session": "client",
            "version": "5.3",
        }
        message = {"header": header, "parent_header": {}, "metadata": {}, "content": content}
        self._socket.write_message(json.dumps(message | {"channel": "shell"}))

    def tell(self, content):
        self._send({"method": "custom", "content": content})

    def offers(self):
        return re.findall(r'data-do="([^"]+)"', self.html)

    async def press(self, key, **fields):
        self.pressed_at = time.perf_counter()
        self._taps += 1
        self.tell({"press": key, "fields": fields, "id": 1})
        await self.until(lambda: not self._taps)

    async def leave(self, beacon=True):
        self._socket.close()
        await self._reader
        if beacon:
            await self.fetch(f"/voila/api/shutdown/{self.kernel}", method="POST", body="")
