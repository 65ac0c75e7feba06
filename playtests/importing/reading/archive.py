"""Reading an archive. It may come from anyone, so all of it is checked."""

import io
import json
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from playtests.exporting.archive import FORMAT, NAME, STREAMS
from playtests.importing.offers import CopyFile, CopyOffer, WholeStream, check_playtests
from playtests.importing.reading import validation
from sessions.sheets.limits import MOST_ROWS, check_size
from sessions.store.database import NewerError
from sessions.store.log import Event, StreamInfo
from sessions.store.personal import Record

MOST_BYTES = 500_000_000
MOST_STREAM_BYTES = 30_000_000
"""One table or sheet is replayed at a time, so this is what bounds the memory."""
MOST_RECORD_BYTES = 60_000_000
_SPLIT = "Export one playtest at a time."
_EVENT = b'{"type":"event",'


def is_archive(start: bytes) -> bool:
    return start.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{")


def read_archive(name: str, content: bytes) -> CopyFile:
    check_size(name, len(content), MOST_BYTES)
    archive = _Archive(name, content)
    return CopyFile(name, list(archive.playtests.values()), archive.design)


def newer(name: str, sign: str) -> ValueError:
    return ValueError(f"{name} is from a newer Bluff Lab ({sign}). Update Bluff Lab to import it.")


class _Line(NamedTuple):
    number: int
    start: int
    end: int
    """Where it lies among the file's bytes."""
    body: dict[str, Any]


class _Archive:
    """Its events stay as bytes until they are asked for."""

    def __init__(self, name: str, content: bytes) -> None:
        self.name, self._content = name, content
        self.playtests: dict[str, CopyOffer] = {}
        self.design: dict[str, Any] = {}
        lines = self._index()
        self._check_ends(lines)
        for line, following in pairwise(lines[1:]):
            start, end = line.end, following.start  # of the events between them
            load = partial(self._events, line.number + 1, start, end, line.body.get("kind", ""))
            try:
                self._take(line.body, load, end - start)
            except NewerError as error:
                raise newer(name, error.sign) from None
            except validation.FAULTS as error:
                why = validation.in_words(error)
                raise ValueError(f"{name} is damaged at line {line.number}: {why}.") from None

    def _index(self) -> list[_Line]:
        """The lines that are not events."""
        found: list[_Line] = []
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
                found.append(_Line(number, start, end, line))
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
        if line.get("type") != NAME:
            raise ValueError(f"{self.name} is JSON, but not a Bluff Lab archive.")
        if line.get("format") not in range(1, FORMAT + 1):
            sign = f"format {str(line.get('format'))[:20]}; this one reads up to {FORMAT}"
            raise newer(self.name, sign)

    def _check_ends(self, lines: list[_Line]) -> None:
        if lines[-1].body != {"type": "end", "lines": self._count - 1}:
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
            validation.check_record(record)
            self.playtests[record.session].records.append(record)
        elif line["type"] == "alias":
            validation.check_own_ids(line["old"], line["new"])
            self.playtests[line["session"]].aliases.append((line["old"], line["new"]))
        else:
            raise NewerError(self.name, f"it has a line of type “{str(line['type'])[:40]}”")

    def _take_stream(self, info: StreamInfo, load: Callable[[], list[Event]]) -> None:
        validation.check_own_ids(info.id)
        if info.kind in ("class", "practice", "room", "design"):
            raise ValueError("it holds something other than playtests")
        if info.kind not in STREAMS:
            raise NewerError(self.name, f"it has a stream of kind “{str(info.kind)[:40]}”")
        if info.kind == "playtest":
            if info.id in self.playtests:
                raise ValueError("a playtest is in it twice")
            self.playtests[info.id] = CopyOffer(info.id, load())
            check_playtests(len(self.playtests))
        else:
            self.playtests[info.session].streams.append(WholeStream(info, load))

    def _events(self, first: int, start: int, end: int, kind: str) -> list[Event]:
        events = []
        for number, text in enumerate(self._content[start:end].splitlines(), first):
            if text.strip():
                line = self._parsed(number, text)
                try:
                    events.append(Event(line["kind"], line["at"], line["body"]))
                    validation.check_event(kind, events[-1], len(text))
                except validation.FAULTS as error:
                    raise ValueError(f"line {number}: {validation.in_words(error)}") from None
        if not events:
            raise ValueError("a stream has no events")
        return events


_decode = json.JSONDecoder(parse_constant=validation.finite, parse_float=validation.finite).decode
