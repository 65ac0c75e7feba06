"""The archive: whole playtests as JSON Lines, which another copy of the kit merges without loss."""

import io
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from typing import Any

from playtests import feedback
from playtests.design import Design
from playtests.exchange import soundness
from playtests.exchange.cells import MOST_ROWS, check_playtests
from sessions.session import KNOWN_AS, PLAY_STREAMS, TWINS, Session
from sessions.store.database import NewerError
from sessions.store.log import Event, Log, StreamInfo
from sessions.store.personal import Record, to_json

FORMAT = 2
MOST_STREAM_BYTES = 30_000_000
"""One table or sheet is replayed at a time, so this is what bounds the memory."""
MOST_RECORD_BYTES = 60_000_000
_NAME = "blufflab-archive"
_STREAMS = ("playtest", "liars", *PLAY_STREAMS)
_RECORDS = ("profile", feedback.RESPONSE, "rating/*", KNOWN_AS, TWINS)
"""Codes, invitations, devices and the host's private notes stay on their own machine."""
_SPLIT = "Export one playtest at a time."
_EVENT = b'{"type":"event",'


def is_archive(start: bytes) -> bool:
    return start.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{")


def write_archive(log: Log, sessions: Sequence[Session], *, with_design: bool = False) -> bytes:
    """A playtest carries its own version. ``with_design`` adds the others, and the questions."""
    content, count = io.BytesIO(), 0
    with log.transaction("DEFERRED"):
        for line in _lines(log, sessions, with_design):
            content.write(f"{to_json(line)}\n".encode())
            count += 1
    content.write(f"{to_json({'type': 'end', 'lines': count})}\n".encode())
    return content.getvalue()


def _lines(log: Log, sessions: Sequence[Session], with_design: bool) -> Iterator[dict[str, Any]]:
    design, ids = Design(log), {session.id for session in sessions}
    yield {"type": _NAME, "format": FORMAT}
    if with_design:
        yield {
            "type": "design",
            "versions": [version.to_body() for version in design.saved.values()],
            "questions": [question._asdict() for question in design.questions],
        }
    for info in [*log.streams("playtest"), *log.streams(*_STREAMS[1:])]:
        if info.session in ids:
            yield {"type": "stream", "id": info.id, "kind": info.kind, "session": info.session}
            for event in log.read(info.id):
                yield {"type": "event", **event._asdict()}
    for key in _RECORDS:
        for record in log.personal.find(key):
            if record.session in ids:
                yield {"type": "record", **record._asdict()}
    for old, new, session in log.aliases.all():
        if session in ids:
            yield {"type": "alias", "old": old, "new": new, "session": session}


def newer(name: str, sign: str) -> ValueError:
    return ValueError(f"{name} is from a newer Bluff Lab ({sign}). Update Bluff Lab to import it.")


@dataclass
class Playtest:
    id: str
    events: list[Event]
    streams: list[tuple[StreamInfo, Callable[[], list[Event]]]] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    aliases: list[tuple[str, str]] = field(default_factory=list)


class Archive:
    """Its events stay as bytes until they are asked for."""

    def __init__(self, name: str, content: bytes) -> None:
        self.name, self._content = name, content
        self.playtests: dict[str, Playtest] = {}
        self.design: dict[str, Any] = {}
        lines = self._index()
        self._check_ends(lines)
        for (number, _, start, line), (_, end, *_) in pairwise(lines[1:]):
            load = partial(self._events, number + 1, start, end, line.get("kind", ""))
            try:
                self._take(line, load, end - start)
            except NewerError as error:
                raise newer(name, error.sign) from None
            except soundness.FAULTS as error:
                why = soundness.in_words(error)
                raise ValueError(f"{name} is damaged at line {number}: {why}.") from None

    def _index(self) -> list[tuple[int, int, int, dict[str, Any]]]:
        """Each line that is not an event: its number, its start and end, and what it says."""
        found: list[tuple[int, int, int, dict[str, Any]]] = []
        end = size = self._count = 0
        for number, text in enumerate(io.BytesIO(self._content), 1):
            start, end = end, end + len(text)
            self._count += not text.isspace()
            if text.isspace() or (found and text.startswith(_EVENT) and text.endswith(b"\n")):
                continue
            if len(text) > MOST_STREAM_BYTES or size > MOST_RECORD_BYTES or len(found) > MOST_ROWS:
                raise ValueError(
                    f"{self.name} has too many names and answers for one import. {_SPLIT}"
                )
            line = self._parsed(number, text)
            if not found:
                self._check_header(line)
            if line.get("type") != "event":
                found.append((number, start, end, line))
                size += len(text)
        return found

    def _parsed(self, number: int, text: bytes) -> dict[str, Any]:
        try:
            return dict(_decode(text.decode("utf-8-sig").strip()))
        except (ValueError, TypeError, RecursionError):
            raise ValueError(
                f"{self.name}, line {number}: this is not a line of an archive."
            ) from None

    def _check_header(self, line: dict[str, Any]) -> None:
        if line.get("type") != _NAME:
            raise ValueError(f"{self.name} is JSON, but not a Bluff Lab archive.")
        if line.get("format") not in range(1, FORMAT + 1):
            sign = f"format {str(line.get('format'))[:20]}; this one reads up to {FORMAT}"
            raise newer(self.name, sign)

    def _check_ends(self, lines: list[Any]) -> None:
        if lines[-1][-1] != {"type": "end", "lines": self._count - 1}:
            raise ValueError(f"{self.name} is cut short or has lost lines. Ask for a fresh copy.")

    def _take(self, line: dict[str, Any], load: Callable[[], list[Event]], size: int) -> None:
        if line["type"] == "design":
            self.design = line
        elif line["type"] == "stream":
            if size > MOST_STREAM_BYTES:
                raise ValueError(f"one table is over {MOST_STREAM_BYTES // 10**6} MB")
            self._take_stream(StreamInfo(line["id"], line["kind"], line["session"], 0), load)
        elif line["type"] == "record":
            record = Record(*(line[part] for part in Record._fields))
            soundness.check_record(record)
            self.playtests[record.session].records.append(record)
        elif line["type"] == "alias":
            soundness.check_own_ids(line["old"], line["new"])
            self.playtests[line["session"]].aliases.append((line["old"], line["new"]))
        else:
            raise NewerError(self.name, f"it has a line of type “{str(line['type'])[:40]}”")

    def _take_stream(self, info: StreamInfo, load: Callable[[], list[Event]]) -> None:
        soundness.check_own_ids(info.id)
        if info.kind in ("class", "practice", "room", "design"):
            raise ValueError("it holds something other than playtests")
        if info.kind not in _STREAMS:
            raise NewerError(self.name, f"it has a stream of kind “{str(info.kind)[:40]}”")
        if info.kind == "playtest":
            self.playtests[info.id] = Playtest(info.id, load())
            check_playtests(len(self.playtests))
        else:
            self.playtests[info.session].streams.append((info, load))

    def _events(self, first: int, start: int, end: int, kind: str) -> list[Event]:
        events = []
        for number, text in enumerate(self._content[start:end].splitlines(), first):
            if text.strip():
                line = self._parsed(number, text)
                try:
                    events.append(Event(line["kind"], line["at"], line["body"]))
                    soundness.check_event(kind, events[-1], len(text))
                except soundness.FAULTS as error:
                    raise ValueError(f"line {number}: {soundness.in_words(error)}") from None
        if not events:
            raise ValueError("a stream has no events")
        return events


_decode = json.JSONDecoder(parse_constant=soundness.finite, parse_float=soundness.finite).decode
