"""What a real kernel prints reaches its page only inside an ``Output`` widget.

Anywhere else it could hold hidden cards. A traceback never reaches the page.
"""

import json
import sys
from typing import Any

from jupyter_server.services.kernels.connection.base import (
    deserialize_msg_from_ws_v1,
    serialize_msg_to_ws_v1,
)

_PARTS = ("header", "parent_header", "metadata", "content")


class OutputGate:
    def __init__(self, in_place_of_an_error: str) -> None:
        self._in_place_of_an_error = in_place_of_an_error
        self._capturing: dict[str, str] = {}
        """For each ``Output``, the request whose printing it is taking in."""

    def passed(self, frame: bytes | str) -> bytes | str | None:
        """A websocket's frame as the page may have it, if at all."""
        if isinstance(frame, str):
            message = json.loads(frame)
        else:
            channel, parts = deserialize_msg_from_ws_v1(frame)
            message = dict(zip(_PARTS, map(json.loads, parts), strict=False))
        kind, content = message["header"]["msg_type"], message["content"]
        if kind == "comm_msg":
            self._note(content)
        if kind not in ("stream", "error", "execute_input"):
            return frame
        if message["parent_header"].get("msg_id") not in self._capturing.values():
            return None
        if kind != "error":
            return frame if content.get("name") == "stdout" else None
        print("A notebook's widget failed:", *content["traceback"], sep="\n", file=sys.stderr)
        words = self._in_place_of_an_error
        message["content"] = {"ename": "", "evalue": words, "traceback": [words]}
        if isinstance(frame, str):
            return json.dumps(message)
        parts = [json.dumps(message[part]).encode() for part in _PARTS]
        return bytes(serialize_msg_to_ws_v1(parts, channel))

    def _note(self, content: dict[str, Any]) -> None:
        match content:
            case {"comm_id": output, "data": {"method": "update", "state": {"msg_id": str(asked)}}}:
                self._capturing[output] = asked
